//! Exact odds, best play and balancing for any turn-based game.
