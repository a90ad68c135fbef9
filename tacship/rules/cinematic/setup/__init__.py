"""From an encounter file to a scene, and what the builder offers."""
