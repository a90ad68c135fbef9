"""Functions that paint one pane each from a view model. They hold no rules and no state."""
