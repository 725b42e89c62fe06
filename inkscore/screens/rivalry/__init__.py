"""A rivalry's players, rules and standings."""
