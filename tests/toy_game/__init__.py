"""Scuffle: a third game, with the least that `Game` needs. It lives only in the tests."""
