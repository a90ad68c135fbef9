"""A starship encounter tracker for the terminal."""

__version__ = "0.2.0"
