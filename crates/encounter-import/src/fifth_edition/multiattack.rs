//! Reads a multiattack as the best of the routines that it offers.

use super::action::{Action, best, named};
use super::stat_block::Limit;
use super::words::{self, Sentence};

const MAX_ATTACKS: i32 = 20;

/// Actions by their place, each with how often it is used.
pub(super) type Routine = Vec<(usize, i32)>;

/// Words that may stand between the counts and the names.
const JOINERS: &str = "@ it she he makes make can then also and with its her his attack attacks melee ranged either \
    uses use using to if in any combination of a an has drawn available once form bear humanoid hybrid alternatively";

#[derive(Default)]
pub(super) struct Multiattack<'s> {
    pub(super) routine: Routine,
    /// Actions that recharge, and take the place of one attack.
    pub(super) stand_ins: Vec<usize>,
    pub(super) unread: Vec<&'s Sentence>,
}

pub(super) fn read<'s>(sentences: &'s [Sentence], actions: &[Action], heads: Option<i32>) -> Multiattack<'s> {
    let worth = |routine: &Routine| {
        routine.iter().map(|&(it, count)| actions[it].worth() * f64::from(count)).sum::<f64>()
    };
    let (mut whole, mut chosen) = (Multiattack::default(), Routine::new());
    for sentence in sentences.iter().filter(|sentence| !is_a_lesser_option(sentence, actions)) {
        let named_after =
            |pattern| named(actions, &sentence.words[words::matches(pattern, &sentence.words)?.0..]);
        if let Some((action, _)) =
            named_after("when its").filter(|_| sentence.has("is available * in place of"))
        {
            whole.stand_ins.push(action);
            continue;
        }
        if let Some(((bite, _), heads)) = named_after("@ makes as many").zip(heads) {
            chosen = vec![(bite, heads.clamp(1, MAX_ATTACKS))];
            continue;
        }
        let mut is_understood = true;
        let offered = routines(&sentence.words, actions, &mut is_understood).unwrap_or_default();
        let routine = offered.into_iter().rev().max_by(|left, right| worth(left).total_cmp(&worth(right)));
        if !is_understood || (routine.is_none() && !sentence.has("form")) {
            whole.unread.push(sentence);
        }
        // The first that names attacks is better than nothing, even if it is understood only in part.
        match routine.filter(|_| is_understood || chosen.is_empty()) {
            Some(routine) if routine.iter().all(|&(it, _)| actions[it].attack.is_none()) => {
                whole.routine.extend(routine)
            }
            Some(routine) if sentence.has("also") => chosen.extend(routine),
            Some(routine) if worth(&routine) > worth(&chosen) => chosen = routine,
            _ => {}
        }
    }
    whole.routine.extend(chosen);
    whole
}

/// It lets one attack stand in for another, and the monster keeps to those that its routine names.
fn is_a_lesser_option(sentence: &Sentence, actions: &[Action]) -> bool {
    let offers = ["in place of", "instead of", "can replace"].iter().any(|pattern| sentence.has(pattern));
    let starts = 0..sentence.words.len();
    let options: Vec<_> = starts.filter_map(|start| named(actions, &sentence.words[start..])).collect();
    let is_plain =
        |&(it, _): &(usize, usize)| actions[it].attack.is_some() && actions[it].limit == Limit::AtWill;
    let names_routine = sentence.has("makes #");
    (offers && !names_routine && !options.is_empty() && options.iter().all(is_plain))
        || sentence.has("can attack like")
}

/// Each routine that a sentence offers.
fn routines(words: &[String], actions: &[Action], is_understood: &mut bool) -> Option<Vec<Routine>> {
    let best_plain = |test: &dyn Fn(usize, &Action) -> bool| {
        best(actions, |it, action| action.is_plain_attack() && test(it, action))
    };
    let count_of = |word: &str| words::number(word).filter(|count| (1..=MAX_ATTACKS).contains(count));
    let start = words.iter().position(|word| word == "makes").unwrap_or(0);
    if let Some((length, kept)) =
        words::matches("makes # attacks only one of which can be a|with its?", &words[start..])
    {
        let Some((only, _)) = named(actions, &words[start + length..]) else {
            // A shapechanger has that attack only in another form.
            return Some(vec![vec![(best_plain(&|_, _| true)?, count_of(kept.word(0))?)]]);
        };
        let other = best_plain(&|it, _| it != only).unwrap_or(only);
        return Some(vec![vec![(only, 1), (other, count_of(kept.word(0))? - 1)]]);
    }
    if words::matches("makes two melee attacks each one with a different weapon $", &words[start..]).is_some()
    {
        let first = best_plain(&|_, _| true)?;
        return Some(vec![vec![(first, 1), (best_plain(&|it, _| it != first)?, 1)]]);
    }
    let (mut all, mut routine, mut count, mut is_ranged) = (Vec::new(), Routine::new(), None, false);
    let (mut rest, mut is_choice) = (words, false);
    // "If it has a shortsword drawn" names an attack without making it.
    if let Some((length, _)) =
        ["if it has a * drawn", "if @ is grappling a creature"].iter().find_map(|it| words::matches(it, rest))
    {
        rest = &rest[length..];
    }
    loop {
        let starts_another =
            words::matches("or #", rest).is_some() || words::matches("or it|@? makes|uses", rest).is_some();
        if rest.is_empty() || (starts_another && rest.len() < words.len()) {
            if let Some(count) = count.take().filter(|_| routine.is_empty()) {
                routine
                    .extend(best_plain(&|_, action| action.is_ranged() == is_ranged).map(|it| (it, count)));
            }
            all.extend((!routine.is_empty()).then(|| std::mem::take(&mut routine)));
        }
        let Some(word) = rest.first() else { return Some(all) };
        let (mut length, is_joiner) = (1, JOINERS.split(' ').any(|joiner| joiner == word));
        if let Some((action, name_length)) = named(actions, rest) {
            length = name_length;
            match routine.last_mut().filter(|_| std::mem::take(&mut is_choice)) {
                Some((other, _)) if actions[action].worth() > actions[*other].worth() => *other = action,
                Some(_) => {}
                None => routine.push((action, count.take().unwrap_or(1))),
            }
        } else if word == "twice" {
            routine.last_mut()?.1 = 2;
        } else if word == "or" {
            is_choice = !starts_another;
        } else if let Some(number) = count_of(word) {
            count = Some(number);
        } else if word == "melee" || word == "ranged" {
            is_ranged = word == "ranged";
        } else if !is_joiner && words.iter().any(|word| word == "form") {
            // A shapechanger has the attacks of this routine only in another form.
            (routine, count) = (Routine::new(), None);
            length = rest.iter().position(|word| word == "or").unwrap_or(rest.len());
        } else {
            *is_understood &= is_joiner;
        }
        rest = &rest[length..];
    }
}
