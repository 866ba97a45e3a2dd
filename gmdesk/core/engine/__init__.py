"""Dice, conditions, the fight and its simulation: what play and the forecast share."""
