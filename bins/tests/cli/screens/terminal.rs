//! A program in a pseudo-terminal of 80x24, read one whole frame at a time.

use crate::support::Sandbox;
use pty_process::Size;
use pty_process::blocking::Pty;
use rustix::event::{PollFd, PollFlags, Timespec, poll};
use rustix::process::{Pid, Signal, kill_process};
use rustix::termios::{LocalModes, tcgetattr};
use std::io::{BufReader, Read, Write};
use std::process::{Child, Command, ExitStatus};
use std::thread;
use std::time::Duration;

/// Only a failing test waits this many seconds.
const PATIENCE: u8 = 120;

pub(super) const UP: &str = "\x1b[A";
pub(super) const DOWN: &str = "\x1b[B";
pub(super) const RIGHT: &str = "\x1b[C";
pub(super) const LEFT: &str = "\x1b[D";
pub(super) const END: &str = "\x1b[F";

pub(super) struct Terminal {
    pty: BufReader<Pty>,
    parser: vt100::Parser,
    program: Program,
}

/// Does not outlive a failed test.
struct Program(Child);

impl Drop for Program {
    fn drop(&mut self) {
        let _ = self.0.kill().and_then(|()| self.0.wait());
    }
}

impl Program {
    fn status(&mut self) -> ExitStatus {
        let ended = (0..u32::from(PATIENCE) * 100).find_map(|_| {
            thread::sleep(Duration::from_millis(10));
            self.0.try_wait().expect("a status")
        });
        ended.expect("the program ends")
    }
}

impl Terminal {
    pub(super) fn open(sandbox: &Sandbox, line: &str) -> Self {
        Self::spawn(sandbox.command(line))
    }

    pub(super) fn spawn(mut command: Command) -> Self {
        let (pty, seat) = pty_process::blocking::open().expect("a pseudo-terminal");
        pty.resize(Size::new(24, 80)).expect("a size");
        command.env("TERM", "xterm-256color");
        let child = pty_process::blocking::Command::from(command).spawn(seat).expect("the program starts");
        Self { pty: BufReader::new(pty), parser: vt100::Parser::default(), program: Program(child) }
    }

    pub(super) fn press(&mut self, keys: &str) -> &mut Self {
        self.pty.get_mut().write_all(keys.as_bytes()).expect("the program is listening");
        self
    }

    pub(super) fn resize(&mut self, columns: u16, rows: u16) -> &mut Self {
        let side = |cells: u16| cells.try_into().expect("at least one cell");
        self.parser.set_size(side(rows), side(columns));
        self.pty.get_ref().resize(Size::new(rows, columns)).expect("a size");
        self
    }

    pub(super) fn signal(&self, signal: Signal) {
        kill_process(Pid::from_child(&self.program.0), signal).expect("the program is running");
    }

    /// The next frame that holds this phrase.
    #[track_caller]
    pub(super) fn see(&mut self, phrase: &str) -> String {
        let mut written = Vec::new();
        while let Some(byte) = self.read() {
            written.push(byte);
            // A frame ends by showing or hiding the cursor.
            if (written.ends_with(b"\x1b[?25l") || written.ends_with(b"\x1b[?25h"))
                && self.text().contains(phrase)
            {
                return self.text();
            }
        }
        panic!("{phrase:?} never showed:\n{}", self.text());
    }

    pub(super) fn cells(&self) -> impl Iterator<Item = &vt100::Cell> {
        (0..24).flat_map(move |row| (0..80).filter_map(move |column| self.parser.screen().cell(row, column)))
    }

    /// Waits for the program to end, asserts that the terminal is as it was found, and gives what is left on it.
    #[track_caller]
    pub(super) fn restored(&mut self) -> (ExitStatus, String) {
        while self.read().is_some() {}
        let status = self.program.status();
        let modes = tcgetattr(self.pty.get_ref()).expect("the terminal's modes").local_modes;
        assert!(
            modes.contains(LocalModes::ECHO | LocalModes::ICANON | LocalModes::ISIG),
            "still in raw mode"
        );
        let screen = self.parser.screen();
        assert!(!screen.alternate_screen() && !screen.hide_cursor(), "still on the full screen");
        (status, screen.contents())
    }

    /// Quits, and gives what is left on the terminal.
    #[track_caller]
    pub(super) fn quit(&mut self) -> String {
        let (status, left) = self.press("q").restored();
        assert!(status.success(), "{left}");
        left
    }

    pub(super) fn hang_up(mut self) -> ExitStatus {
        drop(self.pty);
        self.program.status()
    }

    fn text(&self) -> String {
        let screen = self.parser.screen();
        screen.rows(0, screen.size().1.get()).map(|row| row.trim_end().to_owned() + "\n").collect()
    }

    fn read(&mut self) -> Option<u8> {
        if self.pty.buffer().is_empty() {
            let timeout = Timespec { tv_sec: PATIENCE.into(), tv_nsec: 0 };
            let ready = poll(&mut [PollFd::new(self.pty.get_ref(), PollFlags::IN)], Some(&timeout));
            assert_ne!(ready, Ok(0), "the program has stopped at:\n{}", self.text());
        }
        let mut byte = [0];
        self.pty.read_exact(&mut byte).ok()?;
        self.parser.process(&byte);
        Some(byte[0])
    }
}
