//! Maps are drawn pixel for pixel as Tiled draws them.

use image::Rgba;

use super::{TILE_SET, World, infinite, layer, map, sheet_pixel};

const CLEAR: Rgba<u8> = Rgba([0; 4]);

pub(super) fn picture(world: &World, level: &str, actions: &str) -> image::RgbaImage {
    let report =
        world.tilewright(&["render", level, "--board-only", "--cell", "2", "-o", "out.png", "--actions", actions]);
    image::open(world.0.path("out.png")).unwrap_or_else(|_| panic!("{report}")).into_rgba8()
}

/// The pixels of a cell, in reading order.
fn cell_of(picture: &image::RgbaImage, x: u32, y: u32) -> [Rgba<u8>; 4] {
    [(0, 0), (1, 0), (0, 1), (1, 1)].map(|(right, down)| picture[(2 * x + right, 2 * y + down)])
}

fn cell(world: &World, x: u32, y: u32) -> [Rgba<u8>; 4] {
    cell_of(&picture(world, "world.tmx", ""), x, y)
}

/// The tile that begins in this column of the sheet.
fn tile(left: u32) -> [Rgba<u8>; 4] {
    [(0, 0), (1, 0), (0, 1), (1, 1)].map(|(right, down)| sheet_pixel(left + right, down))
}

#[test]
fn a_bare_map_shows_just_its_visible_tile_layers() {
    let others = r#"<objectgroup><object gid="4" x="2" y="2"/></objectgroup>"#.to_owned();
    let world = World::new(map(3, 1, &[layer("", "3,0,1"), layer("visible=\"0\"", "1,1,4"), others].concat()));
    assert_eq!([0, 1, 2].map(|x| cell(&world, x, 0)), [tile(4), [CLEAR; 4], tile(0)]);
}

#[test]
fn tiles_are_flipped_along_the_diagonal_first() {
    let numbers: Vec<String> = (0..8_u32).map(|flips| (flips << 29 | 1).to_string()).collect();
    let picture = picture(&World::new(map(8, 1, &layer("", &numbers.join(",")))), "world.tmx", "");
    let [a, b, c, d] = tile(0);
    let unmirrored = [[a, b, c, d], [a, c, b, d], [c, d, a, b], [b, d, a, c]];
    for (x, [a, b, c, d]) in (0..).zip(unmirrored) {
        assert_eq!([cell_of(&picture, x, 0), cell_of(&picture, x + 4, 0)], [[a, b, c, d], [b, a, d, c]], "{x}");
    }
}

#[test]
fn opacity_multiplies_through_groups() {
    let faint = format!("<group opacity=\"0.5\">{}</group>", layer("opacity=\"0.5\"", "4"));
    let [shown, ..] = cell(&World::new(map(1, 1, &[layer("", "1"), faint].concat())), 0, 0);
    let expected = (3 * u32::from(tile(0)[0][0]) + u32::from(tile(6)[0][0])) / 4;
    assert!(u32::from(shown[0]).abs_diff(expected) <= 1, "{shown:?}");
}

#[test]
fn margin_and_spacing_are_left_out() {
    let spaced = TILE_SET.replace("<tileset", "<tileset margin=\"1\" spacing=\"2\"");
    let world = World::new(map(1, 1, &layer("", "2"))).with("art/set.tsx", spaced);
    image::RgbaImage::from_fn(8, 4, sheet_pixel).save(world.0.path("art/sheet.png")).unwrap();
    assert_eq!(cell(&world, 0, 0), [(5, 1), (6, 1), (5, 2), (6, 2)].map(|(x, y)| sheet_pixel(x, y)));
}

#[test]
fn the_transparent_colour_is_left_out() {
    let [Rgba([red, green, blue, _]), b, c, d] = tile(0);
    let keyed = TILE_SET.replace("<image", &format!("<image trans=\"{red:02x}{green:02x}{blue:02x}\""));
    assert_eq!(cell(&World::new(map(1, 1, &layer("", "1"))).with("art/set.tsx", keyed), 0, 0), [CLEAR, b, c, d]);
}

#[test]
fn a_layer_is_moved_by_its_offset() {
    let world = World::new(map(3, 1, &layer("offsetx=\"4\"", "4,0,0")));
    assert_eq!([0, 2].map(|x| cell(&world, x, 0)), [[CLEAR; 4], tile(6)]);
}

#[test]
fn an_image_layer_is_moved_by_its_offset_or_else_by_its_position() {
    for place in [r#"offsetx="2""#, r#"x="2" y="0""#] {
        let player = r#"<objectgroup><object class="player"/></objectgroup>"#;
        let body = format!(r#"<imagelayer {place}><image source="art/sheet.png"/></imagelayer>{player}"#);
        let level = "rules = 'explore'\nmap = 'world.tmx'\nparams.exit = false";
        let drawn = picture(&World::new(map(2, 1, &body)).with("a.toml", level), "a.toml", "");
        assert_eq!(cell_of(&drawn, 1, 0), tile(0));
    }
}

#[test]
fn an_infinite_map_begins_at_its_first_block() {
    let body = r#"<layer width="1" height="1"><data encoding="csv">
        <chunk x="-1" y="-15" width="1" height="1">4</chunk></data></layer>"#;
    let picture = picture(&World::new(infinite(&map(1, 1, body))), "world.tmx", "");
    assert_eq!((picture.dimensions(), cell_of(&picture, 15, 1)), ((32, 32), tile(6)));
}

#[test]
fn in_play_a_tile_wears_its_picture_until_it_is_picked_up() {
    let player = r#"<objectgroup><object class="player"/></objectgroup>"#.to_owned();
    let world = World::new(map(3, 1, &[layer("", "1,1,1"), layer("", "0,3,0"), player].concat()))
        .with("level.toml", "rules = \"explore\"\nmap = \"world.tmx\"\nparams.exit = false");
    let shown = ["", "right; right"].map(|actions| cell_of(&picture(&world, "level.toml", actions), 1, 0));
    assert_eq!(shown, [tile(4), tile(0)]);
}
