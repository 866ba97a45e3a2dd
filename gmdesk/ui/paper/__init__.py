"""Previewing and printing."""
