//! Projects of RPG Maker MV and MZ.
