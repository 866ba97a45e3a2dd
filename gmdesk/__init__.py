"""An offline campaign manager for rules-light tabletop games."""

VERSION = "1.0.0"
