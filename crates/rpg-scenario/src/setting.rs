//! One change to a scenario.

use crate::error::{LoadError, Place};
use crate::tree::{Node, Value};
use crate::{address, document};
use std::str::FromStr;

/// `KEY=VALUE`, as `--set` takes it: a key, and a TOML value or a bare word.
#[derive(Clone, Debug)]
pub struct Setting {
    key: String,
    node: Node,
}

/// Why an argument is no [`Setting`].
#[derive(Clone, Debug, thiserror::Error)]
#[non_exhaustive]
pub enum SettingError {
    /// It has no key or no `=`.
    #[error("write KEY=VALUE, as in rules.max_rounds=500")]
    Shape,
    /// The value starts like TOML, but is not, for this reason.
    #[error("the value is not valid TOML: {0}; a list is written [\"one\", \"two\"]")]
    Value(String),
}

impl Setting {
    /// The value, if this sets that top-level key.
    pub(crate) fn value_of(&self, key: &str) -> Option<&Node> {
        (self.key == key).then_some(&self.node)
    }

    pub(crate) fn apply(&self, root: &mut Node) -> Result<(), LoadError> {
        let key = address::resolve(root, &self.key).map_err(|problem| self.node.place.error(problem))?;
        let outer = key.segments().split_last().and_then(|(_, outer)| root.get(outer));
        if outer.is_some_and(|outer| matches!(outer.value, Value::Text(_)))
            && self.node.value.as_number().is_none()
        {
            return Err(self.node.refuse(&address::name(root, key.segments()), "must be a number"));
        }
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
