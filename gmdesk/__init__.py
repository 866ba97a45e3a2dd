"""An offline campaign manager for rules-light tabletop games."""

VERSION = "2.0.0"
