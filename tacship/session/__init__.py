"""A fight being played: it runs lines, saves each one, and undoes them."""
