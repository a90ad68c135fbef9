"""Taking an action.

`available` says which actions a combatant has, and `options` offers them as picks. `perform` takes
one: `adjustments` fills in its weapon and DC, `legality` and `targeting` check it, `strikes`,
`saves` or a check decides it, and `outcomes` applies what the content declares. These announce
events, and `reactions` answers them.

`classes` and `spells` hold what a creature's class and its spells add at each of those steps.

What content cannot declare, it names: `needs` a test in `requirements`, `adjust` a function in
`adjustments`, and `rule` one in `special_rules`.
"""
