"""The printable page of the party's ship: its sheet, its deck and a card for each station."""
