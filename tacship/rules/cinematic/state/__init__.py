"""What is saved: the scene, its combatants and their sheets."""
