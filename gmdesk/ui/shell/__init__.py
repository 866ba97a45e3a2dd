"""The main window: its header, menus and start page, and the registry of panes."""
