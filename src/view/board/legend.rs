//! What each thing on a board does: in the script's words, or else as follows from its declarations.

use std::hash::Hasher;

use fnv::FnvHasher;

use super::Scene;
use super::emblem::Emblem;
use crate::analysis::example;
use crate::engine::{Blast, Booster, BoosterEffect, Cause, Causes, Pattern, Rules, Shape};
use crate::grid::{Layer, Offset, Tile, Topology};
use crate::level::{Element, Word, Words};
use crate::source::{capitalised, one_line};

/// Of the tiles that share a line.
const MOST_PICTURED: usize = 2;

#[derive(Clone)]
pub(crate) struct LegendLine {
    pub element: Element,
    pub emblem: Emblem,
    pub text: String,
    pub has_example: bool,
}

impl LegendLine {
    /// Lines that would say the same are one.
    pub(super) fn all_of(scene: &Scene) -> Vec<Self> {
        let mut lines = Vec::<Self>::new();
        for line in Element::all_of(&scene.level.puzzle).into_iter().filter_map(|it| Self::of(scene, it)) {
            match (lines.iter_mut().find(|other| other.text == line.text), line.emblem.clone()) {
                (Some(Self { emblem: Emblem::Several(tiles), .. }), Emblem::Several(more)) => {
                    tiles.extend(more.into_iter().take(MOST_PICTURED - tiles.len()));
                }
                (Some(_), _) => {}
                (None, _) => lines.push(line),
            }
        }
        lines
    }

    /// `None` for a tile of which there is nothing to tell.
    pub(super) fn of(scene: &Scene, element: Element) -> Option<Self> {
        let (rules, words) = (&scene.level.puzzle.rules, scene.level.words());
        let terrain = |sprite, word| Some((Emblem::Picture(scene.mark(sprite)?), words.get(word).to_owned()));
        let (emblem, text) = match element {
            Element::Tile(tile) => (Emblem::Several(vec![scene.art.of(tile).clone()]), tile_help(tile, rules, words)?),
            Element::Booster(number) => {
                let booster = &rules.inputs.boosters[number];
                let text = headed(&booster.name, &[booster_help(booster, words)], words);
                (Emblem::Several(vec![scene.art.boosters[number].clone()]), text)
            }
            Element::Pattern(number) => {
                let pattern = &rules.patterns[number];
                (pattern_emblem(scene, pattern)?, pattern_help(pattern, rules.topology, words))
            }
            Element::Conveyor => terrain("mark-conveyor", Word::HelpConveyor)?,
            Element::Portal => terrain("mark-portal-in", Word::HelpPortal)?,
            Element::Wall => (Emblem::Icon("wall"), words.get(Word::HelpWall).to_owned()),
        };
        Some(Self { element, emblem, text, has_example: example::is_possible(rules, element) })
    }

    /// The same for an element in whichever game has it.
    pub fn id(&self) -> String {
        let mut hasher = FnvHasher::default();
        hasher.write(self.text.as_bytes());
        format!("{:08x}", hasher.finish() as u32)
    }
}

/// Whether a shape matches only as it is drawn, though it could be turned.
pub(super) fn is_one_way(pattern: &Pattern, topology: Topology) -> bool {
    let Shape::Fixed(forms) = &pattern.shape else { return false };
    forms.len() == 1 && Shape::fixed(forms[0].clone(), topology, true) != pattern.shape
}

pub(super) fn pattern_emblem(scene: &Scene, pattern: &Pattern) -> Option<Emblem> {
    let rules = &scene.level.puzzle.rules;
    let is_dealt = |tile: &&Tile| rules.kind(**tile).deal_weight > 0.0;
    let mut colours = rules.colours.iter().filter(|tile| pattern.allows(rules.kind(**tile).colour));
    let tile = *colours.clone().find(is_dealt).or(colours.next())?;
    let cells = match &pattern.shape {
        Shape::Fixed(forms) => forms.iter().min_by_key(|form| form.iter().map(|cell| cell.r.abs()).max())?.clone(),
        &Shape::Connected(size) => {
            let across = (size as f32).sqrt().ceil() as i32;
            (0..size.min(9) as i32).map(|number| Offset::new(number % across, number / across)).collect()
        }
    };
    Some(Emblem::pattern(scene.art.of(tile), &cells, rules.topology))
}

