"""The reader's side of a table with phones."""
