"""Rolling on random tables, and what a result holds."""
