package world

import "github.com/robotworld/robotworld/internal/sight"

// seat puts a team on the board, with the next ids.
func (w *World) seat(seat int, site Site) {
	w.addSeats(seat + 1)
	w.Teams[seat], w.Scores[seat] = w.newTeam(w.nextID, site), 0
	w.nextID += 1 + uint32(len(site.Bots))
}

func (w *World) addSeats(count int) {
	for len(w.Teams) < count {
		w.Order = append(w.Order, len(w.Teams))
		w.Teams = append(w.Teams, &Team{})
		w.Scores = append(w.Scores, 0)
	}
}

func (w *World) newTeam(baseID uint32, site Site) *Team {
	team := &Team{BaseID: baseID, BaseAt: site.Base, Bots: make([]sight.Bot, len(site.Bots)), Board: w.board}
	w.board.Cells[site.Base], w.board.IDs[site.Base] = sight.Base, baseID
	for i, cell := range site.Bots {
		w.board.Cells[cell] = sight.Robot
		team.Bots[i] = sight.Bot{Board: &team.Board, ID: baseID + 1 + uint32(i), At: cell}
	}
	w.fixed += 1 + len(site.Bots)
	w.index.turn.Store(0)
	return team
}
