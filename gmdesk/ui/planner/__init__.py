"""Plans, notes and the journal."""
