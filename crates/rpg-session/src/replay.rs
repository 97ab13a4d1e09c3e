//! Plays a record through a session again, and verifies each turn.

use crate::erased::{AnyMove, AnyScenario};
use crate::error::{Disagreement, Error, Problem};
use crate::narrator::{Message, Narration};
use crate::record::{Beginning, FIRST_FORMAT_WITH_MEANING, Line, MoveLine, Mover, Reader, Start};
use crate::session::{Played, Session};
use crate::spec::GameSpec;
use std::io::BufRead;

/// What the next line of a record does.
pub enum NextLine {
    /// It plays this move.
    Move(AnyMove, Mover),
    /// It takes a move back.
    Undo,
    /// It continues from a save that was edited by hand.
    Edit,
}

/// A record that is being played again, line by line.
pub struct Replay<R> {
    reader: Reader<R>,
    pub(crate) session: Session,
    original: AnyScenario,
    next: Option<Line>,
    banner: Option<Message>,
    /// As asked for, or more verbose if the game was played so.
    pub(crate) narration: Narration,
}

impl<R: BufRead> Replay<R> {
    /// Opens a record that messages call `name`, at its start.
    ///
    /// # Errors
    /// It does not start as a record of this game does.
    pub fn open(
        spec: &GameSpec,
        name: impl Into<String>,
        input: R,
        mut narration: Narration,
    ) -> Result<Self, Error> {
        let mut reader = Reader::new(input, name.into(), spec.name, spec.parser);
        let mut start = match reader.next()? {
            Some(Line::Start(start)) => *start,
            Some(_) => return Err(reader.error(Problem::NoStart).into()),
            None => return Err(reader.error(Problem::Empty).into()),
        };
        narration.verbose |= start.verbose;
        let banner = Message::luck(spec, &mut start.scenario, start.seed);
        let original = start.original.clone();
        let session = starting_session(spec, start, narration).map_err(|problem| reader.error(problem))?;
        Ok(Self { reader, session, original, next: None, banner, narration })
    }

    /// The game as far as it has been played again.
    pub fn session(&self) -> &Session {
        &self.session
    }

    /// The scenario as the record's first line has it. The session's is migrated, if the record is of an older format.
    pub fn original_scenario(&self) -> &AnyScenario {
        &self.original
    }

    /// Takes the messages since the last call.
    pub fn take_messages(&mut self) -> Vec<Message> {
        self.banner.take().into_iter().chain(self.session.take_messages()).collect()
    }

    /// Reads the next line, for [`step`](Self::step) to play. `None` is the end of the record.
    ///
    /// # Errors
    /// The line cannot be read.
    pub fn peek(&mut self) -> Result<Option<NextLine>, Error> {
        if self.next.is_none() {
            self.next = self.reader.next()?;
        }
        if self.next.is_some() && self.session.ending().is_none() {
            self.session.open_round();
        }
        Ok(self.next.as_ref().map(|line| match line {
            Line::Move(line) => NextLine::Move(line.choice.clone(), line.by),
            Line::Undo(_) => NextLine::Undo,
            Line::Start(_) => NextLine::Edit,
        }))
    }

    /// The dice of the line that [`peek`](Self::peek) read.
    pub(crate) fn next_faces(&self) -> &[u32] {
        if let Some(Line::Move(line)) = &self.next { &line.dice } else { &[] }
    }

    /// Plays the line that [`peek`](Self::peek) read.
    ///
    /// # Errors
    /// The game does not go as the record says.
    pub fn step(&mut self) -> Result<(), Error> {
        let done = match self.next.take() {
            None => Ok(()),
            Some(Line::Move(line)) => self.verify_move(line),
            Some(Line::Undo(line)) => self.verify_undo(line.to_turn),
            Some(Line::Start(start)) if !self.session.can_undo() && start.beginning == Beginning::Edited => {
                self.session.record_format = start.format;
                start.into_save().and_then(|save| Ok(self.session.apply_edit(save)?))
            }
            Some(Line::Start(_)) => Err(Problem::SecondStart),
        };
        Ok(done.map_err(|problem| self.reader.error(problem))?)
    }

