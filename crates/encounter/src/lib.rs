//! Turn-based battles whose stats, formulas and tactics are data.
//!
//! A [`Scenario`] is read from TOML, checked whole, and compiled into an [`Encounter`], which is a
//! [`Game`](rpg_core::Game). Play then never fails and looks up no name.
//!
//! ```
//! use rpg_core::scenario::Scenario as _;
//!
//! let duel: encounter::Scenario = toml::from_str(
//!     r#"
//!     abilities = [{ name = "Swing", target = "foe", do = "if d6 >= 4 { b.hp -= 1 }" }]
//!     party = [{ name = "Ada", hp = 1, abilities = ["Swing"] }]
//!     enemies = [{ name = "Rat", hp = 1, abilities = ["Swing"] }]
//!     "#,
//! )?;
//! let solution = rpg_lab::solve(&duel.build()?, &Default::default(), |_| {})?;
//! assert!((solution.win.value() - 2.0 / 3.0).abs() < 1e-9);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

// In the order that data flows. Each module imports only those above it.
mod arithmetic;

mod event;

mod syntax;

mod scenario;

mod code;

mod check;

mod rulebook;

mod optimise;

mod rules;

mod front;

mod load;

pub use event::{Cause, Event, Move, Side, Who};
pub use front::Encounter;
pub use rules::State;
pub use scenario::{SHEETS, Scenario};
