package world

// cellSet has a bit for each cell.
type cellSet []uint64

func newCellSet(cells int) cellSet { return make(cellSet, cells/64+1) }

func (s cellSet) has(cell uint32) bool { return s[cell/64]>>(cell%64)&1 != 0 }

// add puts a cell in the set and reports whether it is new.
func (s cellSet) add(cell uint32) bool {
	isNew := !s.has(cell)
	s[cell/64] |= 1 << (cell % 64)
	return isNew
}
