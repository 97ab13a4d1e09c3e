//! A turn-based game: players against a boss and its minions.
