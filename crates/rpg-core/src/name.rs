//! Names that are safe to print.

use alloc::string::String;
use core::{fmt, str::FromStr};

/// A name of 1 to 64 characters that cannot steer a terminal. Outer spaces are dropped.
///
/// ```
/// use rpg_core::{Name, NameError};
///
/// assert_eq!(" Ada ".parse::<Name>()?.as_str(), "Ada");
/// assert_eq!("A\x1b[2J".parse::<Name>(), Err(NameError::Control));
/// # Ok::<(), NameError>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Name(String);

/// Why a text is no [`Name`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum NameError {
    /// It is empty or all spaces.
    #[error("a name cannot be empty")]
    Empty,
    /// It has more than 64 characters.
    #[error("a name has at most 64 characters")]
    TooLong,
    /// It holds a character that moves the cursor or reorders text.
    #[error("a name cannot hold control characters")]
    Control,
}

impl Name {
    /// The name as text.
    pub fn as_str(&self) -> &str {
        &self.0
    }

    pub(crate) fn minion() -> Self {
        Self("Minion".into())
    }
}

impl AsRef<str> for Name {
    fn as_ref(&self) -> &str {
        &self.0
    }
}

impl FromStr for Name {
    type Err = NameError;

    fn from_str(text: &str) -> Result<Self, NameError> {
        match text.trim() {
            "" => Err(NameError::Empty),
            name if name.chars().count() > 64 => Err(NameError::TooLong),
            name if name.chars().any(crate::front::is_control) => Err(NameError::Control),
            name => Ok(Self(name.into())),
        }
    }
}

impl TryFrom<String> for Name {
    type Error = NameError;

    fn try_from(text: String) -> Result<Self, NameError> {
        text.parse()
    }
}

impl fmt::Display for Name {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&self.0)
    }
}

crate::as_text::serde_as_text!(Name);
