//! The lists that a spreadsheet can supply.

use rpg_core::scenario::ColumnType::{Keyword, List, Number, Percentages, Text};
use rpg_core::scenario::{Column, ListKind, Sheet};

const ROSTER: &[Column] = &[
    Column::required("name", Text),
    Column::required("hp", Number).positive(),
    Column::required("attack", Number),
    Column::required("defense", Number),
    Column::optional("magic", Number),
    Column::optional("xp_reward", Number),
    Column::optional("role", Keyword),
    Column::optional("abilities", List).with_names_from("abilities", "name"),
    Column::optional("resistances", Percentages).with_names_from("abilities", "damage_type"),
];

const LEVELS: &[Column] = &[
    Column::required("level", Number).positive(),
    Column::required("min_xp", Number),
    Column::optional("hp", Number),
    Column::required("attack", Number),
    Column::required("defense", Number),
    Column::optional("magic", Number),
];

/// The columns of `party`, `enemies` and `levels`, for reading those lists from a spreadsheet.
pub const SHEETS: &[Sheet] = &[
    Sheet::new("party", ListKind::Party, ROSTER),
    Sheet::new("enemies", ListKind::Roster, ROSTER),
    Sheet::new("levels", ListKind::Levels, LEVELS),
];
