"""A PocketBook, through InkView."""
