//! A turn-based game: a party levels up through a line of enemies.
