//! Maps made with Tiled.

pub(crate) mod scenery;
