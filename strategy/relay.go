package strategy

import "github.com/robotworld/robotworld/bot"

// relay is for a bot that has just taken a block. Dropping it on the home side moves it two cells
// for two turns' work, where carrying it there and walking back takes four. That pays if the bot
// has another block to go on to, straight away from home, and there is time to bring in both.
func (f *foragers) relay(w *worker) (bot.Action, bool) {
	if w.errand != resting || f.atlas.Walls || w.at.Distance(w.goal) != 1 || f.home(w.goal) < f.home(w.at) {
		return bot.Wait(), false
	}
	side, hasSide := f.homeSide(w)
	if !hasSide {
		return bot.Wait(), false
	}
	next, hasNext := f.nextOutward(w)
	if !hasNext {
		return bot.Wait(), false
	}
	action := f.drop(w, side)
	f.atlas.At(side).Claimed = f.atlas.Now + 1
	w.errand, w.goal, w.finds, w.committed = fetching, next, f.atlas.Finds, true
	return action, true
}

// homeSide returns a free cell that is nearer to home, and where a block leaves a way past.
func (f *foragers) homeSide(w *worker) (best bot.Location, found bool) {
	base := f.setup.Base.Location
	offAxis := func(at bot.Location) int { return min(max(at.X-base.X, base.X-at.X), max(at.Y-base.Y, base.Y-at.Y)) }
	for d := range bot.Direction(4) {
		side := w.at.Step(d)
		if f.atlas.Free(side) && f.home(side) < f.home(w.at) && offAxis(side) > 0 && (!found || offAxis(side) > offAxis(best)) {
			best, found = side, true
		}
	}
	return best, found
}

// relayGap bounds the steps from one block of a relay to the next.
const relayGap = 6

// nextOutward returns the nearest unclaimed block that lies straight away from home, if the team
// has time for it after all the blocks that are nearer to home.
func (f *foragers) nextOutward(w *worker) (next bot.Location, found bool) {
	nearest := relayGap
	for _, at := range f.atlas.LooseBlocks() {
		if steps := w.at.Distance(at); steps < nearest && f.home(at) == f.home(w.at)+steps && f.atlas.At(at).Claimed < f.atlas.Now {
			next, nearest, found = at, steps, true
		}
	}
	if !found {
		return next, found
	}
	work := 0
	for _, at := range f.atlas.LooseBlocks() {
		if f.home(at) <= f.home(next) {
			work += 2 * f.home(at)
		}
	}
	return next, work/len(f.workers)+2*f.home(next) < f.turnsLeft()
}
