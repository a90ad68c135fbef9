"""Reading and changing TOML that a person typed."""
