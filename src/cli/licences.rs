//! `tilewright licences`

use super::{Done, Output, Verdict};
use crate::level::collection::Collection;
use crate::view::shell::LICENCES;

/// Those of an exported game's own files come first.
pub(super) fn show(game: Option<&Collection>, output: Output) -> Done {
    let own = game.into_iter().flat_map(|game| &game.manifest.game).flat_map(|game| &game.notices);
    let own: Vec<_> = own.map(|notice| notice.file.read_text()).collect::<Result<_, _>>()?;
    let texts = Vec::from_iter(own.iter().map(|source| source.text.as_str()).chain([LICENCES]));
    output.show_text(&texts.join("\n"))?;
    Ok(Verdict::Passed)
}
