"""An offline campaign manager for rules-light tabletop games."""
