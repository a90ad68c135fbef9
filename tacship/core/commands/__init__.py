"""The command language: reading lines, asking questions and carrying out commands."""
