"""Keeping a campaign safe: backups, their schedule, and mending damage."""
