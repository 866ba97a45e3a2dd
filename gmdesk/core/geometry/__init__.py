"""Steps, sight and blasts on a map, as pure functions for play, the fog and the forecast."""
