"""What a GM can do in Stripped Down."""
