//! Finds the nearest step at which a condition holds.
//!
//! An exponential search outward, then a finer one of the last gap. Bisection would not do: the condition need
//! not be monotonic.

use std::collections::HashSet;

/// How many parts a gap is cut into at a time.
const PARTS: u64 = 4;

/// How many steps may be taken each way.
#[derive(Clone, Copy, Debug)]
pub(super) struct Extent {
    pub(super) down: u64,
    pub(super) up: u64,
    /// Further up than this, only the end is tried at first.
    pub(super) likely: u64,
}

impl Extent {
    pub(super) fn farthest_scanned(self) -> u64 {
        self.down.max(self.up.min(self.likely))
    }
}

/// How far apart the tried distances are.
#[derive(Clone, Copy, Debug)]
pub(super) struct Spacing {
    /// The smallest distance between two tried values, unless the condition holds by a wide margin.
    pub(super) stride: u64,
    /// This many strides are tried one by one.
    pub(super) dense: u64,
    /// From there on, each distance is this many times the one before.
    pub(super) growth: f64,
    /// The distances that were passed over are tried in the end, if there are no more than this.
    pub(super) leftovers: u64,
}

/// Whether the condition holds at an offset.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Holds {
    No,
    Barely,
    /// It holds by so wide a margin that it may also hold less than a stride nearer.
    Amply,
}

/// What a scan found.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Found {
    /// The nearest offset that was seen to hold.
    pub(super) offset: Option<i64>,
    /// Whether every nearer offset was tried. With nothing found, whether all likely ones were.
    pub(super) exhaustive: bool,
}

/// Scans outward from 0, and asks `holds` about each offset once at most.
pub(super) fn nearest<E>(
    extent: Extent,
    spacing: Spacing,
    holds: impl FnMut(i64) -> Result<Holds, E>,
) -> Result<Found, E> {
    let mut scan = Scan { extent, holds, tried: HashSet::new(), last_find: Holds::No };
    let mut offset = scan.first(outward(extent, spacing))?;
    while let Some(found) = offset
        && let Some(nearer) = scan.narrow(found.unsigned_abs(), spacing.stride)?
    {
        offset = Some(nearer);
    }
    let within = offset.map_or(extent.farthest_scanned(), |found| found.unsigned_abs() - 1);
    let tried = scan.tried.iter().filter(|&&distance| distance <= within).count() as u64;
    let exhaustive = within - tried <= spacing.leftovers;
    if exhaustive {
        offset = scan.first(1..=within)?.or(offset);
    }
    Ok(Found { offset, exhaustive })
}

/// The distances of the first pass, rising. Both ends of the extent are among them.
fn outward(extent: Extent, Spacing { stride, dense, growth, .. }: Spacing) -> Vec<u64> {
    let farthest = extent.farthest_scanned();
    let next = |&last: &u64| {
        Some(if last < dense * stride { last + stride } else { (last as f64 * growth).ceil() as u64 })
    };
    let mut distances: Vec<_> =
        std::iter::successors(Some(stride), next).take_while(|&distance| distance < farthest).collect();
    distances.extend([extent.down, extent.up, farthest].into_iter().filter(|&end| end > 0));
    distances.sort_unstable();
    distances
}

struct Scan<F> {
    extent: Extent,
    holds: F,
    tried: HashSet<u64>,
    last_find: Holds,
}

impl<E, F: FnMut(i64) -> Result<Holds, E>> Scan<F> {
    /// Tries each new distance both ways, up to the first offset that holds.
    fn first(&mut self, distances: impl IntoIterator<Item = u64>) -> Result<Option<i64>, E> {
        for distance in distances.into_iter().filter(|&distance| self.tried.insert(distance)) {
            for (offset, extent) in
                [(distance as i64, self.extent.up), (-(distance as i64), self.extent.down)]
            {
                let holds = if distance <= extent { (self.holds)(offset)? } else { Holds::No };
                if holds != Holds::No {
                    self.last_find = holds;
                    return Ok(Some(offset));
                }
            }
        }
        Ok(None)
    }

    /// Scans the untried gap just short of `end`, ever more finely toward `end`.
    fn narrow(&mut self, end: u64, stride: u64) -> Result<Option<i64>, E> {
        loop {
            let start = self.tried.iter().copied().filter(|&distance| distance < end).max().unwrap_or(0);
            let stride = if self.last_find == Holds::Amply { 1 } else { stride };
            if end - start <= stride {
                return Ok(None);
            }
            let part = (end - start).div_ceil(PARTS).max(stride);
            if let Some(found) =
                self.first((1..PARTS).map(|parts| start + parts * part).filter(|&distance| distance < end))?
            {
                return Ok(Some(found));
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const EXTENT: Extent = Extent { down: 99, up: 9_900, likely: 5_000 };
    const CLOSE: Spacing = Spacing { stride: 1, dense: 24, growth: 1.25, leftovers: 200 };
    const QUICK: Spacing = Spacing { stride: 1, dense: 4, growth: 2.0, leftovers: 0 };

    fn nearest(extent: Extent, spacing: Spacing, mut holds: impl FnMut(i64) -> bool) -> Found {
        super::nearest(extent, spacing, |offset| {
            Ok::<_, ()>(if holds(offset) { Holds::Barely } else { Holds::No })
        })
        .expect("no probe fails")
    }

    #[test]
    fn finds_every_threshold_to_the_step() {
        for spacing in [CLOSE, QUICK] {
            for edge in (1..=9_900).step_by(37).chain([9_900]) {
                assert_eq!(nearest(EXTENT, spacing, |offset| offset >= edge).offset, Some(edge));
            }
            for edge in -99..0 {
                assert_eq!(nearest(EXTENT, spacing, |offset| offset <= edge).offset, Some(edge));
            }
        }
    }

    #[test]
    fn a_stride_is_cut_up_only_where_the_condition_jumps() {
        let find = |holds| {
            let probe = |offset| Ok::<_, ()>(if offset >= 730 { holds } else { Holds::No });
            super::nearest(EXTENT, Spacing { stride: 100, ..QUICK }, probe).unwrap().offset
        };
        assert_eq!([find(Holds::Barely), find(Holds::Amply)], [Some(800), Some(730)]);
    }

    #[test]
    fn finds_a_lone_value_that_bisection_would_miss() {
        let found = nearest(EXTENT, CLOSE, |offset| offset == -53 || offset >= 150);
        assert_eq!(found, Found { offset: Some(-53), exhaustive: true });
    }

    #[test]
    fn claims_to_be_exhaustive_only_when_it_was() {
        for edge in [5, 60, 230, 5_000, 20_000] {
            let mut asked = HashSet::new();
            let found = nearest(EXTENT, CLOSE, |offset| {
                assert!(offset != 0 && (-99..=9_900).contains(&offset));
                assert!(asked.insert(offset), "{offset} was tried twice");
                offset >= edge
            });
            let mut nearer = (-99..=9_900).filter(|offset: &i64| (1..edge).contains(&offset.abs()));
            assert_eq!(found.exhaustive, nearer.all(|offset| asked.contains(&offset)), "{edge}");
            assert!(asked.len() < 350, "{} tries for {edge}", asked.len());
        }
    }

    #[test]
    fn an_empty_range_has_no_find() {
        let found = nearest(Extent { down: 0, up: 0, likely: 0 }, CLOSE, |_| true);
        assert_eq!(found, Found { offset: None, exhaustive: true });
    }
}
