//! The three commands and the examples, as users meet them.

mod command_line;
mod docs;
mod prompts;
mod records;
mod saves;
mod screens;
mod support;
mod transcripts;
