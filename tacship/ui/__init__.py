"""The terminal app.

`app` passes each key to the top screen. A screen (`screens`) paints itself as rows of styled text,
using `panes` and `maps`, and `canvas` repaints the rows that changed.
"""
