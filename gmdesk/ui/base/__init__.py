"""What every pane stands on: the desk, the base class, commands and preferences."""