    fn verify_move(&mut self, line: MoveLine<AnyMove>) -> Result<(), Problem> {
        let turn = self.session.turns() + 1;
        let disagree = |how| Err(Problem::WrongTurn(turn, how));
        if line.turn != turn {
            return disagree(Disagreement::Number(line.turn));
        }
        let Some(given) = line.dice.get(..line.given) else { return disagree(Disagreement::TooManyGiven) };
        self.session.give_dice(given);
        // Such a check is of a layout that the game's state need no longer have.
        let is_unchecked = line.format.unwrap_or(self.session.record_format) < FIRST_FORMAT_WITH_MEANING
            && self.session.has_meaning();
        match self.session.play_by(line.by, &line.choice) {
            Err(Error::ImpossibleRoll { .. }) => disagree(Disagreement::ImpossibleDice(line.dice)),
            Err(other) => Err(other.into()),
            Ok(Played::Refused(refusal)) => disagree(Disagreement::Refused(refusal)),
            Ok(Played::GameOver) => disagree(Disagreement::GameOver),
            Ok(Played::Done(rolls)) if rolls.faces != line.dice => {
                disagree(Disagreement::OtherDice { recorded: line.dice, rolled: rolls.faces })
            }
            Ok(_) if is_unchecked || self.session.check()? == line.check => Ok(()),
            Ok(_) => disagree(Disagreement::OtherState),
        }
    }

    fn verify_undo(&mut self, to: usize) -> Result<(), Problem> {
        let from = self.session.turns();
        self.session.undo()?;
        if to < from && to == self.session.turns() { Ok(()) } else { Err(Problem::WrongUndo { from, to }) }
    }

    /// Verifies the rest of the record, and drops its messages.
    ///
    /// # Errors
    /// As for [`peek`](Self::peek) and [`step`](Self::step).
    pub fn skip_to_end(&mut self) -> Result<(), Error> {
        while self.peek()?.is_some() {
            self.step()?;
            self.take_messages();
        }
        Ok(())
    }

    /// Says whether the game is over. If it is not, adds the message of a player who quits.
    ///
    /// # Errors
    /// As for [`Session::quit`].
    pub fn finish(&mut self) -> Result<bool, Error> {
        let is_over = self.session.ending().is_some();
        if !is_over {
            self.session.quit()?;
        }
        Ok(is_over)
    }

    /// A note about a last line that was left out.
    pub fn cut_short(&self) -> Option<String> {
        let (name, line) = (&self.reader.name, self.reader.cut_line?);
        Some(format!("{name}, line {line}: the last line was cut short, so the record ends before it"))
    }

    /// How many bytes were read as whole lines. A resumed record goes on after them.
    pub fn whole_bytes(&self) -> u64 {
        self.reader.whole_bytes
    }
}

fn starting_session(spec: &GameSpec, start: Start, narration: Narration) -> Result<Session, Problem> {
    let Start { format, beginning, by_hand, .. } = start;
    let mut session = if spec.has_store && beginning != Beginning::New {
        Session::resume(spec, start.into_save()?, narration)?
    } else {
        let session = Session::start(spec, start.scenario.clone(), start.seed, narration)?;
        if !starts_as_recorded(&session, start)? {
            return Err(Problem::WrongStart);
        }
        session
    };
    (session.by_hand, session.record_format) = (by_hand, format);
    Ok(session)
}

fn starts_as_recorded(session: &Session, start: Start) -> Result<bool, Problem> {
    if !session.has_meaning() {
        return Ok(session.is_at(&start.into_save()?)?);
    }
    let state_fits = start.format < FIRST_FORMAT_WITH_MEANING || start.check == Some(session.check()?);
    Ok(state_fits && (start.rounds, start.dice_position) == (0, session.dice_position()))
}
