package strategy

import "github.com/robotworld/robotworld/bot"

// idler waits.
type idler struct{}

func startIdle(setup bot.Setup, _ settings) bot.Team {
	return perBot(setup, func(*bot.Bot) idler { return idler{} })
}

func (*idler) Act(*bot.Bot) bot.Action { return bot.Wait() }

func (*idler) explain(b *bot.Bot, _ bot.Action) { b.Note("idle") }
