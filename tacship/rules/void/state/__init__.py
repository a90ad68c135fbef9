"""What is saved: the fight, its combatants and their sheets."""
