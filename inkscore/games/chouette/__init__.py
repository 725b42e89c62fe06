"""The rules of a backgammon chouette, as functions over a log of moves."""
