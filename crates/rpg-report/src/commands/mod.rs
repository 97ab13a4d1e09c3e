//! One file for each command: its typed result, and the document that the result fills.

pub(crate) mod briefing;
pub(crate) mod check;
pub(crate) mod compare;
pub(crate) mod each_fight;
pub(crate) mod headline;
pub(crate) mod hint;
pub(crate) mod improve;
pub(crate) mod playtests;
pub(crate) mod rank;
pub(crate) mod report;
pub(crate) mod review;
pub(crate) mod simulate;
pub(crate) mod solve;
pub(crate) mod sweep;
pub(crate) mod tune;
