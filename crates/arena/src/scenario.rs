//! The game's numbers as a file holds them, their limits, and the questions that fill in the players.

use crate::Arena;
use rpg_core::scenario::{self, BuiltIn, Checked, Key, Limit, Numbers, Scenario as _, ScenarioError};
use rpg_core::{Amount, Luck, Multiplier, Name, NameError};
use serde::{Deserialize, Serialize};

const PLAYERS: Limit = Limit::whole(1, 8);
const MINIONS: Limit = Limit::whole(0, 1_000).untuned();
const SHIELD: Limit = Limit::whole(0, 1_000_000);

/// The answer that stands in where nobody can be asked how many play.
const UNASKED_PLAYERS: u32 = 3;

/// The settings of a fight. The default is the built-in scenario `standard`.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct Scenario {
    /// How many play. If unset, as many as there are names, or 3 if there are none.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub players: Option<u32>,
    /// The names of the first players. The others are called `Player N`.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub names: Vec<Name>,
    /// The stats of each player.
    pub player: PlayerStats,
    /// The boss.
    pub boss: BossStats,
    /// The boss's minions.
    pub minion: MinionStats,
    /// Charges, shields and draws.
    pub rules: Rules,
    /// Misses and critical hits.
    pub luck: Luck,
}

/// The `[player]` table of a [`Scenario`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct PlayerStats {
    /// The starting HP.
    pub hp: Amount,
    /// The attack.
    pub attack: Amount,
    /// The defense.
    pub defense: Amount,
}

/// The `[boss]` table of a [`Scenario`].
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct BossStats {
    /// Its name.
    pub name: Name,
    /// Its starting HP for each player.
    pub hp_per_player: Amount,
    /// The attack that its minions get a share of. The boss itself never attacks.
    pub attack: Amount,
    /// Its defense.
    pub defense: Amount,
}

/// The `[minion]` table of a [`Scenario`].
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct MinionStats {
    /// The name of every minion.
    pub name: Name,
    /// Its share of the boss's starting HP. The result rounds down to a whole number, and is at least 1.
    pub hp_share: Multiplier,
    /// Its share of the boss's attack. The result rounds down to a whole number.
    pub attack_share: Multiplier,
    /// Its defense.
    pub defense: Amount,
    /// The boss spawns nothing while this many are alive.
    pub max_alive: u32,
}

/// The `[rules]` table of a [`Scenario`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct Rules {
    /// What a charge multiplies the next attack by.
    pub charge: Multiplier,
    /// How many hits a shield stops.
    pub shield: u32,
    /// The number of rounds after which the fight is a draw.
    pub max_rounds: u32,
}

impl Scenario {
    /// The built-in scenario of this name: `standard` or `hard`.
    #[inline] // So that the TOML reader is compiled only for the programs that call it.
    pub fn built_in(name: &str) -> Option<Self> {
        let found = Self::BUILT_IN.iter().find(|built_in| built_in.name == name)?;
        toml::from_str(found.toml).ok()
    }

    fn named_players(&self) -> u32 {
        self.names.len().try_into().unwrap_or(u32::MAX)
    }

    fn given_players(&self) -> Option<u32> {
        self.players.or((!self.names.is_empty()).then(|| self.named_players()))
    }

    pub(crate) fn player_count(&self) -> u32 {
        self.given_players().unwrap_or(UNASKED_PLAYERS)
    }

    fn check_names(&self) -> Result<(), ScenarioError> {
        let named = self.named_players();
        let problem = match self.players {
            _ if f64::from(named) > PLAYERS.most => {
                format!("has {named} names, but at most {} can play", PLAYERS.most)
            }
            Some(players) if named > players => format!("has {named} names, but players is {players}"),
            _ => return Ok(()),
        };
        Err(ScenarioError::new(Key::new("names"), problem))
    }
}

/// The name of a player who gave none.
pub(crate) fn stand_in_name(index: usize) -> Name {
    format!("Player {}", index + 1).parse().expect("a short, plain name")
}

impl Default for Scenario {
    #[inline]
    fn default() -> Self {
        Self::built_in("standard").expect("the standard scenario is built in")
    }
}

impl scenario::Scenario for Scenario {
    type Game = Arena;

    const BUILT_IN: &'static [BuiltIn] = &[
        BuiltIn::new(
            "standard",
            "One to eight players against a boss that grows with their number",
            include_str!("../scenarios/standard.toml"),
        ),
        BuiltIn::new(
            "hard",
            "Three frail players against armoured minions; it takes shields and charges",
            include_str!("../scenarios/hard.toml"),
        ),
    ];

    fn make_game(&self, _: Checked<Self>) -> Result<Arena, ScenarioError> {
        self.check_names()?;
        self.luck.check()?;
        Ok(Arena::new(self))
    }

    fn numbers(&self, numbers: &mut Numbers<'_>) {
        let Self { player, boss, minion, rules, .. } = self;
        let key = |table, field| Key::new(table).field(field);
        // Too many names are refused as that, not as a count that nobody gave.
        let players = self.players.map_or(f64::from(self.player_count()).min(PLAYERS.most), f64::from);
        numbers.add("players", players, PLAYERS);
        numbers.add(key("player", "hp"), player.hp, Limit::HP);
        numbers.add(key("player", "attack"), player.attack, Limit::STAT);
        numbers.add(key("player", "defense"), player.defense, Limit::STAT);
        numbers.add(key("boss", "hp_per_player"), boss.hp_per_player, Limit::HP);
        numbers.add(key("boss", "attack"), boss.attack, Limit::STAT);
        numbers.add(key("boss", "defense"), boss.defense, Limit::STAT);
        numbers.add(key("minion", "hp_share"), minion.hp_share, Limit::MULTIPLIER);
        numbers.add(key("minion", "attack_share"), minion.attack_share, Limit::MULTIPLIER);
        numbers.add(key("minion", "defense"), minion.defense, Limit::STAT);
        numbers.add(key("minion", "max_alive"), minion.max_alive, MINIONS);
        numbers.add(key("rules", "charge"), rules.charge, Limit::MULTIPLIER);
        numbers.add(key("rules", "shield"), rules.shield, SHIELD);
        numbers.add(key("rules", "max_rounds"), rules.max_rounds, Limit::ROUNDS);
        self.luck.numbers(numbers);
    }

    fn question(&self) -> Option<String> {
        let named = self.named_players();
        match self.given_players() {
            None => Some("How many players?".into()),
            Some(players) => (named < players && PLAYERS.allows(players.into()))
                .then(|| format!("Player {} Name:", named + 1)),
        }
    }

    fn answer(&mut self, answer: &str) -> Result<(), ScenarioError> {
        if self.given_players().is_none() {
            let players = answer.trim().parse::<u32>().ok().filter(|&players| PLAYERS.allows(players.into()));
            let refusal = || ScenarioError::new(Key::new("players"), format!("must be {PLAYERS}"));
            self.players = Some(players.ok_or_else(refusal)?);
        } else if self.question().is_some() {
            let index = self.names.len();
            self.names.push(match answer.parse() {
                Ok(name) => name,
                Err(NameError::Empty) => stand_in_name(index),
                Err(cause) => {
                    return Err(ScenarioError::new(Key::new("names").entry(index), cause.to_string()));
                }
            });
        }
        Ok(())
    }
}
