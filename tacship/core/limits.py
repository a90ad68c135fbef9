"""The largest input that tacship takes. Anything past a limit is refused at once."""

FILE_BYTES = 10_000_000
COMBATANTS = 500
#: Of clocks, of goals and of events, each; and of the lines in one `when` or `do`.
GOALS = 100
#: The width or height of a map, and any distance or speed on one, in its own units.
MAP_SIDE = 200
DISTANCE = 1_000
DICE = 1_000
SIDES = 1_000
NUMBER = 1_000_000
NAME = 80
LINE = 2_000

TOO_LARGE = f"the limit for a number is {NUMBER:,}"
