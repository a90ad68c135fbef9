"""What any Starfinder 2e rule set needs."""
