//! A full-screen terminal front end for any turn-based game.
