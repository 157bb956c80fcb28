package bot_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/robotworld/robotworld/bot"
)

func TestNeighborsComeInSightOrder(t *testing.T) {
	want := []bot.Entity{
		{ID: 130, Kind: bot.KindBot, Location: bot.Location{X: 0, Y: 6}, Team: 3},
		{ID: 101, Kind: bot.KindBlock, Location: bot.Location{X: 0, Y: 4}},
		{Kind: bot.KindEdge, Location: bot.Location{X: -1, Y: 5}},
		{ID: 126, Kind: bot.KindBase, Location: bot.Location{X: 1, Y: 6}, Team: 1},
	}
	b, err := bot.New(bot.View{Location: bot.Location{X: 0, Y: 5}, Neighbors: []bot.Entity{want[3], want[1], want[0], want[2]}})
	if err != nil {
		t.Fatal(err)
	}
	if got := slices.Collect(b.Neighbors()); !slices.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
	if got, _ := b.Adjacent(bot.KindBlock); got != want[1] {
		t.Errorf("adjacent block: %v", got)
	}
	if got, ok := b.Adjacent(bot.KindBase); ok {
		t.Errorf("a diagonal base counts as adjacent: %v", got)
	}
}

func TestNewRefusesImpossibleViews(t *testing.T) {
	east := bot.Entity{Kind: bot.KindBlock, Location: bot.Location{X: 1}}
	for want, neighbors := range map[string][]bot.Entity{
		"(2,0) is not nearby": {{Kind: bot.KindBlock, Location: bot.Location{X: 2}}},
		"(0,0) is not nearby": {{Kind: bot.KindBlock}},
		"two neighbors":       {east, east},
		"has no kind":         {{Location: east.Location}},
	} {
		if _, err := bot.New(bot.View{Neighbors: neighbors}); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}
