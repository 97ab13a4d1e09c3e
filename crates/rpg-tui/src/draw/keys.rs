//! The bottom row, which lists the keys that work now.

use super::cells;
use super::paint::{BOLD, PLAIN, put};
use crate::Phase;
use crate::controls::{Controls, Overlay};
use crate::grid::{Grid, Rect};

const GAP: &str = "  ";

/// A key and what it does.
struct Binding(&'static str, &'static str);

pub(super) fn draw<M>(controls: &Controls<M>, mut area: Rect, grid: &mut Grid) {
    let mut bindings = bindings(controls);
    let width = |Binding(key, effect): &Binding| cells::width(key) + 1 + effect.len() + GAP.len();
    // The last one is the way out, which always stays.
    while bindings.len() > 1
        && bindings.iter().map(width).sum::<usize>() > usize::from(area.width) + GAP.len()
    {
        bindings.remove(bindings.len() - 2);
    }
    for (index, Binding(key, effect)) in bindings.into_iter().enumerate() {
        area = put(grid, area, if index == 0 { "" } else { GAP }, PLAIN);
        area = put(grid, area, key, BOLD);
        area = put(grid, area, &format!(" {effect}"), PLAIN);
    }
}

/// The most needed come first, and the way out last.
fn bindings<M>(controls: &Controls<M>) -> Vec<Binding> {
    match controls.overlay {
        Some(Overlay::Help(_)) => return vec![Binding("↑↓ PgUp PgDn", "scroll"), Binding("Esc", "back")],
        Some(Overlay::MoveName) => return vec![Binding("Enter", "play"), Binding("Esc", "back")],
        None => {}
    }
    let phase = &controls.screen.phase;
    let is_taken = |letter| match phase {
        Phase::Asking(_) => true,
        Phase::Choosing(menu) => controls.picker.claims(menu, letter),
        _ => false,
    };
    let pause = Binding("Space", if controls.pace.paused { "play" } else { "pause" });
    let mut bindings = match phase {
        Phase::Asking(_) => vec![Binding("Enter", "answer"), Binding("Esc", "clear")],
        Phase::Choosing(_) => vec![Binding("↑↓ Enter", "pick")],
        Phase::Watching => vec![pause, Binding("→", "step"), Binding("+ -", "speed")],
        Phase::Replaying { .. } => {
            vec![Binding("← →", "step"), pause, Binding("Home End", "jump"), Binding("+ -", "speed")]
        }
        _ => Vec::new(),
    };
    if controls.picker.can_go_back() {
        bindings.push(Binding("←", "back"));
    }
    if controls.has_hints && matches!(phase, Phase::Choosing(_)) {
        let effect = if controls.hint.is_shown { "log" } else { "hint" };
        bindings.push(Binding(if is_taken('h') { "?" } else { "h" }, effect));
    }
    if controls.screen.can_undo && !matches!(phase, Phase::Asking(_)) {
        bindings.push(Binding(if is_taken('u') { "Ctrl-U" } else { "u" }, "undo"));
    }
    if controls.screen.has_help {
        bindings.push(Binding(if is_taken('i') { "F1" } else { "i" }, "help"));
    }
    bindings.push(Binding("PgUp PgDn", "scroll"));
    bindings.push(Binding(if is_taken('q') { "Ctrl-C" } else { "q" }, "quit"));
    bindings
}
