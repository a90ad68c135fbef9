"""From an encounter file to a fight, and what the builder offers."""
