"""The Print dialog."""
