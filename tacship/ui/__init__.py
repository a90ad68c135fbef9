"""The terminal app.

`screens` hold what the GM is doing, and paint it as rows of text with `panes`. The Textual app
hands them every key in order, and its one widget repaints the rows that changed.
"""
