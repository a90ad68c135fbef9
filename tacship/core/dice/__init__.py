"""Dice, and the notation for damage."""
