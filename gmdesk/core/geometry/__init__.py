"""Steps, sight and blasts on a map, as pure functions for the tracker, the fog and the forecast."""
