package sight

import (
	"cmp"
	"slices"
	"strings"
	"unicode/utf8"
)

// Limits on what a team may say; the rest is cut.
const (
	MaxNameBytes  = 64
	MaxNoteBytes  = 200
	MaxColorBytes = 32
	MaxMarks      = 10_000
)

// Note is what a bot says about its action.
type Note struct {
	Bot  uint32 `json:"bot"`
	Text string `json:"text"`
}

// Mark is a cell that a team wants coloured in the viewer.
type Mark struct {
	X     int    `json:"x"`
	Y     int    `json:"y"`
	Color string `json:"color,omitempty"`
}

// Remarks collects a team's notes and marks for one turn. A nil Remarks discards them.
type Remarks struct {
	Notes []Note
	Marks []Mark
	noted map[uint32]int
}

// Note sets a bot's note, in place of any that it has.
func (r *Remarks) Note(bot uint32, text string) {
	if r == nil || text == "" {
		return
	}
	note := Note{bot, Cut(text, MaxNoteBytes)}
	if i, ok := r.noted[bot]; ok {
		r.Notes[i] = note
		return
	}
	if r.noted == nil {
		r.noted = map[uint32]int{}
	}
	r.noted[bot] = len(r.Notes)
	r.Notes = append(r.Notes, note)
}

// NoteOf returns a bot's note, or "".
func (r *Remarks) NoteOf(bot uint32) string {
	if r != nil {
		if i, ok := r.noted[bot]; ok {
			return r.Notes[i].Text
		}
	}
	return ""
}

// Mark adds a mark.
func (r *Remarks) Mark(x, y int, color string) {
	if r != nil && len(r.Marks) < MaxMarks {
		r.Marks = append(r.Marks, Mark{x, y, Cut(color, MaxColorBytes)})
	}
}

// Tidy ends a turn's remarks: it puts the notes in order of id, and drops marks that are off the board.
func (r *Remarks) Tidy(width, height int) {
	if r != nil {
		slices.SortFunc(r.Notes, func(a, b Note) int { return cmp.Compare(a.Bot, b.Bot) })
		for i, note := range r.Notes {
			r.noted[note.Bot] = i
		}
		r.Marks = slices.DeleteFunc(r.Marks, func(m Mark) bool { return m.X < 0 || m.X >= width || m.Y < 0 || m.Y >= height })
	}
}

// Reset empties r for the next turn.
func (r *Remarks) Reset() {
	if r != nil {
		r.Notes, r.Marks = r.Notes[:0], r.Marks[:0]
		clear(r.noted)
	}
}

// Cut returns text as valid UTF-8 of at most limit bytes.
func Cut(text string, limit int) string {
	if len(text) <= limit && utf8.ValidString(text) {
		return text
	}
	text = strings.ToValidUTF8(text[:min(len(text), limit+utf8.UTFMax)], "\uFFFD")
	for len(text) > limit {
		_, size := utf8.DecodeLastRuneInString(text)
		text = text[:len(text)-size]
	}
	return strings.Clone(text) // so that the uncut text can be freed
}
