//! The campaign, through its public API.

mod reference;
mod support;
