package strategy

import (
	"math"
	"slices"

	"github.com/robotworld/robotworld/bot"
)

// foragers score as much as they can.
type foragers struct {
	crew
	shunned map[bot.ID]int // by base: the turn until which it counts as out of reach
}

func startForage(setup bot.Setup, _ settings) bot.Team {
	return &foragers{crew{setup: setup}, map[bot.ID]int{}}
}

func (f *foragers) Play(turn *bot.Turn) { f.play(turn, f.choose) }

func (f *foragers) choose(w *worker) bot.Action {
	if !w.Laden() {
		return f.seek(w, f.home)
	}
	if base, ok := w.Adjacent(bot.KindBase); ok {
		w.errand, w.path, w.stuck = resting, nil, 0
		return bot.Transfer(base.ID)
	}
	if action, ok := f.relay(w); ok {
		return action
	}
	return f.deliver(w)
}

// home returns the steps to the nearest known base, walls aside. Anyone's base will do.
func (f *foragers) home(at bot.Location) int {
	least := f.setup.Width + f.setup.Height
	for _, base := range f.atlas.Bases {
		least = min(least, at.Distance(base.Location))
	}
	return least
}

// deliver heads for the nearest base that is not shunned. With none, it looks for another.
func (f *foragers) deliver(w *worker) bot.Action {
	var nearest bot.Entity
	for _, base := range f.atlas.Bases {
		if f.shunned[base.ID] < f.atlas.Now && (nearest.ID == 0 || w.at.Distance(base.Location) < w.at.Distance(nearest.Location)) {
			nearest = base
		}
	}
	if nearest.ID == 0 {
		if w.errand == exploring && f.onCourse(w) || f.planSweep(w, func(bot.Location) int { return 0 }, math.MaxInt) {
			return f.step(w, w.path[0])
		}
		return f.shuffle(w)
	}
	// It keeps to its base on the way, since a detour may lead nearer to another.
	if i := slices.IndexFunc(f.atlas.Bases, func(b bot.Entity) bool { return b.Location == w.goal }); w.errand == delivering && i >= 0 && f.shunned[f.atlas.Bases[i].ID] < f.atlas.Now {
		nearest = f.atlas.Bases[i]
	} else {
		w.errand, w.goal, w.path = delivering, nearest.Location, nil
	}
	action, ok := f.approach(w)
	if !ok || w.stuck > 3 && f.besieged(w) {
		f.shunned[nearest.ID] = f.atlas.Now + 100
	}
	return action
}

// besieged reports whether another team's bot stands between a bot and its base.
func (f *foragers) besieged(w *worker) bool {
	for n := range w.Neighbors() {
		if n.Kind == bot.KindBot && n.Team != f.setup.Team && n.Location.Distance(w.goal) < w.at.Distance(w.goal) {
			return true
		}
	}
	return false
}
