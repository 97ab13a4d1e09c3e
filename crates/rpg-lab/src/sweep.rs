//! The chance to win at each point of a grid of games.

use crate::evaluator::Exact;
use crate::progress::counter;
use crate::{AnyGame, Error, Evaluator, Odds, OnProgress, threads, workers};

/// How many neighbouring points share one learned player. A network that is handed on too far plays badly.
const POINTS_PER_PLAYER: usize = 15;

/// The odds of the game that `build` makes for each row and column, row after row. `asked` gives the player, the metric and
/// the effort.
///
/// Games tend to grow along an axis, so each line is solved from its ends for as long as the effort allows, and
/// the rest is sampled on the same dice. A learned player trains in full at one point in every few, and adapts
/// from neighbour to neighbour if those `are_alike`, but in a long game it trains at each.
/// No figure depends on the number of threads.
///
/// # Errors
/// The rules break their contract. [`Error::InvalidState`] if `build` gives no game.
pub fn sweep<'a>(
    asked: &Evaluator<'_>,
    [rows, columns]: [usize; 2],
    are_alike: bool,
    build: &(dyn Fn(usize, usize) -> Option<AnyGame<'a>> + Sync),
    progress: OnProgress<'_>,
) -> Result<Vec<Odds>, Error> {
    let count_one = counter(progress, "points", rows * columns);
    let game = |point: usize| build(point / columns, point % columns).ok_or(Error::InvalidState);
    let evaluator = |game: AnyGame<'a>| asked.afresh(game.clone(), asked.effort.for_many(&game));
    let solve = |row, column, may_solve| match may_solve {
        true => Ok(evaluator(game(row * columns + column)?)?.exact()?.inspect(|_| count_one())),
        false => Ok(Err(None)),
    };
    // Samples the points in turn, each with the player of the one before.
    let walk = |points: &mut dyn Iterator<Item = &usize>, mut last: Option<Evaluator<'a>>| {
        let mut sampled = Vec::new();
        for &point in points {
            let next = match &last {
                Some(last) if !last.adapts_slowly()? => last.for_variant(game(point)?)?,
                _ => evaluator(game(point)?)?.sampling_only(None),
            };
            sampled.push((point, last.insert(next).odds()?));
            count_one();
        }
        Ok::<_, Error>((sampled, last))
    };
    let from_the_middle = |points: &[usize]| {
        let (before, rest) = points.split_at(points.len() / 2);
        let (middle, last) = walk(&mut rest.iter().take(1), None)?;
        let [back, on] = workers::both(&|side| match side {
            0 => Ok(walk(&mut before.iter().rev(), last.clone())?.0),
            _ => Ok(walk(&mut rest.iter().skip(1), last.clone())?.0),
        })?;
        Ok([back, middle, on].concat())
    };
    threads::with_pool(None, || {
        let mut points = grid([rows, columns], &solve)?;
        let unsolved: Vec<_> = serpentine([rows, columns]).filter(|&point| points[point].is_err()).collect();
        let shares_a_player = are_alike && !unsolved.is_empty() && evaluator(game(0)?)?.may_train();
        let groups: Vec<_> = unsolved.chunks(if shares_a_player { POINTS_PER_PLAYER } else { 1 }).collect();
        for (point, odds) in workers::map(0..groups.len(), &|group| from_the_middle(groups[group]))?.concat()
        {
            points[point] = Ok(Odds { too_large: points[point].err().flatten(), ..odds });
        }
        Ok(points.into_iter().flatten().collect())
    })
}

/// The indices of a grid, every other row backwards, so that each is next to the one before.
fn serpentine([rows, columns]: [usize; 2]) -> impl Iterator<Item = usize> {
    let index = move |row, step| row * columns + if row % 2 == 0 { step } else { columns - 1 - step };
    (0..rows).flat_map(move |row| (0..columns).map(move |step| index(row, step)))
}

/// Solves what can be solved. `point` takes a row, a column and whether to try.
fn grid(
    [rows, columns]: [usize; 2],
    point: &(dyn Fn(usize, usize, bool) -> Result<Exact, Error> + Sync),
) -> Result<Vec<Exact>, Error> {
    let edge = |column: usize| {
        let in_column = |row, may_solve| point(row, column, may_solve);
        line(rows, &|end| in_column(end, true), &in_column)
    };
    let Some(last) = columns.checked_sub(1) else { return Ok(Vec::new()) };
    let left = edge(0)?;
    if last == 0 {
        return Ok(left);
    }
    let right = edge(last)?;
    let across = |row: usize| {
        let end = |column| Ok(if column == 0 { left[row] } else { right[row] });
        line(columns, &end, &|column, may_solve| point(row, column, may_solve))
    };
    Ok(workers::map(0..rows, &across)?.concat())
}

/// Works out one line. Past its ends, it runs into the solver's limit once at most, unless both ends are exact.
fn line(
    length: usize,
    end: &(dyn Fn(usize) -> Result<Exact, Error> + Sync),
    inner: &(dyn Fn(usize, bool) -> Result<Exact, Error> + Sync),
) -> Result<Vec<Exact>, Error> {
    if length < 2 {
        return (0..length).map(end).collect();
    }
    let [mut head, mut tail] = workers::both(&|side| end(side * (length - 1)))?.map(|end| vec![end]);
    let [head_exact, tail_exact] = [&head, &tail].map(|side| side[0].is_ok());
    let mut middle = 1..length - 1;
    let mut walking = head_exact != tail_exact;
    while walking && let Some(index) = if head_exact { middle.next() } else { middle.next_back() } {
        let attempt = inner(index, true)?;
        walking = attempt.is_ok();
        if head_exact { head.push(attempt) } else { tail.push(attempt) }
    }
    head.extend(workers::map(middle, &|index| inner(index, head_exact && tail_exact))?);
    head.extend(tail.into_iter().rev());
    Ok(head)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{Estimate, Policy, SolverLimit};
    use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

    #[test]
    fn a_line_is_exact_where_it_can_be_and_seldom_fails_to_solve() {
        for (small, max_failures) in [(0..20, 0), (0..7, 2), (15..20, 2), (0..0, 2), (0..19, 1)] {
            let failures = AtomicUsize::new(0);
            let point = |index: usize, may_solve: bool| {
                let solved = may_solve && small.contains(&index);
                failures.fetch_add((may_solve && !solved).into(), Relaxed);
                let odds = Odds { draws: index as u64, ..Odds::new(Estimate::exactly(1.0), Policy::Best) };
                Ok::<_, Error>(if solved { Ok(odds) } else { Err(Some(SolverLimit::States(index as u64))) })
            };
            let found = line(20, &|end| point(end, true), &point).unwrap();
            assert_eq!(failures.load(Relaxed), max_failures, "{small:?}");
            let expected: Vec<_> = (0..20).map(|index| point(index, true).unwrap()).collect();
            assert_eq!(found, expected, "{small:?}");
        }
    }
}
