//! Declarations of tiles and their map characters.

use rhai::{Array, Dynamic, Map};

use super::options::Options;
use super::{Declarer, Draft};
use crate::engine::{Cause, Key, MAX_TILES, MAX_WEIGHT, Rules, TileKind};
use crate::grid::{Colour, Joins, Layer, Stance, Tile, Topology};
use crate::script::api::Api;
use crate::script::values::{self, keyword, list};
use crate::source::Diagnostic;

const WEIGHTS: std::ops::RangeInclusive<f64> = 0.0..=MAX_WEIGHT;
/// Of one kind of piece.
const MAX_KEYS: usize = 256;
/// Editors put it after some characters unasked.
const VARIATION: char = '\u{fe0f}';
/// The place among box-drawing characters of the one that goes right and left.
const HORIZONTAL: usize = 0b0101;

#[derive(Clone, Copy, PartialEq)]
enum Joining {
    Ends,
    Alike,
}

impl Joining {
    const NAMED: [(&str, Self); 2] = [("ends", Self::Ends), ("alike", Self::Alike)];
}

pub(super) fn register(api: &mut Api, declarer: &Declarer) {
    declarer.add(
        api,
        "tile(name: String, options?: Map)",
        "A kind of tile. A name such as `red:row` matches as `red`, and goals, pairs and queries know it as `red` and as `row` too. Options:\n\
         - `key`: its map character\n\
         - `weight`: its share of random tiles (default 0); `deal_weight` and `refill_weight` set the two apart\n\
         - `at_most`: no more are drawn while the board holds this many\n\
         - `layer`: \"floor\", \"main\" (the default) or \"cover\". A cover takes a hit in place of the tile under it; a floor is hit when the tile on it clears.\n\
         - `colour`: the name of the tile that it matches as, or `false` to match nothing\n\
         - `sprite`: a bundled sprite's name or an SVG or PNG file beside the script, or a list of up to 16, bottom first. By default, the bundled one of its name, or else a shape and colour of its own.\n\
         - `looks_like`: the tile that players, hints and bots [see in its place](secrets.md)\n\
         - `sprite_in_place`: drawn as well while it is where `win_when` wants it, or is a given\n\
         - `tint`: a colour such as \"#ff8800\" that multiplies the sprite, which is then a plain block by default\n\
         - `label`: text on the tile\n\
         - `ink`: the colour of that text, which is made darker or lighter where it could not be read\n\
         - `help`: a sentence for [the legend](teaching.md#the-legend), in place of what follows from its other options\n\
         - `points`: scored when it is hit, picked up or made by merging\n\
         - `fixed`: does not fall, and only a conveyor moves it. It matches only if its name or `colour` gives it another tile's colour.\n\
         - `swappable`: `false` for a tile that falls but cannot be swapped\n\
         - `holds`: a cover that keeps the tile under it from moving\n\
         - `hit_by`: a list of \"match\", \"blast\" and \"beside\" (a match next to it); by default the first two\n\
         - `hit_by_colour`: only matches and blasts of [this colour](elements.md#blockers-of-one-colour) hit it\n\
         - `lasts`: a hit leaves it as it is\n\
         - `gives`: a tile, or a list of tiles, that each hit on it [collects](elements.md#generators)\n\
         - `adds_to`: a counter that each hit on it adds 1 to\n\
         - `unlocks`: a tile, or a list of tiles. Each hit on it [hits the nearest of those](elements.md#keys-and-chests), whatever that is `hit_by`.\n\
         - `on_hit`: the name of a function `fn name(g, hit)` that runs for [each hit](elements.md#a-hook-for-a-hit) on it\n\
         - `spreads_by`: a list of \"match\" and \"blast\", which [carry this floor](elements.md#a-floor-that-spreads) to the other cells that they hit. It is then `hit_by` nothing by default.\n\
         - `layers`: how many hits it takes. It declares `name`, `name:2` and so on; `{layer}` in a sprite is the number, and `key` has a character for each.\n\
         - `becomes`: the tile that a hit leaves in its place\n\
         - `blast`: what it clears when it is cleared: a blast, a drawn shape, or the name of a function `fn name(g, at)` that returns cells, in which `g.firing` is the tile\n\
         - `fires`: a list of further things that set it off: \"tap\", \"swap\", \"rest\" (coming to rest)\n\
         - `stops_lines`: row and column blasts end at it\n\
         - `exits`: it is collected when it rests on an exit\n\
         - `spreads`: after a move that destroyed none of it, it takes a neighbour\n\
         - `countdown`: the number that it starts with. Each move lowers it, and at 0 the game is lost.\n\
         - `solid`: a floor or cover that nothing walks or is pushed onto\n\
         - `pushable`: the walker, or `g.push`, can push it\n\
         - `pickup`: walking onto it collects it, and adds 1 to the counter of this name\n\
         - `opens_with`: walking into it removes it, for 1 of the counter of this name\n\
         - `merges_into`: what two of it make in `g.tilt`\n\
         - `piece`: cells of it that are joined are one [piece](pieces.md). Its `key` may list several characters, as in \"B-Z\".\n\
         - `shape`: rows drawn with `X` and `.`: the cells that it takes in a tray, for `g.place`, and as a piece in a map\n\
         - `joins`: \"ends\" gives it ends that are drawn as a pipe, and the `key` \"─\" or \"━\" is then every light or heavy box-drawing character. \"alike\" draws it as one with like neighbours.\n\
         - `faces`: it keeps the side that it faces, and its sprite, which is drawn facing right, turns with it\n\
         - `body`: a picture of a whole piece, drawn facing right, or a list of which it has the one nearest to its proportions\n\
         - `tints`: a list of tints that the pieces of a map take in turn\n\
         - `tint_in_place`: its tint while it is where `win_when` wants it, or is a given",
        Draft::tile,
    );
    declarer.add(
        api,
        "key(character: String, tiles: Array)",
        "A map character for several tiles, bottom first; for an empty cell, `[]`; for a gap, \"gap\". \
         The list may also say \"facing up\", \"ends left down\" or \"piece A\".",
        Draft::key,
    );
    declarer.add(
        api,
        "colours() -> Array",
        "The names of the colours declared so far that have a weight or a key.",
        Draft::colour_names,
    );
    declarer.add(
        api,
        "is_tile(name: String) -> bool",
        "Whether a tile declared so far answers to this name.",
        Draft::is_tile,
    );
}

