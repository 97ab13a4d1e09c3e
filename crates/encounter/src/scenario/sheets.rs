//! The lists that a spreadsheet can supply, and what a percentage in one of their cells means.

use rpg_core::scenario::ColumnType::{self, Formula, List, Text, WholeFormula};
use rpg_core::scenario::{Column, ListKind, PercentScale, Sheet};

const FIGHTER: &[Column] = &[
    Column::required("name", Text),
    Column::required("hp", WholeFormula).positive(),
    Column::optional("abilities", List).with_names_from("abilities", "name").limiting("tactics", "use"),
    Column::optional("statuses", List).with_names_from("statuses", "name"),
    Column::optional("about", Text),
    Column::optional("from", Text).with_names_from("templates", "name"),
];
const DECLARED: &[(&str, ColumnType)] =
    &[("pools", WholeFormula), ("stats", WholeFormula), ("values", Formula)];

/// The columns of `party` and `enemies`, for reading those lists from a spreadsheet.
pub const SHEETS: &[Sheet] = &[
    Sheet::new("party", ListKind::Party, FIGHTER).with_declared(DECLARED, percent_scale),
    Sheet::new("enemies", ListKind::Roster, FIGHTER).with_declared(DECLARED, percent_scale),
];

/// What the formulas that use a name agree on: `chance(hit)` takes a fraction, and `skill / 100` or `d100 <= skill`
/// counts in hundreds.
fn percent_scale(name: &str, texts: &[&str]) -> Option<PercentScale> {
    let lines = texts.iter().filter(|text| text.contains(name)).flat_map(|text| text.lines());
    let unquoted: Vec<String> = lines.map(|line| line.split('"').step_by(2).collect()).collect();
    let code = unquoted.iter().flat_map(|line| line.split('#').take(1));
    let formulas = code.flat_map(|code| code.split(SEPARATORS));
    let mut scales = formulas.flat_map(|formula| scales_in(formula, name));
    let first = scales.next()?;
    scales.all(|scale| scale == first).then_some(first)
}

/// What stands on the two sides of one of these has no scale in common.
const SEPARATORS: [char; 7] = [';', '{', '}', '&', '|', '?', ':'];

/// What stands directly within one pair of brackets, or outside all of them.
#[derive(Default)]
struct Group {
    /// The name is here, or in an inner group that did not settle its scale.
    has_name: bool,
    has_hundred: bool,
    /// It divides, or has a number other than 1, so its result may be on another scale than the name.
    rescales: bool,
    is_chance: bool,
}

/// For each use of the name, the scale that the nearest brackets around it show.
fn scales_in(formula: &str, name: &str) -> Vec<PercentScale> {
    let is_in_word = |character: char| character.is_alphanumeric() || "_.".contains(character);
    let (mut scales, mut open) = (Vec::new(), vec![Group::default()]);
    for piece in format!("{formula})").split_inclusive(|character| !is_in_word(character)) {
        let Some(group) = open.last_mut() else { break };
        let word = piece.trim_end_matches(|character| !is_in_word(character));
        group.has_name |= word.rsplit('.').next() == Some(name);
        group.has_hundred |= matches!(word, "100" | "d100" | "1d100" | "0.01");
        group.rescales |= piece.ends_with('/') || word.parse::<f64>().is_ok_and(|number| number != 1.0);
        if piece.ends_with('(') {
            open.push(Group { is_chance: word == "chance", ..Group::default() });
        } else if let Some(closed) = open.pop_if(|_| piece.ends_with(')')).filter(|closed| closed.has_name) {
            match open.last_mut() {
                _ if closed.has_hundred => scales.push(PercentScale::Hundred),
                _ if closed.rescales => {}
                _ if closed.is_chance => scales.push(PercentScale::Fraction),
                Some(outer) => outer.has_name = true,
                None => {}
            }
        }
    }
    scales
}

#[cfg(test)]
mod tests {
    use super::PercentScale::{Fraction, Hundred};

    #[test]
    fn the_formulas_that_use_a_name_show_its_scale() {
        for (script, scale) in [
            ("if chance(x) { again }", Some(Fraction)),
            ("if !chance(hit * (1 - b.x)) { say \"x 100\" }", Some(Fraction)),
            ("if chance(a.x / 100) { again }", Some(Hundred)),
            ("if d100 <= a.x && chance(0.5) { again }", Some(Hundred)),
            ("b.hp -= damage * (100 - b.x) / 100", Some(Hundred)),
            ("let spread = floor(max(0, dealt) * x / 100)", Some(Hundred)),
            ("if chance(x / 20) { again }", None),
            ("if chance(0.1 * x) { again }", None),
            ("b.hp -= damage * b.x # up to 100", None),
            ("if chance(x) { b.hp -= x / 100 }", None),
            ("if chance(max_x / 100) { again }", None),
        ] {
            assert_eq!(super::percent_scale("x", &[script]), scale, "{script}");
        }
    }
}
