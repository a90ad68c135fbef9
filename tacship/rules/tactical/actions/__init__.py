"""Taking an action.

`available` says which actions a combatant has, and `options` offers them as picks. `perform` takes
one: `adjustments` fills in its weapon and DC, `legality` and `targeting` check it, `strikes` or a
save or check decides it, and `outcomes` applies what the content declares. `special_rules` holds
what content cannot declare. These announce events, and `reactions` answers them.
"""
