package conll

// TagAt returns the tag column that an offset in a row's line is in, and the text
// there that a new tag would replace. It also finds a cell that is still empty.
func (p *Page) TagAt(row int, offset int32) (column int, cell Range, found bool) {
	if p.Rows[row].Flaw == Sound {
		for column := range p.Layout.Tags {
			if cell := p.Cell(row, column).Range; cell.Len() > 0 && offset >= cell.Start && offset <= cell.End {
				return column, cell, true
			}
		}
		return 0, Range{}, false
	}
	var s splitter
	line := p.Line(row)
	fields := s.split(p.Text, line, p.Layout.Separator)
	if p.Layout.Separator == Space && line.Len() > 0 && p.Text[line.End-1] == ' ' {
		fields = append(fields, Range{line.End, line.End})
	}
	for column, c := range p.Layout.Tags {
		if c.Index < len(fields) && c.Key == "" && offset >= fields[c.Index].Start && offset <= fields[c.Index].End {
			return column, fields[c.Index], true
		}
	}
	return 0, Range{}, false
}
