//! One file for each format, each drawn from a [`Document`](crate::document::Document).

mod chart;
mod columns;
pub(crate) mod csv;
pub(crate) mod html;
pub(crate) mod svg;
pub(crate) mod text;
mod text_chart;

/// HTML or SVG whose text has been escaped.
type Markup = horrorshow::Raw<String>;

/// Makes [`Markup`] of a horrorshow template. Writing to a string cannot fail.
macro_rules! markup {
    ($($template:tt)*) => {
        horrorshow::Raw(horrorshow::Template::into_string(horrorshow::html! { $($template)* }).unwrap_or_default())
    };
}
use markup;
