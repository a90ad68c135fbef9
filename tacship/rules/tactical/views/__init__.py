"""Turning a tactical fight into view models, JSON and help."""
