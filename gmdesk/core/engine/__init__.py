"""Dice, conditions, the fight and its simulation: what the tracker and the forecast share."""
