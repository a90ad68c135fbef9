"""The user's library of stat blocks."""
