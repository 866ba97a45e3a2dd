"""Names, wording, and the one Markdown dialect."""
