//! From a checked program to a [`Rulebook`](crate::rulebook::Rulebook) that is quick to play and has few states.
//!
//! `usage` finds who and what can come into play. `kinds` lays out a state that holds only that, and `link` puts the
//! rulebook together. `liveness` drops the rolls that nothing reads. `specialise` then gives each kind of fighter its
//! own copy of the code, through `fold`, `bands` and `joint`, none of which changes a roll or an event.

mod bands;
mod fold;
mod joint;
mod kinds;
mod link;
mod liveness;
mod specialise;
mod usage;

pub(crate) use link::{Passes, optimise};
pub(crate) use usage::Usage;
