package bot

// ID names an entity for the length of a match. Edges have id 0; other ids start at 101.
type ID uint32

// Kind says what an entity is.
type Kind uint8

// The kinds of entity. Edges are the cells outside the board and the walls inside it.
const (
	KindEdge Kind = iota + 1
	KindBlock
	KindBot
	KindBase
)

// String returns the kind's name in the protocol, such as "block".
func (k Kind) String() string { return nameOf(k, "", "edge", "block", "bot", "base") }

// Entity is the thing that occupies a cell.
type Entity struct {
	ID       ID
	Kind     Kind
	Location Location
	Team     int // of a bot or base; otherwise 0
}

func nameOf[T ~uint8](value T, names ...string) string {
	if int(value) >= len(names) {
		return ""
	}
	return names[value]
}
