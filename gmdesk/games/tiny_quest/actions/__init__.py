"""What a GM can do in Tiny Quest."""
