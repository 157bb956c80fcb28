package match

import (
	"fmt"
	"runtime"
	"strings"
	"unsafe"

	"github.com/robotworld/robotworld/bot"
	"github.com/robotworld/robotworld/internal/sight"
)

// batchSize is how many bots look and choose together: few enough to stay in the fastest cache.
const batchSize = 256

func (m *Match) startInProcess(s *seat, strategy bot.Strategy, setup bot.Setup) {
	defer func() {
		if value := recover(); value != nil {
			crash := newCrash(value)
			m.forfeit(s, 0, crash.reason, crash.stack)
		}
	}()
	player, err := strategy.Start(setup)
	switch {
	case err != nil:
		m.forfeit(s, 0, "did not start: "+err.Error(), nil)
	case player == nil:
		m.forfeit(s, 0, "did not start: Start returned no team", nil)
	default:
		s.player = player
	}
}

func (m *Match) chooseInProcess(s *seat) {
	turn := m.view(s)
	var failure *crash
	switch {
	case !s.divisible:
		s.standStill()
		failure = play(s.player, turn, len(turn.Bots))
		_, s.divisible = s.player.(sight.Divisible)
	case len(turn.Bots) >= 2*minShare && !m.Notes: // notes need an order
		failure = m.shareOut(s)
	default:
		failure = play(s.player, turn, batchSize)
	}
	if failure != nil {
		m.forfeit(s, turn.Number, failure.reason, failure.stack)
	}
}

// play has the bots of a turn look and choose, so many at a time.
func play(player bot.Team, turn *sight.Turn, batch int) (failure *crash) {
	finished := false
	defer func() {
		if !finished {
			failure = newCrash(recover())
		}
	}()
	for rest := turn.Bots; len(rest) > 0; {
		n := min(batch, len(rest))
		turn.Bots, rest = rest[:n], rest[n:]
		turn.Bots[0].Board.Look(turn.Bots)
		player.Play((*bot.Turn)(unsafe.Pointer(turn)))
		turn.First += n
	}
	finished = true
	return nil
}

// crash is a strategy's panic.
type crash struct {
	reason string
	stack  []string
}

// newCrash must be called while the panic unwinds. Its stack holds only the strategy's frames and
// no addresses, so that equal matches give equal results.
func newCrash(value any) *crash {
	c := &crash{reason: sight.Cut(fmt.Sprint("panicked: ", value), 1000)}
	callers := make([]uintptr, 32)
	frames := runtime.CallersFrames(callers[:runtime.Callers(3, callers)])
	for more := true; more; {
		var frame runtime.Frame
		frame, more = frames.Next()
		if strings.Contains(frame.Function, "robotworld/internal/match.") {
			break
		}
		if !strings.HasPrefix(frame.Function, "runtime.") {
			c.stack = append(c.stack, frame.Function, fmt.Sprintf("    %s:%d", frame.File, frame.Line))
		}
	}
	return c
}