impl Draft {
    fn colour_names(&mut self) -> Result<Array, Diagnostic> {
        let kinds = self.rules.colours.iter().map(|&tile| self.rules.kind(tile));
        Ok(list(
            kinds
                .filter(|kind| kind.key.is_some() || kind.deal_weight + kind.refill_weight > 0.0)
                .map(|kind| kind.name.clone()),
        ))
    }

    fn is_tile(&mut self, name: &str) -> Result<bool, Diagnostic> {
        Ok(self.rules.tiles.iter().any(|kind| kind.answers_to(name)))
    }

    fn tile(&mut self, name: &str, options: Map) -> Result<(), Diagnostic> {
        if name.trim().is_empty() || ["?", ".", "#"].contains(&name) {
            return Err(Diagnostic::error(format!("`{name}` cannot be the name of a tile")));
        }
        super::check_length(name)?;
        let mut options = self.options("tile", options);
        let layers = options.within("layers", 1..=32_i64).unwrap_or(1) as usize;
        let joining = options.parsed("joins", |word: String| keyword(&word, "a way to join", &Joining::NAMED));
        let (kind, first) = (self.behaviour(name, joining, &mut options), self.rules.tiles.len());
        let keys = options
            .parsed("key", |text: String| self.keys_of(&kind, Tile::new(first), &text, layers))
            .unwrap_or_default();
        let mut looks = self.looks(&mut options, layers);
        self.add_joined_looks(&mut options, joining == Some(Joining::Alike), &mut looks);
        for (layer, look) in looks.into_iter().enumerate() {
            let mut kind = TileKind { look, key: keys.get(layer).copied(), ..kind.clone() };
            if layer > 0 {
                kind.name = format!("{name}:{}", layer + 1);
                (kind.becomes, kind.peels, kind.blast) = (Some(Tile::new(first + layer - 1)), true, None);
            }
            if layer + 1 < layers {
                (kind.deal_weight, kind.refill_weight) = (0.0, 0.0);
            }
            self.push_tile(kind)?;
        }
        self.link_later(&mut options, first);
        self.link_hits_later(&mut options, first..first + layers);
        options.finish(&mut self.found);
        Ok(())
    }

