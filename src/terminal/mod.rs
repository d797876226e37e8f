//! Playing in a terminal.
