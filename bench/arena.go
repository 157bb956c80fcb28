package main

import (
	"fmt"
	"strconv"
)

// arena prints the speed of many small matches, and the memory of a long sweep beside a short one's.
func (b *bench) arena() error {
	const games = 10_000
	speed := func(threads int) func() (float64, error) {
		return func() (float64, error) {
			result, err := execute("", b.binary, "compare", "gather", "gather:turn_chance=0.1", "--scenario", "classic",
				"--games", strconv.Itoa(games), "--threads", strconv.Itoa(threads))
			return games / result.seconds, err
		}
	}
	speeds, err := b.alternate(speed(1), speed(2))
	if err != nil {
		return err
	}
	fmt.Printf("compare: %.0f matches a second on two threads, %.2f times one thread\n", speeds[1].median(), speeds[1].over(speeds[0]))
	for _, repeats := range []int{1000, 100_000} {
		result, err := execute(b.dir, b.binary, "sweep", "gather", "--turns", "20", "--vary", "turn_chance=0.1:1:0.1",
			"--repeats", strconv.Itoa(repeats), "--out", "runs.csv", "--journal", fmt.Sprint("journal-", repeats))
		if err != nil {
			return err
		}
		fmt.Printf("sweep of %d matches, with CSV and journal: peak %.0f MB, %.1f s\n", 10*repeats, result.peakMB, result.seconds)
	}
	return nil
}
