//! From classes to game tiles.

use std::fs;

use super::{TILE_SET, World, infinite, layer, map, packed};
use crate::bench::utf16_le;

#[test]
fn every_encoding_gives_the_same_board() {
    // The wall has all four flag bits set.
    let numbers = [1, 0xF000_0002_u32, 3, 0];
    let bytes: Vec<u8> = numbers.iter().flat_map(|number| number.to_le_bytes()).collect();
    let plain = [
        format!("<data encoding=\"csv\">\n1,{},\n3,0\n</data>", numbers[1]),
        format!("<data><tile gid=\"1\"/><tile gid=\"{}\"/><tile gid=\"3\"/><tile/></data>", numbers[1]),
    ];
    for data in plain.into_iter().chain(["", "zlib", "gzip", "zstd"].map(|compression| packed(compression, &bytes))) {
        let world = World::new(map(2, 2, &format!("<layer width=\"2\" height=\"2\">{data}</layer>")));
        assert_eq!(world.rows(), ["grass+player wall", "coin -"], "{data}");
    }
}

#[test]
fn higher_layers_win_and_unknown_classes_are_scenery() {
    let layers = [
        layer("", "1,1,1,2,1"),
        format!("<group>{}</group>", layer("", "2,3,4,1,0")),
        layer(r#"class="water" visible="0""#, "0,0,0,0,5"),
    ];
    assert_eq!(World::new(map(5, 1, &layers.concat())).rows(), ["wall grass+coin grass+player grass water"]);
}

#[test]
fn objects_fill_the_cells_that_they_cover() {
    let objects = r#"<objectgroup>
        <object class="player" x="1" y="1"><point/></object>
        <object type="water" x="2.2" y="0" width="3.6" height="4"/>
        <object gid="3" x="6" y="4" width="2" height="4"/>
        <object template="art/crate.tx" x="0" y="4"/>
        <object class="trigger" x="0" y="0"><polygon points="0,0 4,4 0,4"/></object>
    </objectgroup>"#;
    let template = r#"<template><tileset firstgid="1" source="set.tsx"/><object class="crate" gid="4"/></template>"#;
    let world = World::new(map(4, 2, objects)).with("art/crate.tx", template);
    assert_eq!(world.rows(), ["player water water -", "crate water water coin"]);
}

#[test]
fn the_nearest_class_wins() {
    let objects = r#"<group class="rock"><objectgroup>
        <object class="player" x="1"/><object x="3"/><object template="a.tx" x="5"/><object template="a.tx" class="exit" x="7"/>
        </objectgroup><objectgroup class="water"><object x="9"/></objectgroup></group>"#;
    let world = World::new(map(5, 1, objects)).with("a.tx", r#"<template><object class="coin"/></template>"#);
    assert_eq!(world.rows(), ["player rock coin exit water"]);
}

#[test]
fn an_infinite_map_is_cut_to_the_blocks_that_hold_tiles() {
    let chunk = |x, y, number| format!(r#"<chunk x="{x}" y="{y}" width="1" height="1">{number}</chunk>"#);
    let chunks = [chunk(-16, -32, 2), chunk(1, -31, 3), chunk(500, 500, 0)].concat();
    let body = format!(
        r#"<layer width="9" height="9"><data encoding="csv">{chunks}</data></layer>
        <objectgroup><object class="player" x="-30" y="-64"/></objectgroup>"#
    );
    let rows = World::new(infinite(&map(9, 9, &body))).rows();
    assert_eq!(rows.len(), 16);
    assert_eq!(rows[0], format!("wall player{}", " -".repeat(30)));
    assert_eq!(rows[1].split(' ').position(|cell| cell == "coin"), Some(17));
}

#[test]
fn a_bare_map_is_won_at_its_exit_and_without_one_goes_on() {
    let ground = layer("", "1,1,3");
    let report = World::new(map(3, 1, &ground)).run("right; right");
    assert_eq!((&report["outcome"], &report["counters"]["coins"]), (&"playing".into(), &1.into()));
    assert_eq!(report["refused"][0], "right");

    let exit = r#"<objectgroup><object class="exit" x="0" y="0"/></objectgroup>"#;
    assert_eq!(World::new(map(3, 1, &(ground + exit))).run("left")["outcome"], "won");
}

#[test]
fn a_level_plays_a_map_by_its_own_rules() {
    let objects = r#"<objectgroup><object class="player" x="0" y="0"/><object class="crate" x="2" y="0"/>
        <object class="goal" x="4" y="0"/></objectgroup>"#;
    let world = World::new(map(4, 1, &(layer("", "1,1,1,2") + objects)))
        .with("level.toml", "rules = \"sokoban\"\nmap = \"world.tmx\"");
    let report = world.tilewright(&["run", "level.toml", "--actions", "right"]);
    assert_eq!((&report["board"][0], &report["outcome"]), (&"-@*#".into(), &"won".into()));
}

#[test]
fn a_replay_carries_the_map_and_its_tile_set() {
    let world = World::new(map(3, 1, &layer("", "2,1,3")));
    let played = world.tilewright(&["run", "world.tmx", "--actions", "right", "--record", "game.replay"]);
    fs::remove_dir_all(world.0.path("art")).unwrap();
    fs::remove_file(world.0.path("world.tmx")).unwrap();
    assert_eq!(played["counters"]["coins"], 1);
    assert_eq!(world.tilewright(&["replay", "game.replay"]), played);
}

#[test]
fn files_as_people_save_them_give_the_same_board() {
    let text = format!("\u{feff}<?xml version=\"1.0\" encoding=\"UTF-16\"?>\n{}", map(2, 1, &layer("", "1,2")));
    let utf16 = utf16_le(&text.replace('\n', "\r\n"));
    let world = World::new(utf16).with("art/set.tsx", format!("<!DOCTYPE tileset SYSTEM \"map.dtd\">{TILE_SET}"));
    assert_eq!(world.rows(), ["grass+player wall"]);
}
