"""Reading a save as a player who opened the file could."""

import sqlite3
from contextlib import closing


def players_row(save):
    with closing(sqlite3.connect(save)) as database:
        return database.execute("SELECT * FROM players").fetchall()
