//! Who plays.

use crate::{AnyGame, Error};
use rpg_core::front::{Bot, Opponent, Study};
use serde::{Deserialize, Deserializer, Serialize};
use std::fmt;
use std::sync::{Mutex, PoisonError};

/// A way to choose moves. It prints as its name.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Policy {
    /// The game's first bot; without one, `Best` if the game can be solved, else what stands in for that.
    #[default]
    Default,
    /// The move with the highest chance to win.
    Best,
    /// Any legal move, each as likely, chosen with dice apart from the game's.
    Random,
    /// Plays each move out many times with the default bot, and takes the one that won most.
    Lookahead,
    /// The game's own bot of this name.
    Bot(#[serde(deserialize_with = "name")] Name),
    /// A player that first teaches itself the game, if that supplies [`features`](Study::features).
    Learned,
    /// The default bot's rules as a search has improved them, if the game supplies [`playbooks`](Study::playbooks).
    Improved,
    /// A bot, the improved tactics or the learned player that does without one of the game's [`abilities`](Study::abilities) wherever it can.
    Without {
        /// The name of that player.
        #[serde(deserialize_with = "name")]
        player: Name,
        /// The name of the ability.
        #[serde(deserialize_with = "name")]
        ability: Name,
    },
}

/// An alias, or serde would want to borrow the name from its input.
type Name = &'static str;

fn name<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Name, D::Error> {
    Ok(interned(&String::deserialize(deserializer)?))
}

/// One lasting copy of each name that is known only at run time, so that a policy can be `Copy`.
fn interned(name: &str) -> Name {
    static NAMES: Mutex<Vec<Name>> = Mutex::new(Vec::new());
    let mut names = NAMES.lock().unwrap_or_else(PoisonError::into_inner);
    names.iter().copied().find(|known| *known == name).unwrap_or_else(|| {
        let new = &*name.to_owned().leak();
        names.push(new);
        new
    })
}

impl Policy {
    const BUILT_IN: [Self; 4] = [Self::Default, Self::Best, Self::Random, Self::Lookahead];

    /// Every policy that this game can be played with.
    pub fn all(game: &AnyGame<'_>) -> Vec<Self> {
        let mut all = game.rules().bot_policies();
        let own = [game.can_learn().then_some(Self::Learned), game.has_tactics().then_some(Self::Improved)];
        for built_in in Self::BUILT_IN.into_iter().chain(own.into_iter().flatten()) {
            if all.iter().all(|policy| policy.name() != built_in.name()) {
                all.push(built_in);
            }
        }
        all
    }

    /// The policy of this name, in any letter case. A game's own bot goes before a built-in namesake.
    /// `tactics without Fire` names a [`Policy::Without`].
    ///
    /// # Errors
    /// [`Error::UnknownPolicy`], which lists the names.
    pub fn named<'a>(game: impl Into<AnyGame<'a>>, name: &str) -> Result<Self, Error> {
        let game = &game.into();
        let find =
            |name: &str| Self::all(game).into_iter().find(|policy| policy.name().eq_ignore_ascii_case(name));
        let restricted = || {
            let (player, ability) = name.split_once(" without ")?;
            let ability =
                game.rules().ability_names().into_iter().find(|it| it.eq_ignore_ascii_case(ability))?;
            find(player)?.resolved(game).ok()?.without(&ability)
        };
        find(name).or_else(restricted).ok_or_else(|| unknown(game, name))
    }

    /// The same player without this ability, if it is a bot, the improved tactics or the learned player.
    pub(crate) fn without(self, ability: &str) -> Option<Self> {
        matches!(self, Self::Bot(_) | Self::Learned | Self::Improved)
            .then(|| Self::Without { player: self.name(), ability: interned(ability) })
    }

    /// The same player with all abilities.
    pub fn unrestricted(self) -> Self {
        match self {
            Self::Without { player: "learned", .. } => Self::Learned,
            Self::Without { player: "improved", .. } => Self::Improved,
            Self::Without { player, .. } => Self::Bot(player),
            _ => self,
        }
    }

    /// Whether it has to be trained.
    pub fn learns(self) -> bool {
        self.unrestricted() == Self::Learned
    }

    /// Whether it is fitted to a game by training or by a search, and so plays a changed game worse until it has adapted.
    pub fn adapts(self) -> bool {
        matches!(self.unrestricted(), Self::Learned | Self::Improved)
    }

    /// What it stands for in this game: never [`Policy::Default`].
    pub(crate) fn resolved(self, game: &AnyGame<'_>) -> Result<Self, Error> {
        let bots = game.rules().bot_policies();
        match self.unrestricted() {
            Self::Default => Ok(bots.first().copied().unwrap_or(Self::Best)),
            Self::Learned if !game.can_learn() => Err(unknown(game, self.name())),
            Self::Improved if !game.has_tactics() => Err(unknown(game, self.name())),
            Self::Bot(name) if !bots.contains(&self.unrestricted()) => Err(unknown(game, name)),
            _ => Ok(self),
        }
    }

    /// Whether its chance can be worked out exactly, in a game that is small enough.
    pub fn is_solvable(self) -> bool {
        !matches!(self, Self::Lookahead | Self::Learned | Self::Improved | Self::Without { .. })
    }

    /// Its name.
    pub fn name(self) -> &'static str {
        match self {
            Self::Default => "default",
            Self::Best => "best",
            Self::Random => "random",
            Self::Lookahead => "lookahead",
            Self::Learned => "learned",
            Self::Improved => "improved",
            Self::Bot(name) => name,
            Self::Without { player, ability } => interned(&format!("{player} without {ability}")),
        }
    }
}

impl fmt::Display for Policy {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

pub(crate) fn default_bot<G: Study>(game: &G) -> Option<Bot<G>> {
    game.bots().first().copied()
}

/// The game's bot, if the policy is one.
pub(crate) fn named_bot<G: Study>(game: &G, policy: Policy) -> Option<Bot<G>> {
    game.bots().into_iter().find(|bot| Policy::Bot(bot.name()) == policy)
}

/// The opponent's policy, with its bot if it is one.
pub(crate) fn opponent_of<G: Study>(game: &G) -> (Policy, Option<Bot<G>>) {
    match game.opponent() {
        Opponent::Bot(bot) => (Policy::Bot(bot.name()), Some(bot)),
        Opponent::Random => (Policy::Random, None),
        _ => (Policy::Best, None),
    }
}

fn unknown(game: &AnyGame<'_>, name: &str) -> Error {
    let known = Policy::all(game).into_iter().map(Policy::name).collect();
    Error::UnknownPolicy { name: name.to_owned(), known }
}
