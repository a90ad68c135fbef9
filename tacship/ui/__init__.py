"""The terminal app: Textual `screens`, the `widgets` that they share, and the painted `board`."""
