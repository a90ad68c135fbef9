"""Taking an action.

`grants` says which actions a combatant has. `perform` takes one: `adjustments` fits it to the
moment, `legality` and `aiming` check it, `strikes` or a save or check decides it, and `outcomes`
applies what the content declares. `odd` holds the rules that content cannot declare.
"""
