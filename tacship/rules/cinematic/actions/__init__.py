"""Taking an action, and running a routine."""
