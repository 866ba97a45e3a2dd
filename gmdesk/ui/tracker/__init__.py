"""The Combat pane."""
