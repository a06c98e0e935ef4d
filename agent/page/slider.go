package page

import (
	"context"
	"math"
	"strconv"
	"strings"
)

const mostSliderSteps = 300

// slide steps a slider that the page draws as near to a number as its keys will take it.
func (p *Page) slide(ctx context.Context, e *Element, text string) error {
	goal, err := strconv.ParseFloat(strings.TrimSpace(text), 64)
	if err != nil || math.IsNaN(goal) {
		return &Obstacle{Reason: "it takes a number"}
	}
	err = e.call(ctx, "checkFocus", nil)
	for _, keys := range [][2]string{{"PageUp", "PageDown"}, {"ArrowUp", "ArrowDown"}, {"ArrowRight", "ArrowLeft"}} {
		if err == nil {
			err = p.stepTo(ctx, e, goal, keys[0], keys[1])
		}
	}
	return err
}

// stepTo presses a pair of keys for as long as they bring a slider nearer to its goal.
func (p *Page) stepTo(ctx context.Context, e *Element, goal float64, up, down string) error {
	now, err := position(ctx, e)
	for steps := 0; err == nil && now != goal && steps < mostSliderSteps; steps++ {
		before, toward, back := now, up, down
		if goal < now {
			toward, back = down, up
		}
		if err := p.strike(ctx, toward); err != nil {
			return err
		}
		if now, err = position(ctx, e); err == nil && now == before {
			_ = e.document.call(ctx, "nextFrame", nil) // it may be drawn late
			now, err = position(ctx, e)
		}
		if now == before || err != nil {
			break
		}
		if math.Abs(goal-now) >= math.Abs(goal-before) {
			return p.strike(ctx, back)
		}
	}
	return err
}

func position(ctx context.Context, e *Element) (float64, error) {
	var held string
	if err := e.call(ctx, "held", &held); err != nil {
		return 0, err
	}
	number, err := strconv.ParseFloat(held, 64)
	if err != nil {
		return 0, &Obstacle{Reason: "it does not say where it is; use press or drag"}
	}
	return number, nil
}
