package child

import (
	"errors"
	"os"
	"os/exec"
	"strconv"
	"sync"
	"syscall"
	"unsafe"

	"golang.org/x/sys/windows"
)

// resumeProcess is needed because exec does not give out the handle of a program's first thread.
var resumeProcess = windows.NewLazySystemDLL("ntdll.dll").NewProc("NtResumeProcess")

// group is a job object, which Windows ends when its one handle closes, as that does when Alcove dies.
type group struct {
	id int

	mu  sync.Mutex
	job windows.Handle // zero once it has ended
}

// startInGroup starts the program suspended, so that it starts nothing outside the job.
func startInGroup(cmd *exec.Cmd, keepOpen []*os.File) (_ *group, err error) {
	g := &group{}
	if g.job, err = windows.CreateJobObject(nil, nil); err != nil {
		return nil, err
	}
	defer func() {
		if err != nil {
			g.end()
		}
	}()
	var limits windows.JOBOBJECT_EXTENDED_LIMIT_INFORMATION
	limits.BasicLimitInformation.LimitFlags = windows.JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE
	_, err = windows.SetInformationJobObject(g.job, windows.JobObjectExtendedLimitInformation, uintptr(unsafe.Pointer(&limits)), uint32(unsafe.Sizeof(limits)))
	if err != nil {
		return nil, err
	}
	for _, file := range keepOpen {
		Share(cmd, file) // the program holds it open itself, and so never sees it close
	}
	attributes(cmd).CreationFlags |= windows.CREATE_SUSPENDED | windows.CREATE_NO_WINDOW
	if err := cmd.Start(); err != nil {
		return nil, err
	}
	g.id = cmd.Process.Pid
	if err := g.admit(); err != nil {
		return nil, errors.Join(err, cmd.Process.Kill(), cmd.Wait())
	}
	return g, nil
}

func (g *group) admit() error {
	process, err := windows.OpenProcess(windows.PROCESS_SET_QUOTA|windows.PROCESS_TERMINATE|windows.PROCESS_SUSPEND_RESUME, false, uint32(g.id))
	if err != nil {
		return err
	}
	defer func() { _ = windows.CloseHandle(process) }()
	if err := windows.AssignProcessToJobObject(g.job, process); err != nil {
		return err
	}
	if status, _, _ := resumeProcess.Call(uintptr(process)); status != 0 {
		return windows.NTStatus(status)
	}
	return nil
}

// kill ends every process of the job.
func (g *group) kill() (anyLeft bool) {
	g.mu.Lock()
	defer g.mu.Unlock()
	if g.job == 0 || windows.TerminateJobObject(g.job, 1) != nil {
		return false
	}
	var accounts struct { // JOBOBJECT_BASIC_ACCOUNTING_INFORMATION
		_      [4]int64
		_, _   uint32
		active uint32
		_      uint32
	}
	err := windows.QueryInformationJobObject(g.job, windows.JobObjectBasicAccountingInformation, uintptr(unsafe.Pointer(&accounts)), uint32(unsafe.Sizeof(accounts)), nil)
	return err == nil && accounts.active > 0
}

// end waits for the job to be empty before it lets go of it.
func (g *group) end() {
	killAll(g)
	g.mu.Lock()
	defer g.mu.Unlock()
	_ = windows.CloseHandle(g.job)
	g.job = 0
}

// askToEnd closes the program's windows, as Windows has no signal for it.
func askToEnd(program *os.Process) {
	ask := exec.Command("taskkill", "/pid", strconv.Itoa(program.Pid))
	attributes(ask).CreationFlags |= windows.CREATE_NO_WINDOW
	_ = ask.Run() // it may have ended
}

// GroupOf knows only a group's first process, whose id is the group's.
func GroupOf(pid int) int { return pid }

// Share lets cmd inherit a file, and gives the number by which it will know it.
func Share(cmd *exec.Cmd, file *os.File) uintptr {
	handle := syscall.Handle(file.Fd())
	_ = syscall.SetHandleInformation(handle, syscall.HANDLE_FLAG_INHERIT, syscall.HANDLE_FLAG_INHERIT) // if not, starting fails
	a := attributes(cmd)
	a.AdditionalInheritedHandles = append(a.AdditionalInheritedHandles, handle)
	return uintptr(handle)
}

// Shared is the other end of Share. The file goes to no further program.
func Shared(number uintptr) *os.File {
	syscall.CloseOnExec(syscall.Handle(number))
	return os.NewFile(number, "shared")
}

// Detach has cmd outlive this process and its terminal.
func Detach(cmd *exec.Cmd) {
	attributes(cmd).CreationFlags |= windows.DETACHED_PROCESS | windows.CREATE_NEW_PROCESS_GROUP
}

func attributes(cmd *exec.Cmd) *syscall.SysProcAttr {
	if cmd.SysProcAttr == nil {
		cmd.SysProcAttr = &syscall.SysProcAttr{}
	}
	return cmd.SysProcAttr
}
