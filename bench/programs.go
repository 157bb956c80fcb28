package main

import (
	"fmt"
	"path/filepath"
	"strconv"
)

// programs prints how many turns a second a team plays over standard input and output.
func (b *bench) programs() error {
	const turns = 20_000
	python := filepath.Join(b.dir, "python")
	if _, err := execute("", b.binary, "new", "python", python); err != nil {
		return err
	}
	for _, teams := range [][]string{{"robotworld bot idle"}, {"robotworld bot idle", "robotworld bot idle"}, {python}, {python, python}} {
		speeds, err := b.alternate(func() (float64, error) {
			result, err := execute("", append([]string{b.binary, "run", "--json", "--turns", strconv.Itoa(turns)}, teams...)...)
			return turns / result.seconds, err
		})
		if err != nil {
			return err
		}
		fmt.Printf("%d × %s: %.0f turns a second\n", len(teams), filepath.Base(teams[0]), speeds[0].median())
	}
	return nil
}
