"""Entries as people write them down: cells, stat lines and other games' numbers."""
