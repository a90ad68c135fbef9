"""What every rule set shares: dice, decks, turn order, effects, commands and views."""
