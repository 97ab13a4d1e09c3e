//! `--tui`. All but the sizes run the real binaries in a pseudo-terminal.

#[cfg(unix)]
mod play;
#[cfg(unix)]
mod restore;
mod sizes;
#[cfg(unix)]
mod terminal;
