package protocol

import (
	"bufio"
	"bytes"
	"errors"
	"io"
	"time"
)

// ErrLongLine is the failure of a team that writes past the limit.
var ErrLongLine = errors.New("it wrote a line that is over the limit of 16 MiB")

// ReadLines calls handle with each line and the time at which its end arrived, until the stream
// ends or handle fails. A line is valid only during the call.
func ReadLines(r io.Reader, handle func(line []byte, arrived time.Time) error) error {
	timed := &timedReader{Reader: r}
	scanner := bufio.NewScanner(timed)
	scanner.Buffer(make([]byte, 16<<10), MaxLineBytes+len("\r\n"))
	searched := 0 // so that a long line is searched once, not once for each read
	scanner.Split(func(data []byte, atEOF bool) (int, []byte, error) {
		if !atEOF && bytes.IndexByte(data[searched:], '\n') < 0 {
			searched = len(data)
			return 0, nil, nil
		}
		searched = 0
		return bufio.ScanLines(data, atEOF)
	})
	for scanner.Scan() {
		if err := handle(scanner.Bytes(), timed.last); err != nil {
			return err
		}
	}
	if errors.Is(scanner.Err(), bufio.ErrTooLong) {
		return ErrLongLine
	}
	return scanner.Err()
}

type timedReader struct {
	io.Reader
	last time.Time
}

func (r *timedReader) Read(buffer []byte) (int, error) {
	n, err := r.Reader.Read(buffer)
	r.last = time.Now()
	return n, err
}
