//! What a run offers to players, front ends and the lab.

mod features;
mod forecast;
mod game;
mod help;
mod log;
mod meaning;
mod measures;
mod menu;
mod phrases;
mod playbook;
mod present;
mod rehearsal;
mod standings;
mod study;
mod threats;
mod throws;
mod view;
mod vocabulary;
mod wording;

pub use game::Encounter;
