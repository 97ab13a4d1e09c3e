//! The lists that a spreadsheet can supply.

use rpg_core::scenario::{Cell, Column, Sheet};

const NAME: &[&str] = &[
    "character",
    "member",
    "hero",
    "enemy",
    "monster",
    "character name",
    "member name",
    "hero name",
    "enemy name",
    "monster name",
];
const ATTACK: &[&str] = &["atk", "att", "attack power"];
const DEFENSE: &[&str] = &["def", "defence"];
const MAGIC: &[&str] = &["mag", "magic power"];

const ROSTER: &[Column] = &[
    Column::required("name", Cell::Text, NAME),
    Column::required("hp", Cell::Number, &["health", "hit points", "health points", "max hp", "life"]),
    Column::required("attack", Cell::Number, ATTACK),
    Column::required("defense", Cell::Number, DEFENSE),
    Column::optional("magic", Cell::Number, MAGIC),
    Column::optional("xp_reward", Cell::Number, &["xp", "exp", "experience", "reward", "exp reward"]),
    Column::optional("role", Cell::Keyword, &[]),
    Column::optional("abilities", Cell::List, &["ability"]),
];

const LEVELS: &[Column] = &[
    Column::required("level", Cell::Number, &["lvl", "lv"]),
    Column::required("min_xp", Cell::Number, &["xp", "exp", "experience", "minimum xp", "xp needed"]),
    Column::required("attack", Cell::Number, ATTACK),
    Column::required("defense", Cell::Number, DEFENSE),
    Column::optional("magic", Cell::Number, MAGIC),
];

/// The columns of `party`, `enemies` and `levels`, for reading those lists from CSV.
pub const SHEETS: &[Sheet] =
    &[Sheet::new("party", ROSTER), Sheet::new("enemies", ROSTER), Sheet::new("levels", LEVELS)];
