package cli

import (
	"cmp"
	"context"

	"github.com/spf13/cobra"

	"github.com/robotworld/robotworld/internal/match"
	"github.com/robotworld/robotworld/internal/scenario"
)

type runFlags struct {
	matchFlags
	json   bool
	logDir string
}

func (a *app) runCommand() *cobra.Command {
	var f runFlags
	cmd := &cobra.Command{
		Use:   "run [TEAM...]",
		Short: "Play one match",
		Long:  "Play one match, between the scenario's own teams unless some are named.\n\n" + teamHelp,
		Example: `  robotworld run
  robotworld run gather wander:delay=3 --scenario classic --seed 7
  robotworld run mybot/bot.py gather`,
		RunE: func(cmd *cobra.Command, args []string) error { return a.run(cmd.Context(), &f, args) },
	}
	f.register(cmd, scenario.Default)
	cmd.Flags().BoolVar(&f.json, "json", false, "print the result as JSON")
	registerLogDir(cmd, &f.logDir)
	return cmd
}

func (a *app) run(ctx context.Context, f *runFlags, args []string) error {
	config, err := f.config(ctx)
	if err != nil {
		return err
	}
	teams, err := f.parseOrDefault(args, config.Scenario)
	if err != nil {
		return err
	}
	defer teams.Close()
	if err := teams.Check(config.Scenario); err != nil {
		return badInput(err)
	}
	logs, err := a.openLogs(teams, f.logDir)
	if err != nil {
		return err
	}
	lineup := teams.Start(ctx, logs.of)
	config.Entrants = lineup.Entrants
	m, err := a.play(ctx, config)
	logErr := cmp.Or(lineup.Close(), logs.close())
	if err != nil {
		return err
	}
	return cmp.Or(logErr, a.printResult(m, f.json, f.runWords(args, config.Seed)))
}

func (a *app) play(ctx context.Context, config match.Config) (*match.Match, error) {
	m, err := match.New(config)
	if err != nil {
		return nil, badInput(err)
	}
	progress := a.log.Progress("turns", config.Scenario.Turns)
	m.Run(ctx, progress.Set)
	progress.Clear()
	m.End()
	return m, nil
}
