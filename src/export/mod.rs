//! A game as one page or one program: the player, with an archive of the game's files.

mod archive;
#[cfg(not(target_family = "wasm"))]
mod gather;
#[cfg(not(target_family = "wasm"))]
pub(crate) mod html;
#[cfg(not(target_family = "wasm"))]
pub(crate) mod program;

pub(crate) use archive::Archive;
