package tactics_test

import (
	"fmt"

	"github.com/robotworld/robotworld/bot"
	"github.com/robotworld/robotworld/tactics"
)

func ExampleChooseDrop() {
	b, _ := bot.New(bot.View{
		Location: bot.Location{X: 1, Y: 1},
		Cargo:    103,
		Neighbors: []bot.Entity{
			{ID: 101, Kind: bot.KindBlock, Location: bot.Location{X: 0, Y: 0}},
			{ID: 102, Kind: bot.KindBlock, Location: bot.Location{X: 2, Y: 0}},
		},
	})
	r := bot.NewRand(7)
	choice := tactics.ChooseDrop(b, &r)
	fmt.Println(choice.Action, "then wait", choice.Delay, "moves")
	// Output: drop S then wait 5 moves
}

func ExampleRemovableBlocks() {
	b, _ := bot.New(bot.View{
		Location: bot.Location{X: 1, Y: 1},
		Neighbors: []bot.Entity{
			{ID: 101, Kind: bot.KindBlock, Location: bot.Location{X: 1, Y: 2}},
			{ID: 102, Kind: bot.KindBlock, Location: bot.Location{X: 2, Y: 2}},
		},
	})
	for block := range tactics.RemovableBlocks(b) {
		fmt.Println(tactics.ChooseTake(b, block))
	}
	// Output: {take 101 N 5}
}

func ExampleChooseTransfer() {
	b, _ := bot.New(bot.View{
		Cargo:     101,
		Neighbors: []bot.Entity{{ID: 126, Kind: bot.KindBase, Location: bot.Location{X: 0, Y: 1}}},
	})
	fmt.Println(tactics.ChooseTransfer(b))
	// Output: {transfer 126 S 0} true
}

func ExampleDirectionFrom() {
	from := bot.Location{X: 5, Y: 5}
	fmt.Println(tactics.DirectionFrom(from, bot.Location{X: 1, Y: 7}))
	fmt.Println(tactics.DirectionFrom(from, bot.Location{X: 7, Y: 3}))
	fmt.Println(tactics.DirectionFrom(from, from))
	// Output:
	// W
	// S
	// N
}
