//! A scenario's numbers by key, without the scenario's type.

use crate::error::Error;
use rpg_core::scenario::Key;
use rpg_lab::{AnyGame, Tunable};
use rpg_scenario::{Editor, LoadError, Number, Setting};
use rpg_session::{AnyScenario, Playable};

/// Any game's [`Editor`]. Each method does what its namesake there does.
pub trait AnyEditor: Sync {
    fn find(&self, written: &str) -> Result<Key, LoadError>;
    fn name(&self, key: &Key) -> String;
    fn numbers(&self) -> &[Number];
    fn build_with_settings(
        &self,
        changes: &[(Key, f64)],
        settings: &[Setting],
    ) -> Result<AnyGame<'static>, LoadError>;
}

/// [`open_editor`] for one type of scenario.
pub type OpenEditor = fn(&AnyScenario) -> Result<Box<dyn AnyEditor>, LoadError>;

/// Opens a scenario of type `S` for changes.
///
/// # Errors
/// As for [`Editor::new`].
pub fn open_editor<S: Playable>(scenario: &AnyScenario) -> Result<Box<dyn AnyEditor>, LoadError> {
    Ok(Box::new(Editor::<S>::new(scenario.typed())?))
}

impl<S: Playable> AnyEditor for Editor<S> {
    fn find(&self, written: &str) -> Result<Key, LoadError> {
        self.find(written)
    }

    fn name(&self, key: &Key) -> String {
        self.name(key)
    }

    fn numbers(&self) -> &[Number] {
        self.numbers()
    }

    fn build_with_settings(
        &self,
        changes: &[(Key, f64)],
        settings: &[Setting],
    ) -> Result<AnyGame<'static>, LoadError> {
        self.build_with_settings(changes, settings).map(AnyGame::new)
    }
}

/// The numbers that a command changes one at a time.
pub(crate) struct ChosenNumbers {
    editor: Box<dyn AnyEditor>,
    pub(crate) list: Vec<Number>,
}

impl ChosenNumbers {
    /// Those with these keys. With no keys, every stat.
    pub(crate) fn new(editor: Box<dyn AnyEditor>, keys: &[String]) -> Result<Self, Error> {
        let listed = editor.numbers();
        let mut chosen: Vec<Number> = Vec::new();
        for written in keys {
            let key = editor.find(written)?;
            let Some(number) = listed.iter().find(|number| number.key == key) else {
                return Err(Error::Option(format!(
                    "`{written}` has no value to start from in this scenario; give it one with --set"
                )));
            };
            if chosen.iter().all(|earlier| earlier.key != key) {
                chosen.push(number.clone());
            }
        }
        if keys.is_empty() {
            chosen.extend(listed.iter().filter(|number| number.limit.step.is_some()).cloned());
        }
        Ok(Self { editor, list: chosen })
    }

    pub(crate) fn tunables(&self) -> Vec<Tunable> {
        self.list.iter().map(|number| Tunable::new(number.value, number.limit)).collect()
    }

    /// The key of one, as `--set` takes it.
    pub(crate) fn name(&self, index: usize) -> String {
        self.editor.name(&self.list[index].key)
    }

    /// The game with one of them at this value, if the rules take that.
    pub(crate) fn build_with(&self, index: usize, value: f64) -> Option<AnyGame<'static>> {
        self.editor.build_with_settings(&[(self.list[index].key.clone(), value)], &[]).ok()
    }
}
