//! Turns a game's rules into a command that plays, records, simulates and solves it.
