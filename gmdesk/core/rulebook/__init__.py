"""What a game describes: its entries, options, cards, sheets and built-in content."""