fn pattern_help(pattern: &Pattern, topology: Topology, words: &Words) -> String {
    let word = match pattern.shape {
        Shape::Connected(_) if pattern.auto => Word::HelpGroup,
        Shape::Connected(_) => Word::HelpTappedGroup,
        _ if is_one_way(pattern, topology) => Word::HelpOneWay,
        _ => Word::HelpShape,
    };
    words.count(word, pattern.shape.size() as i64)
}

pub(super) fn booster_help(booster: &Booster, words: &Words) -> String {
    match (&booster.help, &booster.effect) {
        (Some(own), _) => one_line(words.script(own, None)),
        (None, BoosterEffect::Blast(blast)) => words.get(blast_word(blast)).to_owned(),
        (None, BoosterEffect::Swap) => words.get(Word::HelpFreeSwap).to_owned(),
        (None, BoosterEffect::Shuffle) => words.get(Word::HelpShuffle).to_owned(),
    }
}

fn blast_word(blast: &Blast) -> Word {
    match blast {
        Blast::Lines { across: true, down: false, .. } => Word::HelpRow,
        Blast::Lines { across: false, .. } => Word::HelpColumn,
        Blast::Lines { .. } => Word::HelpCross,
        Blast::Area(0) | Blast::Diamond(0) => Word::HelpOneCell,
        Blast::Area(_) | Blast::Diamond(_) => Word::HelpArea,
        Blast::Board => Word::HelpBoard,
        Blast::Colour => Word::HelpColour,
        Blast::Seek(_) => Word::HelpSeek,
        Blast::Drawn(_) | Blast::Hook(_) => Word::HelpBlast,
    }
}

fn tile_help(tile: Tile, rules: &Rules, words: &Words) -> Option<String> {
    if let Some(own) = &rules.kind(tile).help {
        return Some(one_line(words.script(own, None))).filter(|text| !text.is_empty());
    }
    let inner = |&tile: &Tile| rules.kind(tile).becomes.filter(|_| rules.kind(tile).peels);
    let core = std::iter::successors(Some(tile), inner).last()?;
    let kind = rules.kind(core);
    let can_be_hit = !rules.patterns.is_empty() && kind.hit_by != Causes::NONE;
    let is_layered = rules.tiles.iter().any(|outer| outer.peels && outer.becomes == Some(core));
    let facts = [
        (rules.inputs.walking.is_some_and(|walking| walking.walker == tile), Word::HelpWalker),
        (kind.fires_on_tap, Word::HelpTapFires),
        (can_be_hit && kind.layer == Layer::Floor, Word::HelpFloor),
        (kind.holds, Word::HelpHolds),
        (can_be_hit && kind.hit_by.has(Cause::Beside), Word::HelpBeside),
        (kind.hit_by_colour != 0, Word::HelpOwnColour),
        (is_layered, Word::HelpLayers),
        (kind.spreads, Word::HelpSpreads),
        (kind.is_carried(), Word::HelpCarried),
        (kind.exits, Word::HelpExits),
        (kind.countdown.is_some(), Word::HelpCountdown),
        (kind.pushable, Word::HelpPush),
        (kind.picked_into.is_some(), Word::HelpPickUp),
        (kind.opens_with.is_some(), Word::HelpOpens),
        (kind.solid || kind.fixed && !can_be_hit, Word::HelpObstacle),
    ];
    let facts = facts.into_iter().filter(|&(is_true, _)| is_true).map(|(_, word)| word);
    let sentences =
        Vec::from_iter(kind.blast.iter().map(blast_word).chain(facts).map(|word| words.get(word).to_owned()));
    if sentences == [words.get(Word::HelpObstacle)] {
        return sentences.into_iter().next();
    }
    let is_form_of_colour = rules.tile_of(kind.colour).is_some_and(|plain| plain != core);
    let name = kind.form().filter(|_| is_form_of_colour).unwrap_or(&kind.name);
    (!sentences.is_empty()).then(|| headed(name, &sentences, words))
}

fn headed(name: &str, sentences: &[String], words: &Words) -> String {
    let name = capitalised(&words.script(name, Some(1)).replace(':', " "));
    words.fill(Word::HelpLine, &[("name", &name), ("help", &sentences.join(" "))])
}
