"""Widgets that draw the core's descriptions, for every pane."""
