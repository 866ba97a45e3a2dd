"""A map or a plain grid with tokens on it: its drawing, its canvas, and playing on it."""
