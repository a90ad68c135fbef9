"""What a scene looks like: on screen, to the players, and as JSON."""
