"""The rules of a backgammon chouette, as functions over a list of actions."""
