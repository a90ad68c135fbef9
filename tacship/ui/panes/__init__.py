"""Each pane turns a view model into rows. None holds rules or state."""
