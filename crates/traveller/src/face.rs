//! The faces of the die, and how a scenario writes them.

use rpg_core::Amount;
use serde::{Deserialize, Serialize};
use std::{fmt, str::FromStr};

/// What one face of the die does. Scenarios write it as text, such as `"damage 10"`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
#[non_exhaustive]
pub enum Face {
    /// Costs this much health.
    Damage(Amount),
    /// Goes this many steps back, times the waiting multiplier.
    Back(u32),
    /// Goes this many steps forward, times the waiting multiplier.
    Forward(u32),
    /// Rolls the prayer die, which may lead to the end of the road.
    Pray,
    /// Doubles the next movement.
    Double,
    /// Does nothing.
    Nothing,
}

/// A text that is no [`Face`].
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error(
    r#"a face must be "damage AMOUNT" (at most two decimals), "back STEPS", "forward STEPS", "pray", "double" or "nothing""#
)]
#[non_exhaustive]
pub struct ParseFaceError;

impl FromStr for Face {
    type Err = ParseFaceError;

    fn from_str(text: &str) -> Result<Self, ParseFaceError> {
        let text = text.to_ascii_lowercase();
        let mut words = text.split_whitespace();
        let face = match (words.next(), words.next(), words.next()) {
            (Some("damage"), Some(amount), None) => amount.parse().ok().map(Self::Damage),
            (Some("back"), Some(steps), None) => steps.parse().ok().map(Self::Back),
            (Some("forward"), Some(steps), None) => steps.parse().ok().map(Self::Forward),
            (Some("pray"), None, _) => Some(Self::Pray),
            (Some("double"), None, _) => Some(Self::Double),
            (Some("nothing"), None, _) => Some(Self::Nothing),
            _ => None,
        };
        face.ok_or(ParseFaceError)
    }
}

impl fmt::Display for Face {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Damage(amount) => write!(f, "damage {amount}"),
            Self::Back(steps) => write!(f, "back {steps}"),
            Self::Forward(steps) => write!(f, "forward {steps}"),
            Self::Pray => f.write_str("pray"),
            Self::Double => f.write_str("double"),
            Self::Nothing => f.write_str("nothing"),
        }
    }
}

impl TryFrom<String> for Face {
    type Error = ParseFaceError;

    fn try_from(text: String) -> Result<Self, ParseFaceError> {
        text.parse()
    }
}

impl From<Face> for String {
    fn from(face: Face) -> Self {
        face.to_string()
    }
}
