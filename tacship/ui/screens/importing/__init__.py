"""Importing from inside the app: a path or a stat block, a look at what was read, and adding."""
