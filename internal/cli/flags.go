package cli

import (
	"math/rand/v2"
	"slices"
	"strconv"
	"strings"

	"github.com/spf13/cobra"

	"github.com/robotworld/robotworld/internal/scenario"
	"github.com/robotworld/robotworld/internal/spelling"
	"github.com/robotworld/robotworld/internal/world"
	"github.com/robotworld/robotworld/strategy"
)

// matchFlags are the flags of every command that plays matches.
type matchFlags struct {
	scenario string
	set      []string
	seed     string
	turns    string
	threads  int
}

func (f *matchFlags) register(cmd *cobra.Command, defaultScenario string) {
	flags := cmd.Flags()
	flags.StringVar(&f.scenario, "scenario", defaultScenario, "a built-in scenario's `NAME`, or a TOML file")
	flags.StringArrayVar(&f.set, "set", nil, "override a scenario key: `KEY=VALUE` (repeatable)")
	flags.StringVar(&f.seed, "seed", "", "the seed `N`, from 0 to 2^53-1 (default: drawn at random)")
	flags.StringVar(&f.turns, "turns", "", "play `N` turns (default: the scenario's)")
	flags.IntVar(&f.threads, "threads", 0, "use at most `N` threads (default: every core)")
	_ = cmd.RegisterFlagCompletionFunc("scenario", completeScenarios) // fails only for an unknown flag
	cmd.ValidArgsFunction = completeTeams
}

// overrides returns the keys that the flags set.
func (f *matchFlags) overrides() []string {
	if f.turns == "" {
		return f.set
	}
	return append(slices.Clone(f.set), "turns="+f.turns)
}

func (f *matchFlags) loadScenario() (*scenario.Scenario, error) {
	if f.threads < 0 {
		return nil, badInputf("--threads must be at least 1, not %d", f.threads)
	}
	s, err := scenario.Load(f.scenario, f.overrides()...)
	return s, badInput(err)
}

// drawSeed returns the seed that was given, or a random one.
func (f *matchFlags) drawSeed() (uint64, error) {
	if f.seed == "" {
		return rand.Uint64N(world.MaxSeed + 1), nil
	}
	seed, err := spelling.Whole(f.seed, 0, world.MaxSeed)
	if err != nil {
		return 0, badInputf("--seed %w", err)
	}
	return uint64(seed), nil
}

// runWords returns the command that plays one match again.
func (f *matchFlags) runWords(teams []string, seed uint64) []string {
	words := append([]string{"robotworld", "run"}, teams...)
	if f.scenario != scenario.Default {
		words = append(words, "--scenario", f.scenario)
	}
	for _, override := range f.overrides() {
		words = append(words, "--set", override)
	}
	return append(words, "--seed", strconv.FormatUint(seed, 10))
}

func completeScenarios(*cobra.Command, []string, string) (names []string, _ cobra.ShellCompDirective) {
	for _, s := range scenario.List() {
		names = append(names, s.Name+"\t"+s.Summary)
	}
	return names, cobra.ShellCompDirectiveDefault
}

func completeTeams(_ *cobra.Command, _ []string, typed string) (names []string, _ cobra.ShellCompDirective) {
	for _, s := range strategy.List() {
		if strings.HasPrefix(s.Name, typed) {
			names = append(names, s.Name+"\t"+s.Summary)
		}
	}
	return names, cobra.ShellCompDirectiveDefault
}
