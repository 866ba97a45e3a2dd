"""Colours, type, icons and drawn gauges."""
