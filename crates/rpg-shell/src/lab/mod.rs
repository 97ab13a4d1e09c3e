//! The seam where the lab's commands join the shell.
use crate::console::Console;
use rpg_core::{Game, front::*};
#[derive(clap::Subcommand)]
pub(crate) enum Command {
    Solve,
}
pub(crate) fn run<S>(_: &Command, _: &S, _: Option<u64>, _: bool, _: &mut Console) -> anyhow::Result<()> {
    anyhow::bail!("the lab is not joined to the shell")
}
#[derive(serde::Serialize)]
pub(crate) struct Hint {}
impl Hint {
    pub(crate) fn text(&self) -> Text {
        Text::default()
    }
}
pub(crate) fn hint<G: Present + Study>(_: &G, _: &G::State) -> Hint {
    Hint {}
}
pub(crate) struct Turn<G: Game> {
    pub(crate) number: usize,
    pub(crate) round: u32,
    pub(crate) before: G::State,
    pub(crate) choice: G::Move,
    pub(crate) after: G::State,
}
pub(crate) struct Stretch<G: Game> {
    pub(crate) game: std::sync::Arc<G>,
    pub(crate) turns: Vec<Turn<G>>,
}
pub(crate) fn review<G: Present + Study>(_: &[Stretch<G>], _: &mut Console) -> anyhow::Result<()> {
    anyhow::bail!("the lab is not joined to the shell")
}
