"""What a narrative fight looks like: on screen, as JSON, and in the help."""
