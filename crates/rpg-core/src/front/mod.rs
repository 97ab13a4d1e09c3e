//! What a game offers its front ends: words, menus, a view, bots and measures. All of it is plain data.

mod article;
mod by_name;
mod features;
mod measure;
mod menu;
mod metric;
mod omission;
mod present;
mod study;
mod tactics;
mod text;
mod view;

pub use article::Article;
pub use by_name::Unmatched;
pub use features::Features;
pub use measure::{Measure, Per, Tally, Topic};
pub use menu::{Choice, Menu, Then};
pub use metric::{Metric, Unit};
pub use omission::Omission;
pub use present::{Present, Scene};
pub use study::{Bot, Opponent, Study};
pub use tactics::{Follower, Phrase, Playbook, Rule, Tactics, Vocabulary};
pub(crate) use text::is_control;
pub use text::{Line, Text, Tone, listed, printable, shorten};
pub use view::{Gauge, OrderSlot, Panel, Row, Track, View};
