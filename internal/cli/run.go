package cli

import (
	"context"

	"github.com/spf13/cobra"

	"github.com/robotworld/robotworld/internal/match"
	"github.com/robotworld/robotworld/internal/scenario"
	"github.com/robotworld/robotworld/strategy"
)

type runFlags struct {
	matchFlags
	json bool
}

func (a *app) runCommand() *cobra.Command {
	var f runFlags
	cmd := &cobra.Command{
		Use:   "run [TEAM...]",
		Short: "Play one match",
		Example: `  robotworld run
  robotworld run gather wander:delay=3 --scenario classic --seed 7`,
		RunE: func(cmd *cobra.Command, args []string) error { return a.run(cmd.Context(), &f, args) },
	}
	f.register(cmd, scenario.Default)
	cmd.Flags().BoolVar(&f.json, "json", false, "print the result as JSON")
	return cmd
}

func (a *app) run(ctx context.Context, f *runFlags, args []string) error {
	s, err := f.loadScenario()
	if err != nil {
		return err
	}
	seed, err := f.drawSeed()
	if err != nil {
		return err
	}
	config := match.Config{Scenario: s, Seed: seed, Threads: f.threads}
	specs := args
	if len(args) == 0 {
		specs = s.Teams
	}
	for _, spec := range specs {
		builtin, err := strategy.New(spec)
		if err != nil && len(args) == 0 {
			return badInput(s.Blame("teams", err))
		} else if err != nil {
			return badInput(err)
		}
		config.Entrants = append(config.Entrants, match.Entrant{Name: spec, Strategy: builtin})
	}
	m, err := match.New(config)
	if err != nil {
		return badInput(err)
	}
	progress := a.log.Progress("turns", s.Turns)
	m.Run(ctx, progress.Set)
	progress.Clear()
	return a.printResult(m, f.json, f.runWords(args, seed))
}
