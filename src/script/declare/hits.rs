//! The options of a tile that say what hits it, and what a hit on it does.

use std::ops::Range;

use super::Draft;
use super::options::Options;
use crate::engine::{Cause, Causes, Hook, Rules, TileKind};
use crate::grid::Layer;
use crate::script::values::{Function, keyword};
use crate::source::Diagnostic;

fn causes(words: &[String], what: &str, choices: &[Cause]) -> Result<Causes, Diagnostic> {
    let named = Vec::from_iter(choices.iter().map(|&cause| (cause.name(), cause)));
    words.iter().map(|word| keyword(word, what, &named)).collect()
}

impl Draft {
    pub(super) fn add_hits(&mut self, options: &mut Options, kind: &mut TileKind) {
        let spreads_by = options.parsed("spreads_by", |words: Vec<String>| match kind.layer {
            Layer::Floor => causes(&words, "a way to spread", &[Cause::Match, Cause::Blast]),
            _ => Err(Diagnostic::error("only a floor spreads by matches and blasts").help("add `layer: \"floor\"`")),
        });
        let hit_by = options.parsed("hit_by", |words: Vec<String>| {
            causes(&words, "a way to be hit", &[Cause::Match, Cause::Blast, Cause::Beside])
        });
        kind.spreads_by = spreads_by.unwrap_or(Causes::NONE);
        kind.hit_by = hit_by.unwrap_or(if spreads_by.is_some() { Causes::NONE } else { Causes::USUAL });
        kind.lasts = options.flag("lasts", false);
        kind.on_hit = options.get("on_hit").map(|Function(name)| name);
        if let Some(name) = &kind.on_hit {
            self.called.push((name.clone(), Hook::Hit.parameters(), options.place("on_hit")));
            self.rules.hooks.insert(Hook::Hit);
        }
    }

    /// Resolves the options that name other tiles or a counter. They hold for each of the tile's `layers`.
    pub(super) fn link_hits_later(&mut self, options: &mut Options, layers: Range<usize>) {
        type Link = fn(&mut Rules, usize, &[String]) -> Result<(), Diagnostic>;
        let lists = ["gives", "unlocks"].map(|key| (key, options.get::<Vec<String>>(key)));
        let names = ["adds_to", "hit_by_colour"].map(|key| (key, options.get::<String>(key).map(|name| vec![name])));
        let links: [Link; 4] = [link_gifts, link_locks, link_counter, link_colour];
        for ((key, names), link) in lists.into_iter().chain(names).zip(links) {
            if let Some(names) = names {
                let mut layers = layers.clone();
                self.later(options.place(key), move |rules| layers.try_for_each(|number| link(rules, number, &names)));
            }
        }
        if self.rules.tiles[layers.start].lasts {
            self.later(options.place("lasts"), move |rules| check_lasting(&rules.tiles[layers.end - 1]));
        }
    }
}

fn link_gifts(rules: &mut Rules, number: usize, names: &[String]) -> Result<(), Diagnostic> {
    super::options::within(names.len(), "the number of tiles that a hit gives", 0..=64)?;
    rules.tiles[number].gives = names.iter().map(|name| rules.tile(name)).collect::<Result<_, _>>()?;
    Ok(())
}

fn link_locks(rules: &mut Rules, number: usize, names: &[String]) -> Result<(), Diagnostic> {
    rules.tiles[number].unlocks = super::patterns::tiles_of(rules, names)?.iter().collect();
    Ok(())
}

fn link_counter(rules: &mut Rules, number: usize, names: &[String]) -> Result<(), Diagnostic> {
    rules.counter(&names[0]).map(|counter| rules.tiles[number].adds_to = Some(counter))
}

fn link_colour(rules: &mut Rules, number: usize, names: &[String]) -> Result<(), Diagnostic> {
    let (name, colour) = (&names[0], rules.kind(rules.tile(&names[0])?).colour);
    let kind = &mut rules.tiles[number];
    if colour == 0 {
        return Err(Diagnostic::error(format!("`{name}` is not a colour, as it matches nothing")));
    }
    if ![0, colour].contains(&kind.colour) {
        let error =
            Diagnostic::error(format!("`{}` matches as another colour, so its matches would never clear", kind.name));
        return Err(error.help("add `hit_by: [\"beside\", \"blast\"]`"));
    }
    kind.hit_by_colour = colour;
    Ok(())
}

/// Most of these would be hit again in every wave, without end.
fn check_lasting(kind: &TileKind) -> Result<(), Diagnostic> {
    let clashes = [
        (kind.becomes.is_some(), "have `layers` or `becomes`"),
        (kind.colour != 0, "match as a colour"),
        (kind.layer == Layer::Cover, "be a cover"),
        (kind.fires_at_rest || kind.exits, "fire at rest or leave by an exit"),
    ];
    clashes.into_iter().find(|&(is_so, _)| is_so).map_or(Ok(()), |(_, what)| {
        Err(Diagnostic::error(format!("a tile that `lasts` cannot {what}")).help("a hit leaves such a tile as it is"))
    })
}
