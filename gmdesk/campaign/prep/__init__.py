"""Editing what the GM prepares and writes: entries, encounters, plans, notes and the journal."""
