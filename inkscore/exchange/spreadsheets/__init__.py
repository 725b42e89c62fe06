"""Scores from and to spreadsheets.

`reader` takes a file through these modules, each of which answers one question:

    csv_text, workbook   Which text is in which cell?
    blocks               Where does a table start, and which row heads it?
    roles                What is each column for? It asks `headings`, `orientation` and then `suspects`.
    games                Where does one game end and the next begin?
    rows                 What is each row's label, and what are its scores?
    sifting              Which rows only sum up others? Its `running_sums` check the totals.
    cards                Who scored what, whichever way round the table is?
    records              What records does that make?

A row or a column is left out on two signs out of three: a word (`vocabulary`), its place in the table, and
its figures (`arithmetic`). One sign alone leaves two readings, and the file is refused at that cell.
So it is where figures only come near to being totals, and `likelihood` says that this is no chance.
"""
