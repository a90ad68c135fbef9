"""Taking an action."""
