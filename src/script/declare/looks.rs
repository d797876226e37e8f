//! What tiles look like: the script's choice, or a shape and colour of their own.

use super::Draft;
use super::options::Options;
use crate::engine::{Look, Rules};
use crate::grid::Layer;
use crate::script::{Assets, values};
use crate::source::{Diagnostic, Location, suggestion};

/// Each has a silhouette of its own.
const GEMS: [&str; 16] = [
    "red", "green", "blue", "yellow", "purple", "orange", "cyan", "pink", "lime", "teal", "indigo", "brown", "white",
    "magenta", "gold", "slate",
];

/// For the tiles that are drawn by their joins, and have no colour of their own.
const OUTLINES: [[u8; 3]; 6] =
    [[240, 98, 98], [82, 168, 240], [250, 196, 70], [96, 204, 128], [178, 128, 240], [250, 146, 72]];

const MAX_SPRITES: usize = 16;

fn bundled(folder: &str, name: &str) -> Option<Location> {
    Some(Location::bundled(&format!("assets/{folder}/{name}.svg"))).filter(Location::is_file)
}

/// A sprite that only the theme has is named as a bundled one would be, and the view puts the theme's in its place.
fn named_sprite(name: &str, assets: &Assets) -> Option<Location> {
    let is_themed = assets.sprites.iter().any(|own| own == name);
    Some(Location::bundled(&format!("assets/tiles/{name}.svg"))).filter(|file| is_themed || file.is_file())
}

impl Draft {
    /// `layer` replaces `{layer}` in the names of sprites.
    pub(super) fn looks(&self, options: &mut Options, layers: usize) -> Vec<Look> {
        let mut sprites = |key: &'static str| -> Vec<Vec<Location>> {
            let by_layer = |names: Vec<String>| (1..=layers).map(|layer| self.sprites(&names, layer)).collect();
            options.parsed(key, by_layer).unwrap_or_else(|| vec![Vec::new(); layers])
        };
        let (own, in_place) = (sprites("sprite"), sprites("sprite_in_place"));
        let (tint, label) = (
            options.parsed("tint", |text: String| tint(&text)),
            options.parsed("label", |label: rhai::Dynamic| values::shown(&label)),
        );
        let ink = options.parsed("ink", |text: String| self::tint(&text));
        own.into_iter()
            .zip(in_place)
            .map(|(sprites, in_place)| Look { sprites, tint, label: label.clone(), in_place, ink, ..Look::default() })
            .collect()
    }

    /// What only a tile has, and no booster. There is a look for each of its layers.
    pub(super) fn add_joined_looks(&self, options: &mut Options, blends: bool, looks: &mut [Look]) {
        let by_layer = |names: Vec<String>| (1..=looks.len()).map(|layer| self.sprites(&names, layer)).collect();
        let mut bodies = options.parsed("body", by_layer).map(Vec::into_iter).unwrap_or_default();
        let tint_in_place = options.parsed("tint_in_place", |text: String| tint(&text));
        let tints = options.parsed("tints", |texts: Vec<String>| tints(&texts)).unwrap_or_default();
        for look in looks {
            (look.bodies, look.tints) = (bodies.next().unwrap_or_default(), tints.clone());
            (look.blends, look.tint_in_place) = (blends, tint_in_place);
        }
    }

    fn sprites(&self, names: &[String], layer: usize) -> Result<Vec<Location>, Diagnostic> {
        if names.len() > MAX_SPRITES {
            return Err(Diagnostic::error(format!("this is past the limit of {MAX_SPRITES} sprites for one tile")));
        }
        let sprite = |name: String| match named_sprite(&name, &self.script.assets) {
            None => self.image("tiles", &name).transpose(),
            named => named.map(Ok),
        };
        names.iter().map(|name| name.replace("{layer}", &layer.to_string())).filter_map(sprite).collect()
    }

    /// A bundled image by its name, or a file in the game's folder, or else in or below that of the script.
    /// A replay carries no images, so there a missing one is left out.
    pub(super) fn image(&self, folder: &str, name: &str) -> Result<Option<Location>, Diagnostic> {
        let script = self.place.as_ref().map_or(&self.script.location, |place| &place.source.location);
        let owner = if self.script.assets.folder.is_some() { "game" } else { "script" };
        let outside = || Diagnostic::error(format!("the image `{name}` is outside the {owner}'s folder"));
        let own = match &self.script.assets.folder {
            Some(game) => script.below(name).or_else(|| script.inside(name, game)),
            None => script.below(name),
        };
        let leave_out = || {
            self.missing_images.borrow_mut().insert(name.to_owned());
            Ok(None)
        };
        let Some(own) = own else { return if self.files.is_sealed() { leave_out() } else { Err(outside()) } };
        match bundled(folder, name).or(own.is_file().then(|| own.clone())) {
            None if self.files.is_sealed() => leave_out(),
            None if name.contains('.') => Err(Diagnostic::error(format!("there is no image file {own}"))),
            None => {
                let names = Location::bundled(&format!("assets/{folder}")).children();
                Err(Diagnostic::error(format!("there is no bundled image `{name}`"))
                    .help(suggestion(name, names.iter().map(Location::stem))))
            }
            found => Ok(found),
        }
    }
}

