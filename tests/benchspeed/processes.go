package main

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"time"

	"golang.org/x/sys/unix"
)

// adoptOrphans keeps a helper that leaves its parent, as Chromium's crash handler does, among our descendants.
func adoptOrphans() error { return unix.Prctl(unix.PR_SET_CHILD_SUBREAPER, 1, 0, 0, 0) }

func descendants(pid int, except []int) (all []int) {
	lists, _ := filepath.Glob(fmt.Sprintf("/proc/%d/task/*/children", pid))
	for _, list := range lists {
		content, _ := os.ReadFile(list) // it may have just ended
		for field := range strings.FieldsSeq(string(content)) {
			if child, err := strconv.Atoi(field); err == nil && !slices.Contains(except, child) {
				all = append(append(all, child), descendants(child, except)...)
			}
		}
	}
	return all
}

// cpuTimes reads each process's own clock, which counts nanoseconds where /proc counts ticks.
func cpuTimes(pids []int) map[int]time.Duration {
	const scheduledTime = 2
	times := map[int]time.Duration{}
	for _, pid := range pids {
		var used unix.Timespec
		if unix.ClockGettime(int32(^pid<<3|scheduledTime), &used) == nil {
			times[pid] = time.Duration(used.Nano())
		}
	}
	return times
}

// megabytes sums the processes' proportional set sizes.
func megabytes(pids ...int) (sum float64) {
	for _, pid := range pids {
		content, _ := os.ReadFile(fmt.Sprintf("/proc/%d/smaps_rollup", pid))
		_, rest, _ := strings.Cut(string(content), "\nPss:")
		var kilobytes float64
		_, _ = fmt.Sscan(rest, &kilobytes) // one that has ended has none
		sum += kilobytes / 1024
	}
	return sum
}

// reap clears away the orphans that have ended.
func reap(pids []int) {
	for _, pid := range pids {
		_, _ = unix.Wait4(pid, nil, unix.WNOHANG, nil)
	}
}
