// Package match is the turn loop: it seats teams, asks them for actions, applies the rules and
// tells observers. A team's failure is part of the result, not an error.
package match

import (
	"context"
	"sync/atomic"
	"time"

	"github.com/robotworld/robotworld/bot"
	"github.com/robotworld/robotworld/internal/scenario"
	"github.com/robotworld/robotworld/internal/world"
)

// Entrant is a team that wants a seat.
type Entrant struct {
	Name     string
	Options  map[string]string
	Strategy bot.Strategy // plays in-process, unless there is a Remote
	Remote   Remote
}

// Config describes a match.
type Config struct {
	Scenario *scenario.Scenario
	Seed     uint64
	Entrants []Entrant
	Threads  int  // at most so many share out a large team's choosing; 0 for every core
	Notes    bool // whether anyone will see notes and marks

	Timeout      time.Duration   // for a remote team's turn; 0 removes every deadline
	StartTimeout time.Duration   // for its start; 0 for the usual
	Stop         <-chan struct{} // ends any wait for a remote team
}

// Match is a match in progress.
type Match struct {
	Config
	World *world.World

	seats     []*seat
	crew      crew
	anyRemote bool
	askedAt   time.Time
}

// New sets up the board and starts the teams. It fails only if the scenario has no room for them.
func New(config Config) (*Match, error) {
	w, err := config.Scenario.NewWorld(len(config.Entrants), config.Seed)
	if err != nil {
		return nil, err
	}
	m := &Match{Config: config, World: w}
	for number, entrant := range config.Entrants {
		m.seats = append(m.seats, m.newSeat(number, entrant))
	}
	m.awaitReady()
	return m, nil
}

// Over reports whether the last turn has been played.
func (m *Match) Over() bool { return m.World.Turn >= m.Scenario.Turns && m.Scenario.Turns != 0 }

// Step plays one turn.
func (m *Match) Step() {
	if m.anyRemote {
		m.ask()
	}
	m.choose()
	if m.anyRemote && !m.collect() {
		return
	}
	m.World.Apply()
	m.World.Regrow()
}

// progressInterval is how often Run reports progress.
const progressInterval = 100 * time.Millisecond

// Run plays until the match is over or ctx is done. It calls progress, if there is one, several
// times a second.
func (m *Match) Run(ctx context.Context, progress func(turn int)) {
	// One flag stands for both the context and the timer, so that a turn pays for a single load.
	var attention atomic.Bool
	attention.Store(ctx.Err() != nil)
	defer context.AfterFunc(ctx, func() { attention.Store(true) })()
	var timer *time.Timer
	if progress != nil {
		timer = time.AfterFunc(progressInterval, func() { attention.Store(true) })
		defer timer.Stop()
	}
	for !m.Over() {
		if attention.Load() {
			if attention.Store(false); ctx.Err() != nil {
				return
			}
			progress(m.World.Turn)
			timer.Reset(progressInterval)
		}
		m.Step()
	}
}

// choose has every in-process team look and pick its actions. Nothing moves until all have chosen.
func (m *Match) choose() {
	for _, s := range m.seats {
		if s.player == nil {
			continue
		}
		var failure *crash
		if s.turn.Number = m.World.Turn + 1; s.small {
			play(s.player, &s.turn, &failure)
		} else {
			failure = m.chooseWithCare(s)
		}
		if failure != nil {
			m.forfeit(s, s.turn.Number, failure.reason, failure.stack)
		}
	}
}
