"""The bestiary, traps, poisons, gear and rules."""
