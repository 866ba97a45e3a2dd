"""The forecast as the Encounters and Combat panes show it."""
