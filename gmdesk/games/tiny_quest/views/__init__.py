"""How Tiny Quest's entries are listed, shown, edited and printed."""
