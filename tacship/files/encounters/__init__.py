"""Reading encounter files, with the party that they share."""
