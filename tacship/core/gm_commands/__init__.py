"""The GM's commands, which are free and may be used at any time."""
