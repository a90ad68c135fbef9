"""The table: opening it to the players' devices, and the GM's panel for it."""
