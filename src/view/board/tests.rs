//! The view as a player meets it.
