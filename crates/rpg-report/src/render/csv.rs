//! A chart's points as CSV.

use crate::grid::{Grid, Tick};
use rpg_lab::Odds;

pub(crate) fn points(grid: &Grid) -> csv::Result<String> {
    let mut sheet = csv::Writer::from_writer(Vec::new());
    let name = &grid.metric.name;
    let figures = [name, &format!("{name}_low"), &format!("{name}_high"), "exact", "policy"];
    sheet.write_record(grid.names().chain(figures).map(inert))?;
    for (values, Odds { metric: mean, policy, .. }) in grid.cells() {
        let values = values.into_iter().map(|tick| match tick {
            Tick::Number(number) => number.to_string(),
            Tick::Choice(choice) => inert(choice),
        });
        let figures = [mean.known(), Some(mean.low()), Some(mean.high())]
            .map(|it| it.map(|it| it.to_string()).unwrap_or_default());
        sheet
            .write_record(values.chain(figures).chain([mean.is_exact().to_string(), inert(policy.name())]))?;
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