pub(super) fn tints(texts: &[String]) -> Result<Vec<[u8; 3]>, Diagnostic> {
    texts.iter().map(|text| tint(text)).collect()
}

fn tint(text: &str) -> Result<[u8; 3], Diagnostic> {
    let colour = text.trim().parse::<svgtypes::Color>().ok().filter(|colour| colour.alpha == u8::MAX);
    let refuse = || Diagnostic::error(format!("`{text}` is not a tint, which is written as in \"#ff8800\""));
    colour.map(|colour| [colour.red, colour.green, colour.blue]).ok_or_else(refuse)
}

/// Gives a sprite to everything that has none: the theme's or the bundled one of its name, or else a spare gem.
pub(super) fn fill_in(rules: &mut Rules, assets: &Assets) {
    let by_name = |look: &mut Look, name: &str| {
        if look.sprites.is_empty() {
            look.sprites.extend(named_sprite(name, assets).or_else(|| look.tint.and(bundled("tiles", "block"))));
        }
    };
    for (number, kind) in rules.tiles.iter_mut().enumerate() {
        let is_untinted = kind.look.tint.is_none() && kind.look.tints.is_empty() && kind.look.bodies.is_empty();
        if kind.look.is_text {
            continue;
        }
        if !kind.is_outlined() {
            by_name(&mut kind.look, &kind.name);
        } else if is_untinted && kind.look.sprites.is_empty() {
            // The outline then takes the colour of the sprite.
            kind.look.sprites.extend(named_sprite(&kind.name, assets));
            kind.look.tint = kind.look.sprites.is_empty().then_some(OUTLINES[number % OUTLINES.len()]);
        }
    }
    rules.inputs.boosters.iter_mut().for_each(|booster| by_name(&mut booster.look, &booster.name));

    let gems = || GEMS.iter().filter_map(|name| bundled("tiles", name));
    let mut spare: Vec<Location> =
        gems().filter(|gem| !rules.tiles.iter().any(|kind| kind.look.sprites.contains(gem))).rev().collect();
    let mut reused = gems().cycle();
    for number in 0..rules.tiles.len() {
        let kind = &rules.tiles[number];
        if !kind.look.sprites.is_empty() || kind.is_outlined() || kind.look.is_text {
            continue;
        }
        let plain = rules
            .tile_of(kind.colour)
            .filter(|plain| plain.number() < number)
            .map(|plain| rules.kind(plain).look.clone());
        // Where the shape is not its own, a label tells it apart.
        let (look, label) = match plain {
            Some(look) => (look, Some(kind.form().unwrap_or(&kind.name).to_owned())),
            None => match spare.pop() {
                Some(gem) if kind.layer == Layer::Main => (Look { sprites: vec![gem], ..Look::default() }, None),
                // A gem under or over another would be hidden, or hide it.
                _ if kind.layer != Layer::Main => (backing(kind.layer, number), None),
                _ => {
                    (Look { sprites: reused.next().into_iter().collect(), ..Look::default() }, Some(kind.name.clone()))
                }
            },
        };
        let own = &mut rules.tiles[number].look;
        *own =
            Look { label: own.label.take().or(label), sprites: look.sprites, tint: look.tint, ..std::mem::take(own) };
    }
}

fn backing(layer: Layer, number: usize) -> Look {
    const TINTS: [[u8; 3]; 5] = [[96, 120, 190], [90, 150, 120], [170, 110, 150], [180, 150, 90], [110, 160, 180]];
    let sprite = if layer == Layer::Floor { "block" } else { "ice" };
    Look {
        sprites: bundled("tiles", sprite).into_iter().collect(),
        tint: Some(TINTS[number % TINTS.len()]),
        ..Look::default()
    }
}
