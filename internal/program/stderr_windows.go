package program

import "os"

// errorStream copies a program's standard error to its log.
type errorStream struct {
	pipe *os.File
	log  *Log
}

func newErrorStream(pipe *os.File, log *Log) *errorStream { return &errorStream{pipe, log} }

// copy returns when the stream ends.
func (s *errorStream) copy() {
	buffer := make([]byte, 64<<10)
	for {
		n, err := s.pipe.Read(buffer)
		if s.log.write(buffer[:n]); err != nil {
			return
		}
	}
}

// catchUp cannot read a pipe without blocking here, so a line may be shown with the next turn.
func (*errorStream) catchUp() {}
