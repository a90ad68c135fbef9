"""The screen on which a fight is played, with its command line."""
