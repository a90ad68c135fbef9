"""The fight's board and its maps, painted as rows of styled text from a View."""
