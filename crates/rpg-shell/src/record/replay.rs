//! Plays a record through a session again, and verifies each turn.

use super::format::{Beginning, MoveLine, Mover, fingerprint};
use super::reader::{Line, Reader};
use super::recorder::{Recorder, lock};
use crate::lab::{Stretch, Turn};
use crate::play::{Entry, Played, Session, Telling, Undone};
use crate::{App, Move, Playable};
use anyhow::{Context, bail, ensure};
use std::fs::File;
use std::path::Path;

/// What the next line of a record does.
pub(crate) enum Upcoming<M> {
    Move(M, Mover),
    Undo,
    Edit,
}

pub(crate) struct Replay<'a, S: Playable> {
    reader: Reader,
    session: Session<'a, S>,
    next: Option<Line<S>>,
    banner: Option<Entry>,
    recorded_verbose: bool,
    has_store: bool,
}

impl<'a, S: Playable> Replay<'a, S> {
    /// Opens a record at its start. It is told as verbosely as it was played, or as `telling` asks.
    pub(crate) fn open(app: &'a App<S>, path: &Path, telling: Telling) -> anyhow::Result<Self> {
        let file = File::open(path).with_context(|| format!("cannot open the record {}", path.display()))?;
        Self::new(app, Reader::new(file, path, app.name), telling)
    }

    /// Opens a record for [`into_session`](Self::into_session), which goes on in it or in a copy.
    pub(crate) fn open_to_resume(
        app: &'a App<S>,
        path: &Path,
        telling: Telling,
        in_a_copy: bool,
    ) -> anyhow::Result<Self> {
        if in_a_copy {
            return Self::open(app, path, telling);
        }
        let file = File::options().read(true).write(true).open(path);
        let file = file.with_context(|| format!("cannot open the record {} to add to it", path.display()))?;
        ensure!(file.metadata()?.is_file(), "cannot add to {}: it is not a plain file", path.display());
        lock(&file, path)?;
        Self::new(app, Reader::new(file, path, app.name), telling)
    }

    fn new(app: &'a App<S>, mut reader: Reader, telling: Telling) -> anyhow::Result<Self> {
        let start = match reader.next::<S>()? {
            Some(Line::Start(start)) => start,
            Some(_) => bail!("{}: a record begins with a `start` line", reader.place()),
            None => bail!("{} holds no record", reader.path.display()),
        };
        let (beginning, recorded_verbose, by_hand) = (start.beginning, start.verbose, start.by_hand);
        let telling = Telling { verbose: telling.verbose || recorded_verbose, ..telling };
        let mut save = start.into_save();
        let banner = Entry::luck(app, &mut save.scenario, save.seed);
        let has_store = app.store.is_some();
        let mut session = if has_store && beginning != Beginning::New {
            Session::resume(app, save, telling).with_context(|| reader.place())?
        } else {
            let session = Session::start(app, save.scenario.clone(), save.seed, telling)
                .with_context(|| reader.place())?;
            ensure!(
                session.is_at(&save)?,
                "{}: the starting state disagrees with the scenario and seed",
                reader.place()
            );
            session
        };
        session.by_hand = by_hand;
        Ok(Self { reader, session, next: None, banner, recorded_verbose, has_store })
    }

