"""The Maps pane, where maps are drawn and keyed."""
