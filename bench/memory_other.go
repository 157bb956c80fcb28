//go:build !linux

package main

import (
	"math"
	"os"
)

// peakMB is measured on Linux only.
func peakMB(*os.ProcessState) float64 { return math.NaN() }
