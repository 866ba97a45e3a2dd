"""Asks the GM what an action needs, previews it, and commits it."""
