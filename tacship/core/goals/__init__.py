"""Clocks, goals and events in play: meeting goals, firing events, and their commands."""
