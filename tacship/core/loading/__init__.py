"""Turning encounters and bundled content into a fight."""
