"""A chouette in rows and words, for the reader, the phones and the statement."""