    pub(super) fn push_tile(&mut self, kind: TileKind) -> Result<(), Diagnostic> {
        if self.rules.tiles.iter().any(|other| other.name == kind.name) {
            return Err(Diagnostic::error(format!("the tile `{}` is declared twice", kind.name)));
        }
        if self.rules.tiles.len() == MAX_TILES {
            return Err(Diagnostic::error(format!("the script passed the limit of {MAX_TILES} tiles")));
        }
        if kind.layer != Layer::Main && kind.deal_weight + kind.refill_weight > 0.0 {
            return Err(Diagnostic::error(format!(
                "`{}` has a weight, but only tiles of the main layer are drawn at random",
                kind.name
            )));
        }
        if kind.layer != Layer::Main && (kind.can_join() || kind.faces || !kind.shape.is_empty()) {
            let message = format!(
                "`{}` is a floor or a cover, but only main tiles are pieces, face a side or have ends",
                kind.name
            );
            return Err(Diagnostic::error(message));
        }
        if usize::from(kind.colour) > self.rules.colours.len() {
            self.rules.colours.push(Tile::new(self.rules.tiles.len()));
        }
        self.rules.tiles.push(kind);
        Ok(())
    }

    fn behaviour(&mut self, name: &str, joining: Option<Joining>, options: &mut Options) -> TileKind {
        let weight = options.within("weight", WEIGHTS).unwrap_or(0.0);
        let triggers = ["tap", "swap", "rest"].map(|word| (word, word));
        let fires = options.parsed("fires", |words: Vec<String>| {
            words.iter().map(|word| keyword(word, "a way to fire", &triggers)).collect()
        });
        let fires: Vec<&str> = fires.unwrap_or_default();
        let mut kind = TileKind {
            layer: options.parsed("layer", |word: String| values::layer(&word)).unwrap_or_default(),
            deal_weight: options.within("deal_weight", WEIGHTS).unwrap_or(weight),
            refill_weight: options.within("refill_weight", WEIGHTS).unwrap_or(weight),
            at_most: options.within("at_most", 0..=1_000_000_i64).map(|most| most as u32),
            help: options.get("help"),
            points: options.get("points").unwrap_or(0),
            fixed: options.flag("fixed", false),
            swappable: options.flag("swappable", true),
            holds: options.flag("holds", false),
            blast: self.blast_option(options),
            stops_lines: options.flag("stops_lines", false),
            fires_on_tap: fires.contains(&"tap"),
            fires_on_swap: fires.contains(&"swap"),
            fires_at_rest: fires.contains(&"rest"),
            exits: options.flag("exits", false),
            spreads: options.flag("spreads", false),
            countdown: options.within("countdown", 1..=9999_i64).map(|start| start as i32),
            solid: options.flag("solid", false),
            pushable: options.flag("pushable", false),
            ..TileKind::new(name)
        };
        kind.has_ends = joining == Some(Joining::Ends);
        self.add_shape(options, &mut kind);
        self.add_hits(options, &mut kind);
        let chosen = options.parsed("colour", |colour: Dynamic| match colour.as_bool() {
            Ok(false) => Ok(0),
            _ if values::is_tint(&colour) => {
                Err(Diagnostic::error("`colour` is the tile that this one matches as, and not its look")
                    .help("did you mean `tint`?"))
            }
            _ => self
                .rules
                .tile(&values::read::<String>(&colour, "`colour`, unless it is false,")?)
                .map(|tile| self.rules.kind(tile).colour),
        });
        if kind.layer == Layer::Main && kind.hit_by.has(Cause::Match) {
            kind.colour = chosen.unwrap_or_else(|| self.default_colour(&kind));
        }
        kind
    }

    /// That of the tile named before the colon, or else a new one while they last.
    fn default_colour(&self, kind: &TileKind) -> Colour {
        let plain =
            kind.name.split_once(':').and_then(|(plain, _)| self.rules.tiles.iter().find(|other| other.name == plain));
        match plain {
            Some(plain) => plain.colour,
            None if kind.fixed || kind.lasts || kind.is_body && kind.shape.len() > 1 => 0,
            None => Colour::try_from(self.rules.colours.len() + 1).unwrap_or(0),
        }
    }

