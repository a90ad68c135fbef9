"""The command language that the line, scripts and tests all speak."""
