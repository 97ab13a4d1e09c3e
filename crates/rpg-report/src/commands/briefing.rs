//! The report of a scenario with a [`Briefing`]: its headlines, who falls to what, and what the assumptions are worth.

use crate::document::{Column, Document, Table};
use crate::error::Error;
use crate::figures::{Percent, count, player};
use crate::json;
use crate::measures::Pivot;
use crate::report::{Answer, Report};
use crate::subject::Subject;
use rpg_core::front::{Metric, Tone, Topic, Unit, listed, printable};
use rpg_core::scenario::{Briefing, Rating};
use rpg_lab::{AnyGame, Breakdown, Effort, Estimate, Evaluator, Policy, Simulation};
use serde::{Serialize, Serializer};
use serde_json::json;

const GAMES: u64 = 20_000;
/// The table of assumptions has a column for this many headlines.
const MAX_COMPARED: usize = 3;
/// Each table with its title and how many of its columns are shown. The rest is the detail of `simulate`.
const TABLES: [(Topic, &str, usize); 3] =
    [(Topic::Fight, "where", 5), (Topic::Fighter, "who", 3), (Topic::Threat, "hurt by", 2)];

struct Briefed<'b> {
    briefing: &'b Briefing,
    metrics: Vec<Metric>,
    /// The place of each headline among the metrics.
    shown: Vec<usize>,
    simulation: Simulation,
    breakdown: Breakdown,
    /// Each fight's name and label.
    ratings: Vec<(String, String)>,
    /// The mean of each metric under each assumption.
    otherwise: Vec<Vec<Estimate>>,
    seed: u64,
}

/// Plays some games with the game's own bot.
pub(super) fn sample(
    subject: &Subject<'_>,
    game: &AnyGame<'static>,
    effort: Effort,
) -> Result<Simulation, Error> {
    Ok(Evaluator::new(game, Policy::Default, effort)?.simulate(subject.progress)?)
}

/// The place of an outcome among a game's metrics. `asker` is the key or flag that names it.
pub(super) fn place_of(game: &AnyGame<'_>, asker: &str, outcome: &str) -> Result<usize, Error> {
    let (_, metric) =
        game.metric_named(outcome).map_err(|error| Error::Option(format!("{asker}: {error}")))?;
    Ok(game.metrics().iter().position(|other| other.name == metric.name).unwrap_or(0))
}

pub(super) fn brief(subject: &Subject<'_>, briefing: &Briefing) -> Result<Report, Error> {
    let (games, editor) =
        (subject.effort.with_games(subject.effort.games.unwrap_or(GAMES)), subject.editor()?);
    let shown =
        briefing.headlines.iter().map(|it| place_of(&subject.game, "briefing.headlines", &it.outcome));
    let otherwise = briefing.assumptions.iter().map(|assumption| {
        let game = editor.build_with_settings(&[(editor.find(&assumption.key)?, assumption.value)], &[])?;
        Ok(sample(subject, &game, games)?.metrics)
    });
    subject.report(&Briefed {
        briefing,
        metrics: subject.game.metrics(),
        shown: shown.collect::<Result<_, _>>()?,
        simulation: sample(subject, &subject.game, games)?,
        breakdown: Breakdown::of(&Evaluator::new(&subject.game, Policy::Default, games)?)?,
        ratings: briefing.rating.as_ref().map_or(Ok(Vec::new()), |rating| ratings(subject, rating))?,
        otherwise: otherwise.collect::<Result<_, Error>>()?,
        seed: subject.effort.seed,
    })
}

fn ratings(subject: &Subject<'_>, rating: &Rating) -> Result<Vec<(String, String)>, Error> {
    let (place, mut all) = (place_of(&subject.game, "briefing.rating", &rating.outcome)?, Vec::new());
    let editor = subject.editor()?;
    for (name, fight) in (0..).map_while(|index| editor.fight(subject.scenario, index)) {
        let grade = sample(subject, &fight.build()?.for_lab(), subject.effort.with_games(10))?.metrics[place]
            .value()
            .round() as usize;
        all.extend(
            grade
                .checked_sub(1)
                .and_then(|index| rating.labels.get(index))
                .map(|label| (name, label.clone())),
        );
    }
    Ok(all)
}

