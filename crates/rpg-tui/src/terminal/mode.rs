//! Raw mode and the alternate screen, with one way back for every exit.

use crate::grid::{Grid, Rect};
use crossterm::terminal::{self, EnterAlternateScreen, LeaveAlternateScreen};
use crossterm::{cursor, execute, queue, style};
use std::io::{self, Write};
use std::panic;
use std::sync::Once;
use std::sync::atomic::{AtomicBool, Ordering::SeqCst};

static IS_OPEN: AtomicBool = AtomicBool::new(false);

pub(super) struct FullScreen {
    shown: Grid,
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
        let screen = Self { shown: Grid::default() };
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
    pub(super) fn show(&mut self, frame: Grid, cursor: Option<Rect>) -> io::Result<()> {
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

/// The escape sequences that turn one frame into the next: the rows that differ, or all after a resize.
fn repaint(old: &Grid, new: &Grid, cursor: Option<Rect>) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    for (y, row) in
        new.rows.iter().enumerate().filter(|&(y, row)| old.area != new.area || old.rows[y] != *row)
    {
        let mut x = 0;
        // Each run is placed anew, also after a wide character, in case the terminal gives that another width.
        for run in row.chunk_by(|a, b| a.style == b.style && (b.symbol.is_empty() || !a.symbol.is_empty())) {
            let (style, text) =
                (run[0].style, run.iter().map(|cell| cell.symbol.as_str()).collect::<String>());
            queue!(bytes, cursor::MoveTo(x, y as u16))?;
            write!(bytes, "{style}{text}{style:#}")?;
            x += run.len() as u16;
        }
    }
    match cursor {
        Some(Rect { x, y, .. }) => queue!(bytes, cursor::MoveTo(x, y), cursor::Show)?,
        None => queue!(bytes, cursor::Hide)?,
    }
    Ok(bytes)
}
