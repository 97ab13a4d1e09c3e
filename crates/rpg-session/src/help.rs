//! Help in play: the game in a few lines, and what there is to look at.

use crate::erased::Rules;
use crate::narrator::Message;
use rpg_core::front::{Article, Text, Tone, shorten};
use rpg_lab::Position;
use serde_json::json;

/// How many names of one group a list shows.
const MAX_NAMES: usize = 30;

/// What a game says about itself at one moment.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Help {
    /// The game in a few lines.
    pub rules: Text,
    /// What there is to look at, group by group.
    pub articles: Vec<Article>,
}

impl Help {
    pub(crate) fn of(rules: &dyn Rules, position: &Position) -> Self {
        Self { rules: rules.explain(), articles: rules.articles(position) }
    }

    /// The articles that go by this name or these first letters. With no name, or none that fits, it lists the names.
    pub fn look(&self, name: &str) -> Message {
        let mut text = Text::default();
        Article::find(&self.articles, name).for_each(|article| write(article, &mut text));
        if self.articles.is_empty() {
            text.say(Tone::Notice, "This game has nothing to look at.");
        } else if text.lines().is_empty() {
            if !name.is_empty() {
                text.say(Tone::Notice, format_args!("Nothing here is called \"{}\".", shorten(name, 40)));
            }
            self.list_names(&mut text);
        }
        Message { text, event: Some(json!({ "event": "look" })) }
    }

    /// Adds every article in full.
    pub fn write_articles(&self, text: &mut Text) {
        for group in self.groups() {
            text.blank();
            text.say(Tone::Notice, group[0].group);
            group.iter().for_each(|article| write(article, text));
        }
    }

    fn groups(&self) -> impl Iterator<Item = &[Article]> {
        self.articles.chunk_by(|one, next| one.group == next.group)
    }

    fn list_names(&self, text: &mut Text) {
        for group in self.groups() {
            let names: Vec<_> = group.iter().take(MAX_NAMES).map(|article| article.name.as_str()).collect();
            let more = match group.len() - names.len() {
                0 => String::new(),
                count => format!(" and {count} more"),
            };
            text.plain(format_args!("{}: {}{more}", group[0].group, names.join(", ")));
        }
    }
}

fn write(article: &Article, text: &mut Text) {
    text.say(Tone::Heading, &article.name);
    article.text.lines().iter().for_each(|line| text.say(line.tone, format_args!("  {}", line.words)));
}
