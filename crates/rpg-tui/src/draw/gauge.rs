//! A bar and its figures.

use super::cells;
use super::flow::{Span, Spans};
use super::paint::FAINT;
use anstyle::{AnsiColor, Style};
use rpg_core::front::Gauge;

/// The label, padded to `label_width`, and a bar of `length` cells, each after a space.
pub(super) fn bar(gauge: &Gauge, label_width: usize, length: usize) -> Spans {
    let filled = filled_cells(gauge, length);
    let padding = " ".repeat(label_width.saturating_sub(cells::width(&gauge.label)));
    vec![
        format!(" {}{padding} ", gauge.label).into(),
        Span::styled("█".repeat(filled), bar_style(gauge)),
        Span::styled("░".repeat(length - filled), FAINT),
    ]
}

pub(super) fn figures(gauge: &Gauge) -> String {
    format!("{}/{}", gauge.value, gauge.max)
}

/// Only nothing looks empty, and only the maximum looks full.
fn filled_cells(gauge: &Gauge, bar: usize) -> usize {
    match (gauge.value.hundredths(), gauge.max.hundredths()) {
        (0, _) => 0,
        (value, max) if value >= max || bar < 2 => bar,
        (value, max) => (((value * bar as u64 + max / 2) / max) as usize).clamp(1, bar - 1),
    }
}

fn bar_style(gauge: &Gauge) -> Style {
    match gauge.vital {
        false => AnsiColor::Cyan.on_default(),
        true if gauge.value * 4 <= gauge.max => AnsiColor::Red.on_default(),
        true if gauge.value * 2 <= gauge.max => AnsiColor::Yellow.on_default(),
        true => AnsiColor::Green.on_default(),
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use rpg_core::Amount;

    #[test]
    fn a_label_is_padded_in_cells() {
        let label = |label| bar(&Gauge::vital(label, 1, 1), 4, 5)[0].content.clone();
        assert_eq!([label("HP"), label("体力")], [" HP   ", " 体力 "]);
    }

    #[test]
    fn a_bar_is_empty_or_full_only_at_its_ends() {
        let filled = |value, max| filled_cells(&Gauge::vital("HP", Amount::new(value), Amount::new(max)), 10);
        assert_eq!([0, 1, 500, 999, 1000, 2000].map(|value| filled(value, 1000)), [0, 1, 5, 9, 10, 10]);
        assert_eq!([filled(0, 0), filled(5, 0)], [0, 10]);
    }
}
