//! Reaches the numbers inside dice and modifiers, as in `die.count` or `attack.amount`.

use rpg_core::Modifier;
use rpg_core::scenario::PlainDice;

/// The names of the numbers inside this text.
pub(crate) fn parts(text: &str) -> &'static [&'static str] {
    if PlainDice::parse(text).is_some() {
        &["count", "bonus"]
    } else if text.parse::<Modifier>().is_ok() {
        &["amount"]
    } else {
        &[]
    }
}

/// The text with one of its [`parts`] changed. Whoever reads the text judges the result.
pub(crate) fn with_part(text: &str, part: &str, number: f64) -> String {
    if let Some(dice) = PlainDice::parse(text) {
        let (count, bonus) =
            if part == "count" { (number, dice.bonus.into()) } else { (dice.count.into(), number) };
        let bonus = if bonus == 0.0 { String::new() } else { format!("{bonus:+}") };
        return format!("{count}d{}{bonus}", dice.sides);
    }
    match text.parse() {
        Ok(Modifier::Percent(_)) => format!("{number:+}%"),
        Ok(Modifier::Times(_)) => format!("x{number}"),
        _ => format!("{number:+}"),
    }
}
