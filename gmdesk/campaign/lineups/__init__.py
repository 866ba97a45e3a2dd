"""Who fights: from a typed line or an encounter to named, lettered combatants."""
