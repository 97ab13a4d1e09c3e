//! Keys and drawing, on a stage that only notes what it is asked to do.

mod drawing;
mod keys;
mod puppet;
