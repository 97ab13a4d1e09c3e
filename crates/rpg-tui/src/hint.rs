//! Keeps hints to one at a time, and to the position that they were asked about.

use rpg_core::front::Text;

#[derive(Debug, Default)]
pub(crate) struct Hint {
    pub(crate) is_shown: bool,
    /// The hint for the present position, once it is known.
    pub(crate) text: Option<Text>,
    worker: Worker,
}

#[derive(Debug, Default, PartialEq, Eq)]
enum Worker {
    #[default]
    Idle,
    Busy,
    /// Busy with a position that the game has left.
    Stale,
}

impl Hint {
    /// Whether a job should start now. If so, its result must come to [`finish`](Self::finish).
    pub(crate) fn claim_work(&mut self) -> bool {
        let is_due = self.is_shown && self.text.is_none() && self.worker == Worker::Idle;
        if is_due {
            self.worker = Worker::Busy;
        }
        is_due
    }

    pub(crate) fn finish(&mut self, text: Text) {
        if std::mem::take(&mut self.worker) == Worker::Busy {
            self.text = Some(text);
        }
    }

    /// The position has changed.
    pub(crate) fn forget(&mut self) {
        (self.is_shown, self.text) = (false, None);
        if self.worker == Worker::Busy {
            self.worker = Worker::Stale;
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_late_hint_is_dropped_and_the_next_waits_for_it() {
        let mut hint = Hint { is_shown: true, ..Hint::default() };
        assert!(hint.claim_work());
        assert!(!hint.claim_work());
        hint.forget();
        hint.is_shown = true;
        assert!(!hint.claim_work());
        hint.finish(Text::default());
        assert_eq!(hint.text, None);
        assert!(hint.claim_work());
        hint.finish(Text::default());
        assert!(hint.text.is_some() && !hint.claim_work());
    }
}
