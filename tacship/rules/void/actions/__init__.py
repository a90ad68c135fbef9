"""Actions: who may take which, when, and what they do."""
