"""Making and changing encounters, parties, sheets and decks without touching a file."""
