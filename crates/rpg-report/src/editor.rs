//! A scenario's numbers by key, without the scenario's type.

use crate::error::Error;
use rpg_core::front::Tactics;
use rpg_core::scenario::{FightRole, Foe, Key, LoneFight};
use rpg_lab::{AnyGame, Tunable};
use rpg_scenario::{Editor, LoadError, Number, Setting};
use rpg_session::{AnyScenario, Playable};

/// Any game's [`Editor`]. A method that is not described does what its namesake there does.
pub trait AnyEditor: Sync {
    fn find(&self, written: &str) -> Result<Key, LoadError>;
    fn name(&self, key: &Key) -> String;
    fn numbers(&self) -> &[Number];
    fn build_with_settings(
        &self,
        changes: &[(Key, f64)],
        settings: &[Setting],
    ) -> Result<AnyGame<'static>, LoadError>;

    /// The scenario with these tactics, if its game has tactics.
    fn with_tactics(&self, scenario: &AnyScenario, tactics: &Tactics) -> Option<AnyScenario>;
    /// The fight with this index on its own.
    fn fight(&self, scenario: &AnyScenario, index: usize) -> LoneFight<AnyScenario>;
    fn bestiary(&self, scenario: &AnyScenario) -> Vec<Foe>;
    /// A fresh party against so many of one enemy.
    fn against(&self, scenario: &AnyScenario, name: &str, count: u32) -> Option<AnyScenario>;
    fn collection(&self, scenario: &AnyScenario) -> Vec<(String, FightRole)>;
    fn only_fight(&self, scenario: &AnyScenario, name: &str) -> Option<AnyScenario>;
    fn label(&self, scenario: &AnyScenario, key: &Key) -> Option<String>;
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

    fn with_tactics(&self, scenario: &AnyScenario, tactics: &Tactics) -> Option<AnyScenario> {
        let mut edited = scenario.clone();
        S::SET_TACTICS?(edited.typed_mut(), tactics);
        Some(edited)
    }

    fn fight(&self, scenario: &AnyScenario, index: usize) -> LoneFight<AnyScenario> {
        S::FIGHT_ALONE?(scenario.typed(), index).map(|(name, fight)| (name, AnyScenario::new(fight)))
    }

    fn bestiary(&self, scenario: &AnyScenario) -> Vec<Foe> {
        scenario.typed::<S>().bestiary()
    }

    fn against(&self, scenario: &AnyScenario, name: &str, count: u32) -> Option<AnyScenario> {
        S::AGAINST?(scenario.typed(), name, count).map(AnyScenario::new)
    }

    fn collection(&self, scenario: &AnyScenario) -> Vec<(String, FightRole)> {
        scenario.typed::<S>().collection()
    }

    fn only_fight(&self, scenario: &AnyScenario, name: &str) -> Option<AnyScenario> {
        scenario.typed::<S>().only_fight(name).map(AnyScenario::new)
    }

    fn label(&self, scenario: &AnyScenario, key: &Key) -> Option<String> {
        scenario.typed::<S>().label(key)
    }
}

/// One number, or several that take the same value.
#[derive(Clone, Debug)]
pub(crate) struct Knob {
    /// As `--set` takes it, or with a `*`.
    pub(crate) name: String,
    pub(crate) keys: Vec<Key>,
}

impl Knob {
    /// A `*` stands for every entry of a list, as in `party.*.hp`, and `level` for `party.*.level` unless it is a key itself.
    pub(crate) fn find(editor: &dyn AnyEditor, written: &str) -> Result<Self, Error> {
        let Some((list, field)) = written.split_once(".*.") else {
            return match editor.find(written) {
                Ok(key) => Ok(Self { name: editor.name(&key), keys: vec![key] }),
                Err(error) if written == "level" => {
                    let levels = Self::find(editor, "party.*.level").map_err(|_| error)?;
                    Ok(Self { name: written.into(), ..levels })
                }
                Err(error) => Err(error.into()),
            };
        };
        let of_entry = |place: usize| editor.find(&format!("{list}.#{place}.{field}"));
        let keys = [of_entry(1)?].into_iter().chain((2..).map_while(|place| of_entry(place).ok()));
        Ok(Self { name: written.into(), keys: keys.collect() })
    }

    /// The first of its numbers that has a value, or else the default that they all have.
    pub(crate) fn listed<'e>(&self, editor: &'e dyn AnyEditor) -> Option<&'e Number> {
        let own = editor.numbers().iter().find(|number| self.keys.contains(&number.key));
        let is_default = |number: &&Number| matches!(number.key.segments(), [_, name] if self.keys[0].segments().last() == Some(name));
        own.or_else(|| {
            editor
                .numbers()
                .iter()
                .find(is_default)
                .filter(|_| self.name == "level" || self.name.contains(".*."))
        })
    }

    pub(crate) fn at(&self, value: f64) -> impl Iterator<Item = (Key, f64)> {
        self.keys.iter().map(move |key| (key.clone(), value))
    }
}

/// The numbers that a command changes one at a time.
pub(crate) struct ChosenNumbers {
    editor: Box<dyn AnyEditor>,
    pub(crate) list: Vec<Number>,
    /// One for each of those, if they were named.
    knobs: Vec<Knob>,
}

impl ChosenNumbers {
    /// Those with these keys. With no keys, every stat.
    pub(crate) fn new(editor: Box<dyn AnyEditor>, keys: &[String]) -> Result<Self, Error> {
        let (mut list, mut knobs) = (Vec::new(), Vec::<Knob>::new());
        for written in keys {
            let knob = Knob::find(&*editor, written)?;
            let Some(number) = knob.listed(&*editor) else {
                return Err(Error::Option(format!(
                    "`{written}` has no value to start from in this scenario; give it one with --set"
                )));
            };
            let is_apart = |other: &Number| knob.keys.contains(&other.key) && other.value != number.value;
            if editor.numbers().iter().any(is_apart) {
                return Err(Error::Option(format!(
                    "the numbers of `{written}` differ, so there is no one value to start from; make them the same, or use `sweep`"
                )));
            }
            if knobs.iter().all(|earlier| earlier.keys != knob.keys) {
                list.push(number.clone());
                knobs.push(knob);
            }
        }
        if keys.is_empty() {
            list.extend(editor.numbers().iter().filter(|number| number.limit.step.is_some()).cloned());
        }
        Ok(Self { editor, list, knobs })
    }

    pub(crate) fn tunables(&self) -> Vec<Tunable> {
        self.list.iter().map(|number| Tunable::new(number.value, number.limit)).collect()
    }

    /// The key of one, as `--set` takes it.
    pub(crate) fn name(&self, index: usize) -> String {
        self.knobs
            .get(index)
            .map_or_else(|| self.editor.name(&self.list[index].key), |knob| knob.name.clone())
    }

    /// What the tool that the scenario comes from calls one.
    pub(crate) fn label(&self, scenario: &AnyScenario, index: usize) -> Option<String> {
        self.editor
            .label(scenario, &self.list[index].key)
            .filter(|_| self.knobs.get(index).is_none_or(|it| it.keys.len() == 1))
    }

    /// The game with one of them at this value, if the rules take that.
    pub(crate) fn build_with(&self, index: usize, value: f64) -> Option<AnyGame<'static>> {
        let alone = || vec![(self.list[index].key.clone(), value)];
        let changes = self.knobs.get(index).map_or_else(alone, |knob| knob.at(value).collect());
        self.editor.build_with_settings(&changes, &[]).ok()
    }
}
