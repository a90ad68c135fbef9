"""Ships with an inside: deck plans, stations, and creatures that walk about."""
