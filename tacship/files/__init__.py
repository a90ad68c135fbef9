"""The user's files: encounters, the library and saved fights."""
