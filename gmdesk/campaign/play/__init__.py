"""Running actions: the ones that all games share, their preview and their commit."""
