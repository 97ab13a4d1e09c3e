//! What a scenario says that it leaves out of the game that it stands for.

use alloc::string::String;
use core::fmt;

/// A rule of the real game that the scenario does not play, so that its figures may be wrong for that game.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Omission {
    /// The name of the fighter, ability or other thing that has the rule. It is empty for the game as a whole.
    pub owner: String,
    /// The rule, such as "the plugin ChargeTurns".
    pub what: String,
    /// The author has weighed it, so a check may pass in spite of it.
    pub is_accepted: bool,
}

impl fmt::Display for Omission {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.owner.is_empty() {
            f.write_str(&self.what)
        } else {
            write!(f, "{}: {}", self.owner, self.what)
        }
    }
}
