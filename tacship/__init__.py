"""A starship encounter tracker for the terminal."""
