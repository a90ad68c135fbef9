"""Square grids."""