    pub(crate) fn session(&self) -> &Session<'a, S> {
        &self.session
    }

    #[cfg(feature = "tui")]
    pub(crate) fn take_last_events(&mut self) -> Vec<crate::Event<S>> {
        self.session.take_last_events()
    }

    pub(crate) fn take_told(&mut self) -> Vec<Entry> {
        self.banner.take().into_iter().chain(self.session.take_told()).collect()
    }

    /// Reads the next line, for [`step`](Self::step) to play. `None` is the end of the record.
    pub(crate) fn peek(&mut self) -> anyhow::Result<Option<Upcoming<Move<S>>>> {
        if self.next.is_none() {
            self.next = self.reader.next()?;
        }
        if self.next.is_some() && self.session.ending().is_none() {
            self.session.open_round();
        }
        Ok(self.next.as_ref().map(|line| match line {
            Line::Move(line) => Upcoming::Move(line.choice.clone(), line.by),
            Line::Undo(_) => Upcoming::Undo,
            Line::Start(_) => Upcoming::Edit,
        }))
    }

    pub(crate) fn step(&mut self) -> anyhow::Result<()> {
        let turn = self.session.turns() + 1;
        let done = match self.next.take() {
            None => Ok(()),
            Some(Line::Move(line)) => self.verify(&line).with_context(|| format!("turn {turn} disagrees")),
            Some(Line::Undo(line)) => match self.session.undo()? {
                Undone::Done if self.session.turns() == line.to_turn => Ok(()),
                _ => {
                    Err(anyhow::anyhow!("no undo leads from turn {} back to turn {}", turn - 1, line.to_turn))
                }
            },
            Some(Line::Start(start)) if self.has_store && start.beginning == Beginning::Edited => {
                self.session.take_edit(start.into_save())
            }
            Some(Line::Start(_)) => Err(anyhow::anyhow!("a second game starts here, but a record holds one")),
        };
        done.with_context(|| self.reader.place())
    }

    fn verify(&mut self, line: &MoveLine<Move<S>>) -> anyhow::Result<()> {
        ensure!(line.turn == self.session.turns() + 1, "the record has turn {} in its place", line.turn);
        self.session
            .give_dice(line.dice.get(..line.given).context("`given` counts more dice than there are")?);
        // A replay has no `--rolls` to blame, so the session's own message for a face that does not fit is dropped.
        let played = self.session.play(&line.choice, line.by);
        match played.map_err(|_| anyhow::anyhow!("the dice {:?} do not fit the move", line.dice))? {
            Played::Refused(refusal) => bail!("the rules refuse the move: {refusal}"),
            Played::TooLate => bail!("the game is already over"),
            Played::Done(throw) => {
                ensure!(
                    throw.faces == line.dice,
                    "the record has the dice {:?}, but {:?} come up",
                    line.dice,
                    throw.faces
                );
            }
        }
        ensure!(
            fingerprint(self.session.state())? == line.check,
            "the move leads to another state than the one recorded"
        );
        Ok(())
    }

    pub(crate) fn skip_to_end(&mut self) -> anyhow::Result<()> {
        while self.peek()?.is_some() {
            self.step()?;
            self.take_told();
        }
        Ok(())
    }

    /// Closes the telling at the end of the record, and says whether the game is over.
    pub(crate) fn finish(&mut self) -> anyhow::Result<bool> {
        let is_over = self.session.ending().is_some();
        if !is_over {
            self.session.quit()?;
        }
        Ok(is_over)
    }

    /// A note about a last line that was left out.
    pub(crate) fn cut_short(&self) -> Option<String> {
        let line = self.reader.cut_line?;
        Some(format!(
            "{}, line {line}: the last line was cut short, so the record ends before it",
            self.reader.path.display()
        ))
    }

    fn new_stretch(&self) -> Stretch<S::Game> {
        Stretch { game: self.session.game().clone(), start: self.session.state().clone(), turns: Vec::new() }
    }

    /// The turns that stand, without those that were taken back.
    pub(crate) fn stretches(&mut self) -> anyhow::Result<Vec<Stretch<S::Game>>> {
        let mut stretches = Vec::new();
        let mut current = self.new_stretch();
        while let Some(upcoming) = self.peek()? {
            let (before, round) = (self.session.state().clone(), self.session.round());
            self.step()?;
            self.take_told();
            let number = self.session.turns();
            match upcoming {
                Upcoming::Move(choice, _) => {
                    current.turns.push(Turn {
                        number,
                        round,
                        before,
                        choice,
                        after: self.session.state().clone(),
                    });
                }
                Upcoming::Undo => current.turns.truncate(number),
                Upcoming::Edit => {
                    let next = self.new_stretch();
                    stretches.push(std::mem::replace(&mut current, next));
                }
            }
        }
        stretches.push(current);
        Ok(stretches)
    }

    /// The game at the end of the record, ready to go on.
    pub(crate) fn into_session(
        mut self,
        copy: Option<&Path>,
        telling: Telling,
    ) -> anyhow::Result<Session<'a, S>> {
        let (path, whole) = (self.reader.path.clone(), self.reader.whole_bytes);
        self.session.recorder = Some(Recorder::continuing(self.reader.into_file(), &path, whole, copy)?);
        self.session.reintroduce(Telling { verbose: telling.verbose || self.recorded_verbose, ..telling })?;
        Ok(self.session)
    }
}
