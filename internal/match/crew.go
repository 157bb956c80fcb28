package match

import (
	"cmp"
	"runtime"
	"sync/atomic"

	"github.com/robotworld/robotworld/bot"
	"github.com/robotworld/robotworld/internal/sight"
)

const (
	// minShare is the fewest bots that are worth handing to another thread.
	minShare = 1024
	// patience is how many times a helper polls for work before it goes away.
	patience = 1 << 20
)

// crew shares a large team's choosing among threads. Waking a sleeping thread takes about as long
// as a turn, so helpers poll between turns; when no work comes they end, and so need no closing.
type crew struct {
	shares []share
}

// share is the part of a team that one thread keeps from turn to turn, and so keeps in its cache.
type share struct {
	state   atomic.Int32
	staffed atomic.Bool // whether a helper is polling
	player  bot.Team
	turn    sight.Turn
	failure *crash
	_       [128]byte // keeps shares on separate cache lines
}

// The states of a share.
const (
	finished = iota
	offered
	claimed
)

// shareOut has a team's bots choose on several threads. The first crash in bot order counts.
func (m *Match) shareOut(s *seat) *crash {
	if m.crew == nil {
		threads := runtime.GOMAXPROCS(0)
		m.crew = &crew{make([]share, min(cmp.Or(m.Threads, threads), threads))}
	}
	bots := s.turn.Bots
	shares := m.crew.shares[:min(len(m.crew.shares), len(bots)/minShare)]
	for i := len(shares) - 1; i >= 0; i-- {
		sh := &shares[i]
		sh.player, sh.turn = s.player, s.turn
		sh.turn.First = len(bots) * i / len(shares)
		sh.turn.Bots = bots[sh.turn.First : len(bots)*(i+1)/len(shares)]
		sh.state.Store(offered)
		if i > 0 && sh.staffed.CompareAndSwap(false, true) {
			go sh.help()
		}
	}
	for i := range shares {
		shares[i].work() // its own share, then any that no helper has got to
	}
	var first *crash
	for i := range shares {
		for polls := 1; shares[i].state.Load() != finished; polls++ {
			yieldNowAndThen(polls)
		}
		first = cmp.Or(first, shares[i].failure)
	}
	return first
}

func (sh *share) work() bool {
	if sh.state.Load() != offered || !sh.state.CompareAndSwap(offered, claimed) {
		return false
	}
	defer sh.state.Store(finished)
	sh.failure = play(sh.player, &sh.turn, batchSize)
	return true
}

func (sh *share) help() {
	defer sh.staffed.Store(false)
	for polls := 1; polls < patience; polls++ {
		if sh.work() {
			polls = 0
		}
		yieldNowAndThen(polls + 1)
	}
}

func yieldNowAndThen(polls int) {
	if polls%(1<<16) == 0 {
		runtime.Gosched()
	}
}
