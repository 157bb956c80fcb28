//go:build unix

package program

import (
	"errors"
	"os"
	"sync"
	"syscall"
)

// errorStream copies a program's standard error to its log. It reads without blocking and under a
// lock, so that another goroutine can catch up with it.
type errorStream struct {
	pipe   syscall.RawConn
	log    *Log
	mutex  sync.Mutex
	buffer [64 << 10]byte // all that a pipe holds
}

func newErrorStream(pipe *os.File, log *Log) *errorStream {
	raw, _ := pipe.SyscallConn() // fails only for a nil file
	return &errorStream{pipe: raw, log: log}
}

// copy returns when the stream ends.
func (s *errorStream) copy() {
	for ended := false; !ended; {
		err := s.pipe.Read(func(fd uintptr) bool {
			n, err := s.readOnce(fd)
			ended = n == 0
			return !errors.Is(err, syscall.EAGAIN)
		})
		ended = ended || err != nil
	}
}

// catchUp logs what has been written so far.
func (s *errorStream) catchUp() {
	_ = s.pipe.Control(func(fd uintptr) { _, _ = s.readOnce(fd) }) // copy deals with failures
}

func (s *errorStream) readOnce(fd uintptr) (int, error) {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	n, err := syscall.Read(int(fd), s.buffer[:])
	if n > 0 {
		s.log.write(s.buffer[:n])
	}
	return n, err
}