impl Serialize for Briefed<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let assumptions = self.briefing.assumptions.iter().zip(&self.otherwise).map(|(it, means)| {
            json!({ "words": it.words, "key": it.key, "value": it.value, "outcomes": json::all_outcomes(&self.metrics, means) })
        });
        let report = json!({
            "seed": self.seed,
            "policy": self.simulation.policy.name(),
            "games": self.simulation.games,
            "outcomes": json::all_outcomes(&self.metrics, &self.simulation.metrics),
            "ratings": Vec::from_iter(self.ratings.iter().map(|(fight, label)| json!({ "fight": fight, "label": label }))),
            "assumptions": Vec::from_iter(assumptions),
            "measures": Vec::from_iter(self.breakdown.measures.iter().map(json::measure)),
        });
        report.serialize(serializer)
    }
}

impl Answer for Briefed<'_> {
    fn write(&self, document: &mut Document) {
        let mut opening = Table::new([Column::Left, Column::Right, Column::Left]);
        opening.bar_width = 12;
        for (headline, &place) in self.briefing.headlines.iter().zip(&self.shown) {
            let mean = self.simulation.metrics[place];
            // Such as hit dice, in a run without a rest.
            if self.metrics[place].unit == Unit::Number && mean.high() == 0.0 {
                continue;
            }
            let words = match self.metrics[place].unit {
                Unit::Chance => format!("{} ({})", headline.words, headline.outcome),
                _ => headline.words.clone(),
            };
            let cells = [printable(&words), mean.marked(1), mean.interval(1)];
            opening.row_with_bar(Tone::Plain, cells, mean.value().clamp(0.0, 1.0));
        }
        document.table(opening);
        if let Some(rating) = self.briefing.rating.as_ref().filter(|_| !self.ratings.is_empty()) {
            let named = |(fight, label): &(String, String)| match self.ratings.len() {
                1 => label.clone(),
                _ => format!("{label} ({fight})"),
            };
            let labels: Vec<_> = self.ratings.iter().map(named).collect();
            document.gap();
            document.paragraph(Tone::Plain, printable(&format!("{}: {}.", rating.words, labels.join(", "))));
        }
        document.section("Who goes down, and to what?");
        for (topic, title, columns) in TABLES {
            let mut pivot = Pivot::new(&self.breakdown.measures, topic);
            pivot.headings.truncate(columns);
            let mut table = pivot.table(title, |_| None);
            if topic == Topic::Threat {
                table.columns[0] = Column::Label(48);
            }
            if table.rows.len() > usize::from(topic == Topic::Fight) {
                document.table(table);
                document.gap();
            }
        }
        document.explain(
            "Falls are how often each drops to 0 hit points. They and the damage are averages for a game.",
        );
        self.write_assumptions(document);
        let (games, player) = (count(self.simulation.games, "sampled game"), player(self.simulation.policy));
        document.explain(format!(
            "Each figure is from {games} with {player} and seed {}. Intervals hold 19 times in 20. \
             `improve` looks for better tactics, and `report --policy best` asks what skill and each ability are worth.",
            self.seed
        ));
    }
}

impl Briefed<'_> {
    fn write_assumptions(&self, document: &mut Document) {
        if self.otherwise.is_empty() {
            return;
        }
        let compared = &self.shown[..self.shown.len().min(MAX_COMPARED)];
        let names = compared.iter().map(|&place| self.metrics[place].name.to_string());
        let mut table =
            Table::new([&[Column::Left], &[Column::Right; MAX_COMPARED][..compared.len()]].concat())
                .with_header(["if".to_owned()].into_iter().chain(names));
        let others = self.briefing.assumptions.iter().map(|it| it.words.as_str()).zip(&self.otherwise);
        // All have the same dice, so one that plays no part gives the very same figures.
        let (idle, others): (Vec<_>, Vec<_>) = others.partition(|(_, means)| {
            means.iter().map(|it| it.value()).eq(self.simulation.metrics.iter().map(|it| it.value()))
        });
        for (words, means) in [("all is as above", &self.simulation.metrics)].into_iter().chain(others) {
            table.row(
                Tone::Plain,
                [printable(words)].into_iter().chain(compared.iter().map(|&it| means[it].marked(1))),
            );
        }
        document.section("How far do the assumptions move it?");
        document.table(table);
        document.gap();
        if !idle.is_empty() {
            let words = Vec::from_iter(idle.into_iter().map(|(words, _)| words));
            document.explain(printable(&format!("Nothing changes if {}.", listed(&words, "or", usize::MAX))));
            document.gap();
        }
    }
}
