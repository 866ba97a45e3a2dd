"""The Encounters pane, and the forecast."""
