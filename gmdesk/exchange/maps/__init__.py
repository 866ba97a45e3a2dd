"""Maps as other programs save them, and as gmdesk exports them."""
