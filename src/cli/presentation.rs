//! The checks of what is seen and heard: pictures, fonts, sounds and the letters of texts.

use std::collections::BTreeSet;
use std::sync::Arc;

use crate::engine::Sound;
use crate::level::{Level, Manifest};
use crate::source::{Diagnostic, Diagnostics, Location, Source, correction};
use crate::view::board::{Art, description};
use crate::view::{Clip, Loader, Skin};

/// A warning lists no more of the characters that no font has.
const MOST_LISTED: usize = 8;

/// Opens every file that a game or a pack names. `tried` are the sounds that need not be decoded again.
pub(super) fn check_manifest(manifest: &Manifest, tried: &mut BTreeSet<Location>) -> Diagnostics {
    let mut found = Skin::problems(&manifest.theme);
    for track in manifest.theme.tracks().filter(|track| tried.insert(track.asset.file.clone())) {
        found.keep(Clip::read(&track.asset));
    }
    if let Some(game) = &manifest.game {
        game.icon.iter().for_each(|icon| drop(found.keep(Loader::default().sprite(icon))));
        game.notices.iter().for_each(|notice| drop(found.keep(notice.file.read_text())));
    }
    let sources: Vec<_> = manifest.files.iter().filter_map(|file| file.read_text().ok()).collect();
    check_glyphs(manifest, &menu_texts(manifest), &sources, &mut found);
    found
}

/// The texts of a game's file and a pack's that players see.
pub(super) fn menu_texts(manifest: &Manifest) -> Vec<&str> {
    let of_game = manifest.game.iter().flat_map(|game| [&game.title, &game.author, &game.description]);
    let own = of_game.chain(&manifest.pack.title).chain([&manifest.pack.description]).map(String::as_str);
    own.chain(manifest.theme.words.own_texts()).collect()
}

/// `known` are the messages that the theme has already given.
pub(super) fn check_level(level: &Level, known: impl Fn(&str) -> bool) -> Diagnostics {
    let (art, rules, mut found) = (Art::load(level), &level.puzzle.rules, Diagnostics::default());
    let sources: Vec<_> = level.files.sources().cloned().collect();
    let place = |message: &str| {
        let file = level.needs().into_iter().find(|file| message.contains(file.file_name()))?;
        first_place(&sources, file.file_name())
    };
    for complaint in art.complaints.iter().chain(&art.picture_complaint).filter(|complaint| !known(complaint)) {
        found.push(Diagnostic::error(complaint).at(place(complaint).as_ref()));
    }
    for warning in art.warnings.iter().filter(|warning| !known(warning)) {
        found.push(Diagnostic::warning(warning).at(place(warning).as_ref()));
    }
    let labels = rules.tiles.iter().filter_map(|kind| kind.look.label.as_ref());
    let labels = labels.chain(rules.counters.iter().filter_map(|counter| counter.label.as_ref()));
    let labels = labels.chain(rules.inputs.buttons.iter().map(|button| &button.label));
    let mut texts: Vec<&str> = labels.map(|label| level.words().script(label, None)).collect();
    texts.extend([level.title.as_str(), description(level)].into_iter().chain(level.intro.as_deref()));
    check_glyphs(&level.manifest, &texts, &sources, &mut found);
    found
}

/// Warns of the sprites and sounds of a theme that none of its levels can use, since those are likely to be slips.
pub(super) fn check_names(manifest: &Manifest, levels: &[Arc<Level>]) -> Diagnostics {
    let (mut names, mut found) = (BTreeSet::new(), Diagnostics::default());
    for level in levels {
        let rules = &level.puzzle.rules;
        names.extend(rules.tiles.iter().map(|kind| kind.name.clone()));
        names.extend(rules.inputs.boosters.iter().map(|booster| booster.name.clone()));
        names.extend(level.sprites().map(|file| file.stem().to_owned()));
    }
    names.extend(Location::bundled("assets/tiles").children().iter().map(|file| file.stem().to_owned()));
    for (name, sprite) in manifest.theme.sprites.iter().filter(|(name, _)| !names.contains(*name)) {
        let warning = Diagnostic::warning(format!("no level has a tile or a sprite called `{name}`"));
        let help =
            correction(name, &names).unwrap_or_else(|| "`tilewright describe` lists a script's tiles".to_owned());
        found.push(warning.at(&sprite.asset.place).help(help));
    }
    let ours = Sound::NAMED.map(|(name, _)| name);
    let mut scripts = levels.iter().flat_map(|level| level.files.sources()).collect::<Vec<_>>();
    scripts.retain(|source| source.text.contains("sound"));
    for (name, track) in &manifest.theme.sounds {
        if !ours.contains(&name.as_str()) && scripts.is_empty() {
            let warning = Diagnostic::warning(format!("`{name}` is no bundled sound, and no script calls `g.sound`"));
            found.push(warning.at(&track.asset.place).help(crate::source::suggestion(name, ours)));
        }
    }
    found
}

fn check_glyphs(manifest: &Manifest, texts: &[&str], sources: &[Arc<Source>], found: &mut Diagnostics) {
    let unusual: Vec<char> = texts.iter().flat_map(|text| text.chars()).filter(|it| !it.is_ascii()).collect();
    if unusual.is_empty() {
        return;
    }
    let (skin, mut seen) = (Skin::of(&manifest.theme), BTreeSet::new());
    let missing: Vec<char> = unusual.into_iter().filter(|&it| seen.insert(it) && !skin.typefaces.has(it)).collect();
    let Some(first) = missing.first() else { return };
    let listed: Vec<String> =
        missing.iter().take(MOST_LISTED).map(|&it| format!("{it} (U+{:04X})", u32::from(it))).collect();
    let more =
        if missing.len() > MOST_LISTED { format!(", nor {} more", missing.len() - MOST_LISTED) } else { String::new() };
    let warning = Diagnostic::warning(format!("no font has a glyph for {}{more}", listed.join(", ")));
    let help = "name a font that has, as `font` under `[theme]` in tilewright.toml or pack.toml";
    found.push(warning.at(first_place(sources, &first.to_string()).as_ref()).help(help));
}

fn first_place(sources: &[Arc<Source>], text: &str) -> Option<crate::source::Place> {
    sources.iter().find_map(|source| source.text.find(text).map(|at| source.place(at..at + text.len())))
}
