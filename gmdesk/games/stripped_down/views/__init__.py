"""How Stripped Down's entries are listed, shown, edited and printed."""
