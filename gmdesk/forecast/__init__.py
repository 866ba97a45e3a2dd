"""How deadly a fight is, found by playing it many times."""
