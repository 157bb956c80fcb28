package match

import (
	"time"

	"github.com/robotworld/robotworld/bot"
	"github.com/robotworld/robotworld/internal/protocol"
	"github.com/robotworld/robotworld/internal/sight"
	"github.com/robotworld/robotworld/internal/world"
)

// seat is a team's place in a match.
type seat struct {
	number  int
	name    string
	team    *world.Team
	turn    sight.Turn
	missed  int
	forfeit *Forfeit

	player bot.Team // nil unless an in-process strategy is playing
	swarm  *swarm   // set for a large team whose bots share no state
	small  bool     // whether it sets every action, and has too few bots to be worth dividing

	remote      Remote // nil unless a remote team is playing
	silences    int    // deadlines missed since it last replied
	silentSince time.Time
}

func (m *Match) newSeat(number int, entrant Entrant) *seat {
	s := &seat{number: number, name: sight.Cut(entrant.Name, sight.MaxNameBytes), team: m.World.Teams[number]}
	s.turn = sight.Turn{Bots: s.team.Bots, Scores: m.World.Scores}
	if m.Notes {
		s.team.Board.Remarks = &sight.Remarks{}
	}
	if setup := m.setup(s, entrant.Options); entrant.Remote != nil {
		s.remote, m.anyRemote = entrant.Remote, true
		s.remote.Greet(protocol.NewStart(setup, m.Timeout))
	} else {
		m.startInProcess(s, entrant.Strategy, setup)
	}
	return s
}

// setup returns what a team is told at the start.
func (m *Match) setup(s *seat, options map[string]string) bot.Setup {
	w := m.World
	return bot.Setup{
		Team: s.number, Teams: len(w.Teams), Seed: world.TeamSeed(m.Seed, s.number),
		Width: w.Width, Height: w.Height, Turns: m.Scenario.Turns,
		Base:        w.EntityAt(s.team.BaseAt),
		RegrowEvery: w.Rules.RegrowEvery, Scatter: w.Rules.Scatter,
		Options: options, Notes: m.Notes,
	}
}

// standStill makes all of a team's bots wait.
func (s *seat) standStill() {
	for i := range s.team.Bots {
		s.team.Bots[i].Verb = uint8(bot.VerbWait)
	}
}

func (m *Match) forfeit(s *seat, turn int, reason string, log []string) {
	s.forfeit = &Forfeit{Turn: turn, Reason: reason, Log: append([]string{}, log...)}
	s.player, s.remote, s.team.Act = nil, nil, nil
	s.standStill()
}
