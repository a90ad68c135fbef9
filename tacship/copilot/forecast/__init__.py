"""Playing an encounter out many times, to say how it is likely to go."""
