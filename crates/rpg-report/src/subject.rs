//! What a command studies, who plays, and how hard to try.

use crate::editor::{AnyEditor, OpenEditor};
use crate::error::Error;
use rpg_core::Luck;
use rpg_core::front::{Line, Metric};
use rpg_core::scenario::{Briefing, Key};
use rpg_lab::{AnyGame, Effort, Evaluator, OnProgress, Policy};
use rpg_session::{AnyScenario, GameSpec, Rules};
use std::sync::Arc;

/// A part of a long report that is ready before the rest.
pub enum Preview<'a> {
    /// The first lines of its [text](crate::Report::ansi_lines), of which earlier previews have had some.
    /// The second field is the same as [HTML](crate::Report::html).
    Opening(&'a [Line], &'a str),
    /// A result whose place in the report is not yet known.
    Row(&'a str),
}

const STATES_IN_A_COLLECTION: u64 = 20;

/// Is given each [`Preview`], from any thread.
pub type OnPreview<'a> = &'a (dyn Fn(Preview<'_>) + Sync);

/// A scenario to report on. Start from [`new`](Self::new) and set fields.
pub struct Subject<'a> {
    /// The name of the policy that plays. Each command has a default.
    pub policy: Option<String>,
    /// The name of the outcome that a sweep, a tuning or a comparison is about: `win` by default.
    pub outcome: Option<String>,
    /// How hard to try, and on which dice.
    pub effort: Effort,
    /// Is told what `report` and `tune` have found so far.
    pub preview: OnPreview<'a>,
    pub(crate) scenario: &'a AnyScenario,
    pub(crate) rules: Arc<dyn Rules>,
    pub(crate) game: AnyGame<'static>,
    pub(crate) progress: OnProgress<'a>,
    /// The scenario's luck, if `--luck` can turn that on.
    luck: Option<Luck>,
    open_editor: OpenEditor,
    pub(crate) briefing: Option<Briefing>,
}

impl<'a> Subject<'a> {
    /// Sets up the scenario's rules.
    ///
    /// # Errors
    /// The scenario is outside its limits.
    pub fn new(
        spec: &GameSpec,
        scenario: &'a AnyScenario,
        open_editor: OpenEditor,
        progress: OnProgress<'a>,
    ) -> Result<Self, Error> {
        let (rules, effort) = (scenario.build()?, Effort::default());
        let luck = if spec.has_luck() { spec.luck(&mut scenario.clone()).copied() } else { None };
        Ok(Self {
            policy: None,
            outcome: None,
            effort,
            preview: &|_| {},
            scenario,
            game: rules.for_lab(),
            rules,
            progress,
            luck,
            open_editor,
            briefing: (spec.briefing)(scenario),
        })
    }

    pub(crate) fn editor(&self) -> Result<Box<dyn AnyEditor>, Error> {
        self.editor_of(self.scenario)
    }

    pub(crate) fn editor_of(&self, scenario: &AnyScenario) -> Result<Box<dyn AnyEditor>, Error> {
        Ok((self.open_editor)(scenario)?)
    }

    /// The same, with lighter defaults if the scenario is a collection, which may have hundreds of fights: the default bot
    /// plays so many `games` of each, and only the smallest are solved.
    pub(crate) fn for_many_fights(&self, games: Option<u64>) -> Result<Self, Error> {
        let (mut policy, mut effort) = (self.policy.clone(), self.effort);
        if !self.editor()?.collection(self.scenario).is_empty() {
            policy.get_or_insert("default".into());
            effort.games = effort.games.or(games);
            effort.state_limit.get_or_insert(STATES_IN_A_COLLECTION);
        }
        Ok(Self {
            policy,
            effort,
            outcome: self.outcome.clone(),
            rules: self.rules.clone(),
            game: self.game.clone(),
            briefing: self.briefing.clone(),
            ..*self
        })
    }

    /// Visits each fight of the run by its name, as a subject of its own.
    pub(crate) fn for_each_fight(
        &self,
        visit: &mut dyn FnMut(&str, &Subject<'_>) -> Result<(), Error>,
    ) -> Result<(), Error> {
        let editor = self.editor()?;
        let mut fights = (0..).map_while(|index| editor.fight(self.scenario, index)).peekable();
        if fights.peek().is_none() {
            return Err(Error::Option(
                "--each-fight: there is no fight with enemies to take on its own".into(),
            ));
        }
        for (name, scenario) in fights {
            let (name, scenario) = (&name, &scenario);
            let (rules, policy, outcome) = (scenario.build()?, self.policy.clone(), self.outcome.clone());
            let preview = |preview: Preview<'_>| {
                if let Preview::Row(row) = preview {
                    (self.preview)(Preview::Row(&format!("{name}: {row}")));
                }
            };
            visit(
                name,
                &Subject {
                    scenario,
                    game: rules.for_lab(),
                    rules,
                    policy,
                    outcome,
                    preview: &preview,
                    briefing: self.briefing.clone(),
                    ..*self
                },
            )?;
        }
        Ok(())
    }

    /// Whether `--luck` would change the game.
    pub(crate) fn is_luck_off(&self) -> bool {
        self.luck.is_some_and(|luck| !luck.is_on())
    }

    /// A note for someone who may have expected luck to be on: they set its numbers, one of these `keys` is such a
    /// number, or all of their chances are 0% or 100%.
    pub(crate) fn luck_note<'k>(
        &self,
        keys: impl IntoIterator<Item = &'k Key>,
        are_certain: bool,
    ) -> Option<String> {
        let luck = self.luck.filter(|luck| !luck.is_on())?;
        let is_set = luck.on.is_none() && luck != Luck::default();
        if is_set || keys.into_iter().any(|key| key.to_string().starts_with("luck.")) {
            return Some(
                "luck is off, so the numbers under `luck` change nothing; --luck turns it on".into(),
            );
        }
        are_certain.then(|| "every chance is 0% or 100%; --luck brings misses and critical hits".into())
    }

    /// The policy that was named, or else the default bot, made ready to play whole games.
    pub(crate) fn ready_to_play(&self) -> Result<Evaluator<'static>, Error> {
        let policy = named_policy(&self.game, self.policy.as_deref())?.unwrap_or(Policy::Default);
        let evaluator =
            Evaluator::ready_to_play(&self.game, policy, self.effort, &mut |now| (self.progress)(now));
        evaluator.map_err(|error| Error::advising(error, "use --policy lookahead in place of best"))
    }

    /// The policy that was named, or else best play, for commands that work out many chances or may solve.
    pub(crate) fn policy_or_best(&self) -> Result<Policy, Error> {
        policy_or_best(&self.game, self.or_usual(self.policy.as_deref()))
    }

    /// A briefing takes the party's tactics as given.
    fn or_usual<'n>(&self, policy: Option<&'n str>) -> Option<&'n str> {
        policy.or(self.briefing.as_ref().map(|_| "default"))
    }

    /// An evaluator with that policy, about the outcome that was named.
    pub(crate) fn evaluator(&self) -> Result<(Evaluator<'static>, Metric), Error> {
        self.evaluator_of(&self.game, self.policy.as_deref())
    }

    /// The same for another game or another policy.
    pub(crate) fn evaluator_of(
        &self,
        game: &AnyGame<'static>,
        policy: Option<&str>,
    ) -> Result<(Evaluator<'static>, Metric), Error> {
        let named = game.metric_named(self.outcome.as_deref().unwrap_or("win"));
        let (id, metric) = named.map_err(|error| Error::Option(format!("--outcome: {error}")))?;
        Ok((
            Evaluator::new(game, policy_or_best(game, self.or_usual(policy))?, self.effort)?.about(id),
            metric,
        ))
    }
}

fn policy_or_best(game: &AnyGame<'_>, name: Option<&str>) -> Result<Policy, Error> {
    match named_policy(game, name)?.unwrap_or(Policy::Best) {
        policy @ Policy::Lookahead => {
            Err(Error::Option(format!("--policy {policy} works with `simulate` only")))
        }
        policy => Ok(policy),
    }
}

fn named_policy(game: &AnyGame<'_>, name: Option<&str>) -> Result<Option<Policy>, Error> {
    let policy = name.map(|name| Policy::named(game, name)).transpose();
    policy.map_err(|error| Error::Option(format!("--policy: {error}")))
}
