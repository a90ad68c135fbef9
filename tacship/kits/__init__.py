"""Mechanics that several rule sets share: d20 checks, grids, decks, shields and Starfinder 2e."""
