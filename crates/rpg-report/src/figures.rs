//! Chances, differences and counts as people read them. Nothing is ever rounded to certainty.

use rpg_lab::{Estimate, Policy};

/// A chance in percent. Only bounds that prove it let it print as 0% or 100%.
pub(crate) trait Percent {
    fn percent(self, decimals: usize) -> String;
    /// With `~` before it if it is not exact.
    fn marked(self, decimals: usize) -> String;
    /// Its bounds, rounded outward.
    fn interval(self, decimals: usize) -> String;
    fn interval_unless_exact(self, decimals: usize) -> String;
}

impl Percent for Estimate {
    fn percent(self, decimals: usize) -> String {
        let (scale, low, high) = (10f64.powi(decimals as i32), self.low(), self.high());
        let whole = 100.0 * scale;
        let show = |sign: &str, units: f64| format!("{sign}{:.decimals$}%", units / scale);
        match (self.value() * whole).round() {
            _ if self.known().is_none() => "?".into(),
            _ if high <= 0.0 => "0%".into(),
            _ if low >= 1.0 => "100%".into(),
            units if units <= 0.0 && high * whole < whole - 1.0 => show("<", (high * whole).ceil()),
            units if units >= whole && low * whole > 1.0 => show(">", (low * whole).floor()),
            units => show("", units.clamp(1.0, whole - 1.0)),
        }
    }

    fn marked(self, decimals: usize) -> String {
        let figure = self.percent(decimals);
        // "<0.2%" already says that it is no exact figure.
        if self.is_exact() || figure.starts_with(['?', '<', '>']) { figure } else { format!("~{figure}") }
    }

    fn interval(self, decimals: usize) -> String {
        let scale = 10f64.powi(decimals as i32);
        let [low, high] = [(self.low() * 100.0 * scale).floor(), (self.high() * 100.0 * scale).ceil()];
        match (low <= 0.0, high >= 100.0 * scale) {
            (true, true) => "anything".into(),
            (true, false) => format!("up to {:.decimals$}%", high / scale),
            (false, true) => format!("{:.decimals$}% or more", low / scale),
            (false, false) => format!("{:.decimals$}% to {:.decimals$}%", low / scale, high / scale),
        }
    }

    fn interval_unless_exact(self, decimals: usize) -> String {
        if self.is_exact() { String::new() } else { self.interval(decimals) }
    }
}

/// A difference of two chances, in percentage points.
pub(crate) trait Points {
    /// With its sign. Only a proven 0 prints as 0.
    fn points(self) -> String;
    /// Its size, for a sentence.
    fn size_in_points(self) -> String;
    /// Rounded outward; nothing if it is exact.
    fn interval_in_points(self) -> String;
}

impl Points for Estimate {
    fn points(self) -> String {
        match (self.is_exact(), self.value() * 100.0) {
            _ if self.known().is_none() => "?".into(),
            (true, 0.0) => "0".into(),
            (true, points) if points.abs() < 0.05 => format!("{}<0.1", if points < 0.0 { '-' } else { '+' }),
            (true, points) => format!("{points:+.1}"),
            (false, points) => format!("{:+.1}", (points * 10.0).round() / 10.0 + 0.0),
        }
    }

    fn size_in_points(self) -> String {
        match self.value().abs() * 100.0 {
            points if points < 0.05 => "less than 0.1 points".into(),
            points => format!("{}{points:.1} points", if self.is_exact() { "" } else { "about " }),
        }
    }

    fn interval_in_points(self) -> String {
        let [low, high] =
            [(self.low() * 1000.0).floor(), (self.high() * 1000.0).ceil()].map(|end| end / 10.0);
        let signed = |end: f64| if end == 0.0 { "0".into() } else { format!("{end:+.1}") };
        if self.is_exact() { String::new() } else { format!("{} to {}", signed(low), signed(high)) }
    }
}

/// A policy's name in a sentence, such as "best play" in "with best play".
pub(crate) fn player(policy: Policy) -> String {
    match policy {
        Policy::Best | Policy::Random => format!("{policy} play"),
        Policy::Learned => "the learned player".into(),
        Policy::Improved => "the improved tactics".into(),
        Policy::Without { ability, .. } => format!("{} without {ability}", player(policy.unrestricted())),
        bot => format!("the {bot} bot"),
    }
}

/// The same for the policies of both sides.
pub(crate) fn players(policy: Policy, opponent: Option<Policy>) -> String {
    let against = opponent.map(|opponent| format!(" against {}", player(opponent)));
    player(policy) + &against.unwrap_or_default()
}

/// A whole number with its thousands set apart.
pub(crate) fn grouped(number: u64) -> String {
    match number / 1000 {
        0 => number.to_string(),
        thousands => format!("{},{:03}", grouped(thousands), number % 1000),
    }
}

/// A number of things: "1 game", "2,000 games".
pub(crate) fn count(number: u64, thing: &str) -> String {
    format!("{} {thing}{}", grouped(number), if number == 1 { "" } else { "s" })
}

/// The sizes of some samples: "2,000 games", or "500 to 2,000 games". `None` if there is no sample.
pub(crate) fn sample_sizes(estimates: impl Iterator<Item = Estimate> + Clone) -> Option<String> {
    let sizes = estimates.filter_map(Estimate::games);
    let (min, max) = sizes.clone().min().zip(sizes.max())?;
    Some(if min < max { format!("{} to {}", grouped(min), count(max, "game")) } else { count(max, "game") })
}

/// Names each of these policies once, joined by "or".
pub(crate) fn either_player(policies: impl Iterator<Item = Policy>) -> String {
    Vec::from_iter(std::collections::BTreeSet::from_iter(policies.map(player))).join(" or ")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_proof_prints_as_certainty() {
        let shown = [0.0, 1.0, 1e-9, 0.99999, 0.36928].map(|value| Estimate::exactly(value).percent(1));
        assert_eq!(shown, ["0%", "100%", "<0.1%", ">99.9%", "36.9%"]);
        assert_eq!(Estimate::share(0, 0).percent(1), "?");
    }

    #[test]
    fn a_sample_with_no_wins_shows_how_many_it_may_have_missed() {
        assert_eq!([0, 100].map(|wins| Estimate::share(wins, 100).percent(1)), ["<3.7%", ">96.3%"]);
        assert_eq!(Estimate::share(0, 100).interval(1), "up to 3.7%");
        assert_eq!(Estimate::share(50_000, 100_000).interval(1), "49.6% to 50.4%");
    }

    #[test]
    fn counts_are_grouped() {
        assert_eq!([count(1, "game"), count(1_002_030, "game")], ["1 game", "1,002,030 games"]);
    }
}
