"""Rolling a d20: checks and initiative."""
