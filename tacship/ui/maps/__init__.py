"""A painter for each kind of map."""
