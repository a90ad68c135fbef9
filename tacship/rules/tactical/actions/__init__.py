"""Taking an action.

`available` says which actions a combatant has. `perform` takes one: `adjustments` fits it to the
moment, `legality` and `aiming` check it, `strikes` or a save or check decides it, and `outcomes`
applies what the content declares. `special_rules` holds the rules that content cannot declare.
Each of these only announces what happens. `reactions`, on top of them all, answers.
"""
