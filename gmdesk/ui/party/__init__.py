"""The Party pane."""
