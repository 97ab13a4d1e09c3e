//! One change to a scenario from the command line.

use super::error::{LoadError, Place};
use super::tree::{Node, Value};
use super::{address, document};
use std::str::FromStr;

/// The argument of `--set`: a key, and a TOML value or a bare word.
#[derive(Clone, Debug)]
pub(crate) struct Setting {
    key: String,
    node: Node,
}

/// Why an argument is no [`Setting`].
#[derive(Clone, Debug, thiserror::Error)]
pub(crate) enum SettingError {
    #[error("write KEY=VALUE, as in rules.max_rounds=500")]
    Shape,
    #[error("the value is not valid TOML: {0}; a list is written [\"one\", \"two\"]")]
    Value(String),
}

impl Setting {
    /// The value, if this sets that top-level key.
    pub(super) fn value_of(&self, key: &str) -> Option<&Node> {
        (self.key == key).then_some(&self.node)
    }

    pub(super) fn apply(&self, root: &mut Node) -> Result<(), LoadError> {
        let key = address::resolve(root, &self.key).map_err(|problem| self.node.place.error(problem))?;
        root.set(key.segments(), self.node.clone());
        Ok(())
    }
}

impl FromStr for Setting {
    type Err = SettingError;

    fn from_str(text: &str) -> Result<Self, SettingError> {
        let (key, value) = text.split_once('=').ok_or(SettingError::Shape)?;
        let (key, value) = (key.trim(), value.trim());
        if key.is_empty() {
            return Err(SettingError::Shape);
        }
        let place = Place::flag("--set", text);
        let node = match document::value(value, &place) {
            Ok(node) => node,
            Err(problem) if value.starts_with(['[', '{', '"', '\'']) => {
                return Err(SettingError::Value(problem));
            }
            Err(_) => Node::new(bare(value), &place),
        };
        Ok(Self { key: key.to_owned(), node })
    }
}

/// What TOML does not take is text, except for numbers such as `.5`.
fn bare(value: &str) -> Value {
    let number = value.parse().ok().filter(|_| value.contains('.'));
    number.map_or_else(|| Value::Text(value.to_owned()), Value::number)
}
