package strategy_test

import (
	"strings"
	"testing"

	"github.com/robotworld/robotworld"
	"github.com/robotworld/robotworld/bot"
	"github.com/robotworld/robotworld/strategy"
)

func digestOf(t *testing.T, spec string, options map[string]string) string {
	t.Helper()
	s, err := strategy.New(spec)
	if err != nil {
		t.Fatal(err)
	}
	r, err := robotworld.Play(t.Context(), robotworld.Config{Seed: 1, Teams: []robotworld.Team{{Strategy: s, Options: options}}})
	if err != nil || r.Teams[0].Forfeit != nil {
		t.Fatal(err, r.Teams)
	}
	return r.Digest
}

func TestOptionsTakeEffectHoweverTheyAreGiven(t *testing.T) {
	plain, changed := digestOf(t, "wander", nil), digestOf(t, "wander:turn_chance=0.1,delay=3", nil)
	if plain == changed || changed == digestOf(t, "wander:turn_chance=0.1", nil) {
		t.Error("an option changed nothing")
	}
	if plain != digestOf(t, "Wander:Turn-Chance=.2, delay=5.0", nil) {
		t.Error("the defaults, spelt out, changed the match")
	}
	if changed != digestOf(t, "wander:turn_chance=0.1,delay=9", map[string]string{"delay": "3"}) {
		t.Error("the match's options did not override the name's")
	}
}

func TestBadSpecsNameTheCause(t *testing.T) {
	for spec, want := range map[string]string{
		"wnder":                  `did you mean "wander"?`,
		"wander:turn_chanse=1":   `did you mean "turn_chance"?`,
		"wander:turn_chance=0,2": "write decimals with a point",
		"wander:turn_chance=20":  "must be from 0 to 1",
		"wander:turn_chance=NaN": "must be a number",
		"wander:delay=1.5":       "must be a whole number",
		"wander:delay=1,delay=2": "given twice",
		"gather:delay=3":         "choose from turn_chance",
		"idle:x=1":               "there are none",
	} {
		if _, err := strategy.New(spec); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want %q", spec, err, want)
		}
	}
}

func FuzzNew(f *testing.F) {
	f.Add("wander:turn_chance=0.1,delay=3")
	f.Add("gather:=,")
	f.Fuzz(func(t *testing.T, spec string) {
		if s, err := strategy.New(spec); err == nil {
			if _, err := s.Start(bot.Setup{Width: 5, Height: 5}); err != nil {
				t.Errorf("%q was accepted but does not start: %v", spec, err)
			}
		}
	})
}
