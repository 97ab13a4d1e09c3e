//! One queue for keys and finished hints.
//!
//! Keys are read on a thread of their own, because a read can block, say on half an escape sequence. The main
//! thread must stay free to notice a signal or a closed terminal.

use crate::HintJob;
use crossterm::event::{self, Event};
use rpg_core::front::Text;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::SeqCst};
use std::sync::mpsc::{self, Receiver, Sender};
use std::time::Duration;
use std::{io, thread};

/// On Unix crossterm spins through the last millisecond of each wait, so waits are long, and a signal ends them.
const READ_TIMEOUT: Duration = Duration::from_millis(if cfg!(unix) { 10_000 } else { 100 });
const STOP_TIMEOUT: Duration = Duration::from_millis(200);

pub(super) enum Message {
    Event(io::Result<Event>),
    Hint(Text),
}

pub(super) struct Inbox {
    sender: Sender<Message>,
    receiver: Receiver<Message>,
    stop: Arc<AtomicBool>,
    /// Disconnects when the reader has stopped.
    reader_alive: Receiver<()>,
}

impl Inbox {
    pub(super) fn open() -> io::Result<Self> {
        let ((sender, receiver), (alive, reader_alive)) = (mpsc::channel(), mpsc::channel());
        let inbox = Self { sender, receiver, stop: Arc::default(), reader_alive };
        let (sender, stop) = (inbox.sender.clone(), Arc::clone(&inbox.stop));
        // The first poll starts the watch for resizes, which must come before the first frame is measured.
        event::poll(Duration::ZERO)?;
        thread::Builder::new().name("keys".into()).spawn(move || {
            let _alive = alive;
            if let Err(error) = forward_events(&sender, &stop) {
                let _ = sender.send(Message::Event(Err(error)));
            }
        })?;
        Ok(inbox)
    }

    pub(super) fn wait(&self, timeout: Duration) -> Option<Message> {
        self.receiver.recv_timeout(timeout).ok()
    }

    /// Nothing waits for the job: a player who leaves does so at once.
    pub(super) fn work_out(&self, job: HintJob) -> io::Result<()> {
        let sender = self.sender.clone();
        thread::Builder::new()
            .name("hint".into())
            .spawn(move || sender.send(Message::Hint(job())).is_ok())
            .map(drop)
    }
}

impl Drop for Inbox {
    /// Waits for the reader, which would take the next program's keys. One that is stuck is left behind.
    fn drop(&mut self) {
        self.stop.store(true, SeqCst);
        #[cfg(unix)]
        let _ = signal_hook::low_level::raise(signal_hook::consts::SIGWINCH);
        let _ = self.reader_alive.recv_timeout(STOP_TIMEOUT);
    }
}

fn forward_events(sender: &Sender<Message>, stop: &AtomicBool) -> io::Result<()> {
    while !stop.load(SeqCst) {
        if event::poll(READ_TIMEOUT)? && sender.send(Message::Event(Ok(event::read()?))).is_err() {
            break;
        }
    }
    Ok(())
}
