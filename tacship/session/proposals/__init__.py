"""The GM's side of the players' devices: their moves that wait, and the questions put to them."""
