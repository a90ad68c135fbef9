"""What every rule set shares: dice, turn order, effects, commands and views."""
