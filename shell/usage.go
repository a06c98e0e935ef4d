package shell

import (
	"context"
	"runtime"

	"alcove/shell/api"
)

func (*App) usage(context.Context, api.None) (api.Usage, error) {
	runtime.GC()
	var memory runtime.MemStats
	runtime.ReadMemStats(&memory)
	return api.Usage{Goroutines: runtime.NumGoroutine(), HeapBytes: int(memory.HeapAlloc)}, nil
}
