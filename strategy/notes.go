package strategy

import "github.com/robotworld/robotworld/bot"

// explainer is a mind that can say why it chose the action that it has just chosen.
type explainer[T any] interface {
	*T
	bot.Actor
	explain(*bot.Bot, bot.Action)
}

// perBot is bot.PerBot, with notes if anyone will see them and at no cost otherwise.
func perBot[T any, P explainer[T]](setup bot.Setup, create func(*bot.Bot) T) bot.Team {
	if !setup.Notes {
		return bot.PerBot[T, P](create)
	}
	return bot.PerBot(func(b *bot.Bot) narrator[T, P] { return narrator[T, P]{create(b)} })
}

type narrator[T any, P explainer[T]] struct{ mind T }

func (n *narrator[T, P]) Act(b *bot.Bot) bot.Action {
	action := P(&n.mind).Act(b)
	P(&n.mind).explain(b, action)
	return action
}
