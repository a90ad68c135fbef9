"""The models of a tactical encounter file, its stat blocks and a fight in progress."""
