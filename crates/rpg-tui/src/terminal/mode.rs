//! Raw mode and the alternate screen, with one way back for every exit.

use crossterm::terminal::{self, EnterAlternateScreen, LeaveAlternateScreen};
use crossterm::{cursor, execute, style};
use ratatui::backend::CrosstermBackend;
use ratatui::{Frame, Terminal};
use std::io::{self, Stdout, Write};
use std::panic;
use std::sync::Once;
use std::sync::atomic::{AtomicBool, Ordering::SeqCst};

static IS_OPEN: AtomicBool = AtomicBool::new(false);

pub(super) struct FullScreen(Terminal<CrosstermBackend<Output>>);

impl FullScreen {
    pub(super) fn enter() -> io::Result<Self> {
        static HOOK: Once = Once::new();
        HOOK.call_once(|| {
            let report = panic::take_hook();
            panic::set_hook(Box::new(move |panic| {
                restore();
                report(panic);
            }));
        });
        // The stage decides on colour. Left to honour NO_COLOR, crossterm would also drop bold and reverse.
        style::force_color_output(true);
        let screen = Self(Terminal::new(CrosstermBackend::new(Output(io::stdout())))?);
        IS_OPEN.store(true, SeqCst);
        terminal::enable_raw_mode()?;
        execute!(io::stdout(), EnterAlternateScreen, terminal::Clear(terminal::ClearType::All))?;
        Ok(screen)
    }

    /// False once a panic has restored the terminal.
    pub(super) fn is_open(&self) -> bool {
        IS_OPEN.load(SeqCst)
    }

    pub(super) fn draw(&mut self, paint: impl FnOnce(&mut Frame<'_>)) -> io::Result<()> {
        self.0.draw(paint).map(drop)
    }
}

impl Drop for FullScreen {
    fn drop(&mut self) {
        restore();
    }
}

fn restore() {
    if IS_OPEN.swap(false, SeqCst) {
        // Each step is tried whatever became of the other. A terminal that refuses them is gone.
        let _ = execute!(io::stdout(), style::ResetColor, LeaveAlternateScreen, cursor::Show);
        let _ = terminal::disable_raw_mode();
    }
}

/// Falls silent once the terminal is restored. Otherwise a frame could overwrite a panic's message, and
/// ratatui's own clean-up would panic on a terminal that has closed.
struct Output(Stdout);

impl Write for Output {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        // Locked first, so that no restore comes between the check and the write.
        let mut out = self.0.lock();
        if IS_OPEN.load(SeqCst) { out.write(bytes) } else { Ok(bytes.len()) }
    }

    fn flush(&mut self) -> io::Result<()> {
        if IS_OPEN.load(SeqCst) { self.0.flush() } else { Ok(()) }
    }
}
