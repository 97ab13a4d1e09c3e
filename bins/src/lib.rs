//! Three turn-based games for the terminal: arena, campaign and traveller.
