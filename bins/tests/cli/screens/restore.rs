//! Every way out leaves the terminal as it was.

use super::terminal::Terminal;
use crate::support::Sandbox;
use rpg_core::front::{Menu, Then, View};
use rpg_tui::{Action, HintJob, Log, Phase, Screen, Stage, StageError};
use rustix::process::Signal;
use std::os::unix::process::ExitStatusExt;
use std::process::Command;

fn journey(sandbox: &Sandbox) -> Terminal {
    let mut terminal = Terminal::open(sandbox, "traveller --tui --state-dir save --rolls 4,9");
    terminal.see("100/100");
    terminal.press("r").see("60/100");
    terminal
}

#[test]
fn ctrl_c_quits_even_while_a_name_is_typed() {
    let sandbox = Sandbox::new();
    let mut terminal = Terminal::open(&sandbox, "arena --tui --players 2 --record game.jsonl");
    terminal.press("quit").see("> quit");
    assert!(terminal.press("\x03").restored().0.success());
    assert!(!sandbox.path("game.jsonl").exists());
}

#[test]
fn a_signal_ends_the_game_and_keeps_the_save() {
    for signal in [Signal::TERM, Signal::INT, Signal::HUP] {
        let sandbox = Sandbox::new();
        let mut terminal = journey(&sandbox);
        terminal.signal(signal);
        assert_eq!(terminal.restored().0.signal(), Some(signal.as_raw()));
        assert_eq!(sandbox.read("save/health").trim(), "60");
    }
}

#[test]
fn a_closed_terminal_ends_the_game() {
    let status = journey(&Sandbox::new()).hang_up();
    assert!(status.success() || status.signal() == Some(Signal::HUP.as_raw()), "{status}");
}

#[test]
fn an_error_is_left_to_read_and_keeps_its_exit_status() {
    let sandbox = Sandbox::new();
    let mut terminal = journey(&sandbox);
    sandbox.write("save/health", "plenty");
    let (status, left) = terminal.press("r").restored();
    assert!(status.code() == Some(1) && left.starts_with("error: ") && left.contains("health"), "{left}");

    let (status, left) = journey(&Sandbox::new()).press("r").restored();
    assert!(status.code() == Some(2) && left.contains("--rolls"), "{left}");
}

#[test]
fn with_no_terminal_nothing_is_touched() {
    let sandbox = Sandbox::new();
    for line in ["traveller --tui --state-dir save --record game.jsonl", "arena replay game.jsonl --tui"] {
        sandbox.run(line).fails(1, &["--tui", "needs a terminal"]);
    }
    assert!(!sandbox.path("save").exists() && !sandbox.path("game.jsonl").exists());
}

struct Broken;

impl Stage for Broken {
    type Move = ();

    fn act(&mut self, action: Action<()>, _: &mut Log) -> Result<Screen<()>, StageError> {
        assert_eq!(action, Action::Open, "the move broke");
        let mut menu = Menu::new("Ready?");
        menu.add("Break", Then::Play(()));
        Ok(Screen::new("broken", View::default(), Phase::Choosing(menu)))
    }

    fn hint(&mut self) -> Option<HintJob> {
        Some(Box::new(|| panic!("the hint broke")))
    }
}

/// No real game panics, so this test starts itself again in a terminal, to play one that does.
#[test]
fn a_panic_on_any_thread_is_left_to_read() {
    const INNER: &str = "PLAY_THE_BROKEN_GAME";
    if std::env::var_os(INNER).is_some() {
        return rpg_tui::run(&mut Broken).unwrap();
    }
    for (key, message) in [("1", "the move broke"), ("h", "the hint broke")] {
        let mut command = Command::new(std::env::current_exe().unwrap());
        command.args(["a_panic_on_any_thread", "--nocapture"]).env(INNER, "1").env("RUST_BACKTRACE", "0");
        let mut terminal = Terminal::spawn(command);
        terminal.see("Ready?");
        let (status, left) = terminal.resize(80, 60).press(key).restored();
        assert!(!status.success() && left.contains(message), "{left}");
    }
}
