//! A dice journey whose state lives in files.
