"""Maps: drawing them, who stands where on them, and what the players have seen."""
