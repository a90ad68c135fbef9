"""Plain data that describes a fight, for a screen or for JSON."""
