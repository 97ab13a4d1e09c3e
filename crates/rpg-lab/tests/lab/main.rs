//! The lab, tried on toy games.

mod audit;
mod audit_playable;
mod balance;
mod bounds;
mod hints;
mod known_games;
mod length;
mod maze;
mod nim;
mod one_answer;
mod opponent;
mod plain;
mod review;
mod simulate;
mod solve;
mod threads;
mod toys;
