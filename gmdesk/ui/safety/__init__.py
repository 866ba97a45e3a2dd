"""Backups, failed writes and bugs, as the GM meets them."""
