"""Starfinder 2e's core rules: checks, conditions, damage, dying and XP."""
