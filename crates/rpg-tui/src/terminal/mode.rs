//! Raw mode and the alternate screen, with one way back for every exit.

use super::repaint::repaint;
use crossterm::terminal::{self, EnterAlternateScreen, LeaveAlternateScreen};
use crossterm::{cursor, execute, style};
use ratatui_core::buffer::Buffer;
use ratatui_core::layout::Position;
use std::io::{self, Write};
use std::panic;
use std::sync::Once;
use std::sync::atomic::{AtomicBool, Ordering::SeqCst};

static IS_OPEN: AtomicBool = AtomicBool::new(false);

pub(super) struct FullScreen {
    shown: Buffer,
}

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
        let screen = Self { shown: Buffer::default() };
        IS_OPEN.store(true, SeqCst);
        terminal::enable_raw_mode()?;
        execute!(io::stdout(), EnterAlternateScreen)?;
        Ok(screen)
    }

    /// False once a panic has restored the terminal.
    pub(super) fn is_open(&self) -> bool {
        IS_OPEN.load(SeqCst)
    }

    /// Shows nothing once the terminal is restored, or a frame could overwrite a panic's message.
    pub(super) fn show(&mut self, frame: Buffer, cursor: Option<Position>) -> io::Result<()> {
        let bytes = repaint(&self.shown, &frame, cursor)?;
        self.shown = frame;
        // Locked first, so that no restore comes between the check and the write.
        let mut out = io::stdout().lock();
        if self.is_open() { out.write_all(&bytes).and_then(|()| out.flush()) } else { Ok(()) }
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
