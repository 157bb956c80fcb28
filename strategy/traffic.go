package strategy

import (
	"slices"

	"github.com/robotworld/robotworld/bot"
)

// approach takes a bot a step towards a cell beside its goal. It reports false if walls leave no way.
func (c *crew) approach(w *worker) (bot.Action, bool) {
	if w.waitUntil >= c.atlas.Now {
		return bot.Wait(), true
	}
	walker := c.walker(w)
	if !c.onCourse(w) {
		var found bool
		if w.path, found = c.atlas.Route(walker, w.goal); !found {
			walker.ThroughBots, walker.ThroughBlocks = true, true
			w.path, _ = c.atlas.Route(walker, w.goal)
		}
	}
	switch {
	case len(w.path) == 0:
		return bot.Wait(), false
	case walker.ThroughBots && len(w.path) > 1 && c.atlas.Free(w.path[0]) && c.receiverAt(w, w.path[1]) != nil:
		return c.handOver(w, c.receiverAt(w, w.path[1])), true
	case w.stuck > 2 && !walker.ThroughBots && w.rand.IntN(2) == 0: // two bots that keep dodging the same way
		return c.shuffle(w), true
	case c.atlas.Free(w.path[0]):
		w.stuck++
		return c.step(w, w.path[0]), true
	}
	return c.clearTheWay(w, w.path[0]), true
}

// clearTheWay deals with a block or a bot on the only way to the goal. Where bots cannot pass each
// other, as in a corridor, the blocks travel from one to the next instead.
func (c *crew) clearTheWay(w *worker, ahead bot.Location) bot.Action {
	w.stuck++
	isBlock := c.atlas.At(ahead).Kind == bot.KindBlock
	side, hasRoom := c.freeSide(w)
	receiver := c.receiverAt(w, ahead)
	switch {
	case isBlock && !w.Laden():
		return c.take(w, ahead)
	case isBlock && hasRoom:
		action := c.drop(w, side)
		w.errand, w.goal = fetching, ahead
		return action
	case receiver != nil && hasRoom: // step back, to make room for a hand-over
		receiver.waitUntil, w.path = c.atlas.Now+1, nil
		return c.step(w, side)
	case w.Laden() && hasRoom && w.stuck > 3: // the head of a queue needs room to step back too
		w.waitUntil, w.path = c.atlas.Now+3, nil
		return c.step(w, side)
	}
	w.path = nil
	return bot.Wait()
}

// handOver drops the cargo between a bot and an empty teammate that it cannot get past.
func (c *crew) handOver(w, receiver *worker) bot.Action {
	gap := w.path[0]
	receiver.errand, receiver.goal, receiver.committed, receiver.waitUntil, receiver.calm = fetching, gap, true, c.atlas.Now, 0
	w.calm = c.atlas.Now + 4
	return c.drop(w, gap)
}

// receiverAt returns the empty teammate on a cell, if the bot has cargo to hand it.
func (c *crew) receiverAt(w *worker, at bot.Location) *worker {
	if i := slices.IndexFunc(c.workers, func(o worker) bool { return o.at == at }); i >= 0 && w.Laden() && !c.workers[i].Laden() {
		return &c.workers[i]
	}
	return nil
}

// shuffle takes a random step, which in time opens any jam.
func (c *crew) shuffle(w *worker) bot.Action {
	w.path = nil
	if side, ok := c.freeSide(w); ok {
		return c.step(w, side)
	}
	return bot.Wait()
}
