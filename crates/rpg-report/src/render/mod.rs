//! One file for each format, each drawn from a [`Document`](crate::document::Document).

mod chart;
mod columns;
pub(crate) mod csv;
pub(crate) mod html;
pub(crate) mod svg;
pub(crate) mod text;
mod text_chart;
