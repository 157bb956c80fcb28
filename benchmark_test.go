package robotworld_test

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/robotworld/robotworld"
)

// BenchmarkTurn plays the turns of one wander team, at the sizes of docs/performance.md.
func BenchmarkTurn(b *testing.B) {
	for _, size := range []struct {
		name               string
		side, blocks, bots int
	}{{"S", 50, 25, 4}, {"M", 200, 4000, 400}, {"L", 1000, 100_000, 10_000}, {"XL", 4000, 1_600_000, 1_000_000}} {
		b.Run(size.name, func(b *testing.B) {
			keys := strings.Fields(fmt.Sprintf("width=%d height=%[1]d blocks=%d bots=%d turns=0", size.side, size.blocks, size.bots))
			m, err := robotworld.NewMatch(robotworld.Config{Scenario: load(b, "termites", keys...)})
			if err != nil {
				b.Fatal(err)
			}
			m.Step()
			for b.Loop() {
				m.Step()
			}
			b.ReportMetric(float64(b.Elapsed())/float64(b.N*size.bots), "ns/bot-turn")
		})
	}
}

// BenchmarkClassic reports what setting up a match costs as a share of playing it.
func BenchmarkClassic(b *testing.B) {
	config := robotworld.Config{Scenario: load(b, "classic")}
	var setUp, playing time.Duration
	for b.Loop() {
		start := time.Now()
		m, err := robotworld.NewMatch(config)
		if err != nil {
			b.Fatal(err)
		}
		ready := time.Now()
		for m.Step() {
		}
		setUp, playing = setUp+ready.Sub(start), playing+time.Since(ready)
		config.Seed++
	}
	b.ReportMetric(float64(setUp)/float64(playing), "set-up/play")
}
