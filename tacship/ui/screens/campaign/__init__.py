"""The screen between fights: the party, its jobs, its past fights and the next one."""
