"""The rules: frozen values and pure functions, with no I/O."""
