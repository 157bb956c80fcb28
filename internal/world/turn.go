package world

import (
	"unsafe"

	"github.com/robotworld/robotworld/bot"
	"github.com/robotworld/robotworld/internal/sight"
)

// Apply carries out the actions that the bots hold: teams in a fresh random order, each team's
// bots by rising id. A take or transfer that succeeds leaves the side of its target in Dir.
func (w *World) Apply() {
	w.Landings = w.Landings[:0]
	if len(w.Order) > 1 {
		w.shuffleOrder()
	}
	for _, seat := range w.Order {
		w.act(seat, w.Teams[seat].Bots)
	}
	w.Turn++
}

// Regrow returns the longest-banked block to the board, if this turn is due and there is room.
func (w *World) Regrow() {
	if len(w.bank) > w.oldest {
		w.regrow()
	}
}

func (w *World) regrow() {
	if w.Rules.RegrowEvery == 0 || w.Turn%w.Rules.RegrowEvery != 0 || w.freeCells() == 0 {
		return
	}
	w.land(w.bank[w.oldest].Block, &w.luck.regrowth)
	w.oldest++
}

// act applies the actions of some of a team's bots. Most are moves, which take no branch on
// whether they succeed.
func (w *World) act(seat int, bots []sight.Bot) {
	cells := unsafe.Pointer(unsafe.SliceData(w.board.Cells)) // the border keeps each step in bounds
	bumps := 0
	for i := range bots {
		b := &bots[i]
		b.Did = b.Verb
		if bot.Verb(b.Verb) != bot.VerbMove {
			result := w.handle(seat, b)
			b.Result = uint8(result)
			w.Teams[seat].Refused[result%8]++
			continue
		}
		at, step := b.At, w.board.Steps[b.Dir%4]
		blocked := (*sight.Cell)(unsafe.Add(cells, at+step)).Taken() // bot.Blocked is 1, bot.OK is 0
		*(*sight.Cell)(unsafe.Add(cells, at)) = sight.Free
		at += step & (blocked - 1)
		*(*sight.Cell)(unsafe.Add(cells, at)) = sight.Robot
		b.At, b.Result = at, uint8(blocked)
		bumps += int(blocked)
	}
	w.Teams[seat].Refused[bot.Blocked] += bumps
}

func (w *World) handle(seat int, b *sight.Bot) bot.Result {
	switch bot.Verb(b.Verb) {
	case bot.VerbTake:
		return w.take(b)
	case bot.VerbDrop:
		return w.drop(b)
	case bot.VerbTransfer:
		return w.transfer(seat, b)
	default:
		return bot.OK
	}
}

func (w *World) take(b *sight.Bot) bot.Result {
	side, found := w.findTarget(b, sight.Block)
	if !found {
		return bot.NoTarget
	}
	old := b.Cargo
	if old != 0 && !w.Rules.Scatter {
		return bot.Laden
	}
	w.board.Cells[b.At+w.board.Steps[side%4]] = sight.Free
	b.Cargo, b.Dir = b.Target, side
	if old != 0 {
		w.land(old, &w.luck.scatter)
	} else {
		w.carried++
	}
	return bot.OK
}

func (w *World) drop(b *sight.Bot) bot.Result {
	if b.Cargo == 0 {
		return bot.Empty
	}
	cell := b.At + w.board.Steps[b.Dir%4]
	if w.board.Cells[cell] != sight.Free {
		return bot.Blocked
	}
	w.putBlock(cell, b.Cargo)
	b.Cargo = 0
	w.carried--
	return bot.OK
}

func (w *World) transfer(seat int, b *sight.Bot) bot.Result {
	if b.Cargo == 0 {
		return bot.Empty
	}
	side, found := w.findTarget(b, sight.Base)
	if !found {
		return bot.NoTarget
	}
	if w.oldest > len(w.bank)/2 { // reuse the space of blocks that have regrown
		w.bank, w.oldest = w.bank[:copy(w.bank, w.Bank())], 0
	}
	w.bank = append(w.bank, Deposit{b.Cargo, b.Target})
	b.Cargo, b.Dir = 0, side
	w.carried--
	w.Scores[seat]++
	return bot.OK
}

// findTarget returns the side of a bot on which its target stands.
func (w *World) findTarget(b *sight.Bot, kind sight.Cell) (side uint8, found bool) {
	first := firstSide[b.Blocks%sight.Masks]
	for i := range uint8(4) {
		side = (first + i) % 4
		if cell := b.At + w.board.Steps[side]; w.board.Cells[cell] == kind && w.board.IDs[cell] == b.Target {
			return side, true
		}
	}
	return 0, false
}

// firstSide is where to begin the search for a target: the first side on which the bot saw a block.
var firstSide = func() (sides [sight.Masks]uint8) {
	for view := range sight.Mask(sight.Masks) {
		for side := 3; side >= 0; side-- {
			if view&sight.SideBit(side) != 0 {
				sides[view] = uint8(side)
			}
		}
	}
	return sides
}()
