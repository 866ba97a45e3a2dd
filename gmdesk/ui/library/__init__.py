"""The GM's library, which every campaign of a game can copy from."""
