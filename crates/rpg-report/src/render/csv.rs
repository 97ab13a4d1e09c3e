//! A chart's points as CSV.

use crate::grid::Grid;
use rpg_lab::Odds;

pub(crate) fn points(grid: &Grid) -> csv::Result<String> {
    let mut sheet = csv::Writer::from_writer(Vec::new());
    sheet.write_record(grid.names().chain(["win", "win_low", "win_high", "exact", "policy"]).map(inert))?;
    for (values, Odds { win, policy, .. }) in grid.cells() {
        let numbers = values.into_iter().map(Some).chain([win.known(), Some(win.low()), Some(win.high())]);
        let words = [win.is_exact().to_string(), inert(policy.name())];
        sheet.write_record(
            numbers.map(|number| number.map_or_else(String::new, |it| it.to_string())).chain(words),
        )?;
    }
    sheet.flush()?;
    Ok(String::from_utf8_lossy(sheet.get_ref()).into_owned())
}

/// Keeps a spreadsheet from reading words as a formula, also one that splits cells at semicolons.
fn inert(words: &str) -> String {
    let defuse = |part: &str| {
        let is_formula = part.trim_start_matches([' ', '"']).starts_with(['=', '+', '-', '@', '\t', '\r']);
        format!("{}{part}", if is_formula { "'" } else { "" })
    };
    words.split(';').map(defuse).collect::<Vec<_>>().join(";")
}

#[cfg(test)]
mod tests {
    use super::inert;

    #[test]
    fn no_cell_starts_a_formula() {
        assert_eq!(["=1+1", "@a", "a;-2", "a.b-c"].map(inert), ["'=1+1", "'@a", "a;'-2", "a.b-c"]);
    }
}
