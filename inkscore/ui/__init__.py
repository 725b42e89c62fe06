"""What screens are made of: state, routes, buttons, dialogs, lists and keyboards. Knows no game."""
