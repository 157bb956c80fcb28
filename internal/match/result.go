package match

import "github.com/robotworld/robotworld/internal/world"

// Result is the state of a match in figures. It holds no timings, so equal matches give equal results.
type Result struct {
	Scenario       string       `json:"scenario"`
	Seed           uint64       `json:"seed"`
	Turns          int          `json:"turns"`
	Teams          []TeamResult `json:"teams"`
	Blocks         world.Blocks `json:"blocks"`
	Clusters       int          `json:"clusters"`
	LargestCluster int          `json:"largest_cluster"`
	Digest         string       `json:"digest"`
}

// TeamResult is how one team did.
type TeamResult struct {
	Name        string   `json:"name"`
	Score       int      `json:"score"`
	Refused     int      `json:"refused"`
	MissedTurns int      `json:"missed_turns"`
	Forfeit     *Forfeit `json:"forfeit"`
}

// Forfeit says when and why a team stopped playing.
type Forfeit struct {
	Turn   int      `json:"turn"` // 0 at start-up
	Reason string   `json:"reason"`
	Log    []string `json:"log"` // the last lines that it wrote
}

// Result measures the match as it stands. It takes time in proportion to the board's area.
func (m *Match) Result() Result {
	r := m.Measures()
	r.Digest = m.World.Digest()
	return r
}

// Measures is Result without the digest.
func (m *Match) Measures() Result {
	w := m.World
	r := Result{Scenario: m.Scenario.Name, Seed: m.Seed, Turns: w.Turn, Blocks: w.Blocks(), Teams: make([]TeamResult, len(m.seats))}
	r.Clusters, r.LargestCluster = w.Clusters()
	for i, s := range m.seats {
		r.Teams[i] = TeamResult{s.name, w.Scores[i], s.team.Refused.Total(), s.missed, s.forfeit}
	}
	return r
}
