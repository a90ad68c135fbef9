"""The view models of a void battle."""
