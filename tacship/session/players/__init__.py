"""What the players' devices are sent, and what they may send back.

`snapshot` and `proposal` describe the JSON, and `players_fight` works it out from the players' row.
`python -m tacship.session.players ENCOUNTER [SEAT|tv] [LINE...]` prints a sample.
"""