    fn link_later(&mut self, options: &mut Options, number: usize) {
        type Link = fn(&mut Rules, usize, &str) -> Result<(), Diagnostic>;
        let links: [(&'static str, Link); 5] = [
            ("looks_like", super::logic::disguise),
            ("becomes", |rules, number, name| rules.tile(name).map(|tile| rules.tiles[number].becomes = Some(tile))),
            ("merges_into", |rules, number, name| {
                rules.main_tile(name).map(|tile| rules.tiles[number].merges_into = Some(tile))
            }),
            ("pickup", |rules, number, name| {
                rules.counter(name).map(|counter| rules.tiles[number].picked_into = Some(counter))
            }),
            ("opens_with", |rules, number, name| {
                rules.counter(name).map(|counter| rules.tiles[number].opens_with = Some(counter))
            }),
        ];
        for (key, link) in links {
            if let Some(name) = options.get::<String>(key) {
                self.later(options.place(key), move |rules| link(rules, number, &name));
            }
        }
    }

    /// A tile's own character for each of its layers. Any further ones become keys of the script's.
    fn keys_of(&mut self, kind: &TileKind, tile: Tile, text: &str, layers: usize) -> Result<Vec<char>, Diagnostic> {
        let boxes = Joins::GLYPHS.iter().find(|glyphs| kind.has_ends && text.parse() == Ok(glyphs[HORIZONTAL]));
        if let Some(glyphs) = boxes.filter(|_| layers == 1) {
            if self.rules.topology != Topology::Square {
                let error = Diagnostic::error("box-drawing characters have four sides, and hexagons six");
                return Err(error.help("give keys such as key(\"/\", [\"pipe\", \"ends up-right down-left\"])"));
            }
            self.free_keys(&String::from_iter(glyphs), glyphs.len())?;
            let stance = |bits| Stance { joins: Joins::from_bits(bits), ..Stance::NONE };
            self.rules
                .keys
                .extend((0..).zip(glyphs).skip(1).map(|(bits, &key)| (key, Key::Tiles(vec![tile], stance(bits)))));
            return Ok(vec![glyphs[0]]);
        }
        if !kind.is_body || layers > 1 {
            return self.free_keys(text, layers);
        }
        let text = with_ranges(text)?;
        let mut keys = self.free_keys(&text, text.chars().filter(|&key| key != VARIATION).count().max(1))?;
        self.rules.keys.extend(keys.drain(1..).map(|key| (key, Key::Tiles(vec![tile], Stance::NONE))));
        Ok(keys)
    }

    /// The characters of `text`, if there are `count` and none is taken.
    pub(super) fn free_keys(&self, text: &str, count: usize) -> Result<Vec<char>, Diagnostic> {
        let keys: Vec<char> = text.chars().filter(|&key| key != VARIATION).collect();
        if keys.len() != count || keys.iter().any(|key| key.is_whitespace() || key.is_control()) {
            let needed = if count == 1 {
                "one visible character".to_owned()
            } else {
                format!("{count} visible characters, one for each layer")
            };
            return Err(Diagnostic::error(format!("a key must be {needed}, but this is `{text}`")));
        }
        let of_tiles = self.rules.tiles.iter().filter(|kind| kind.key.is_some_and(|key| keys.contains(&key)));
        let further =
            self.rules.keys.iter().filter(|(key, _)| keys.contains(key)).filter_map(|(_, meaning)| match meaning {
                Key::Tiles(tiles, _) => self.rules.tiles.get(tiles.first()?.number()),
                Key::Gap => None,
            });
        match of_tiles.chain(further).next() {
            Some(owner) => Err(Diagnostic::error(format!("the key `{text}` already stands for `{}`", owner.name))),
            None => Ok(keys),
        }
    }

    fn key(&mut self, character: &str, tiles: Dynamic) -> Result<(), Diagnostic> {
        let character = self.free_keys(character, 1)?[0];
        let names: Vec<String> = values::read(&tiles, "what a key stands for")?;
        self.later(None, move |rules| {
            let key = if names == ["gap"] && rules.tile("gap").is_err() {
                Key::Gap
            } else {
                tiles_and_stance(&names, rules)?
            };
            rules.keys.push((character, key));
            Ok(())
        });
        Ok(())
    }
}

fn tiles_and_stance(names: &[String], rules: &Rules) -> Result<Key, Diagnostic> {
    let (mut tiles, mut stance) = (Vec::new(), Stance::NONE);
    for name in names {
        match (rules.tile(name), stance.reading(name, rules.topology)) {
            (Err(_), Some(read)) => stance = read?,
            (tile, _) => tiles.push(tile?),
        }
    }
    rules.check_stance(tiles.iter().copied().rfind(|&tile| rules.kind(tile).layer == Layer::Main), stance)?;
    Ok(Key::Tiles(tiles, stance))
}

/// With each range such as `B-Z` written out.
fn with_ranges(text: &str) -> Result<String, Diagnostic> {
    let written = Vec::from_iter(text.chars());
    let (mut keys, mut rest) = (String::new(), &written[..]);
    while let [first, more @ ..] = rest {
        let (last, after) = if let ['-', last, after @ ..] = more { (last, after) } else { (first, more) };
        keys.extend((*first..=*last).take(MAX_KEYS + 1));
        if last < first || keys.chars().count() > MAX_KEYS {
            return Err(Diagnostic::error(format!(
                "a key lists up to {MAX_KEYS} characters, and a range such as `B-Z` rises"
            )));
        }
        rest = after;
    }
    Ok(keys)
}
