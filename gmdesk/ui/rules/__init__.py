"""The Rules pane."""
