"""Party files, and what a fight changes in them."""
