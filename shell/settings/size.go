package settings

import (
	"fmt"
	"strconv"
	"strings"

	"alcove/shell/window"
)

var smallestWindow, largestWindow = window.Size{Width: 320, Height: 240}, window.Size{Width: 7680, Height: 4320}

// AgentWindow is the size of the window in which an MCP client's tab is shown.
func (s Settings) AgentWindow() window.Size {
	width, height, _ := strings.Cut(strings.ReplaceAll(strings.ToLower(s.Agent.WindowSize), "×", "x"), "x")
	var size window.Size
	size.Width, _ = strconv.Atoi(strings.TrimSpace(width)) // tidy refuses the zero
	size.Height, _ = strconv.Atoi(strings.TrimSpace(height))
	return size
}

func (s *Settings) tidyWindowSize() *fault {
	written := func(size window.Size) string { return fmt.Sprintf("%dx%d", size.Width, size.Height) }
	size := s.AgentWindow()
	if size.Width < smallestWindow.Width || size.Height < smallestWindow.Height || size.Width > largestWindow.Width || size.Height > largestWindow.Height {
		return &fault{"agent", "window_size", fmt.Sprintf("must be a width and a height, from %q to %q", written(smallestWindow), written(largestWindow))}
	}
	s.Agent.WindowSize = written(size)
	return nil
}
