"""Changing an encounter and its party file, as the builder does."""
