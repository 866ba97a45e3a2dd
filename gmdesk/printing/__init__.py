"""Pages on paper, drawn with reportlab."""
