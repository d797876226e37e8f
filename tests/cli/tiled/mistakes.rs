//! What is not supported is named, with its file and line.

use rand::{Rng, SeedableRng};
use rand_pcg::Pcg64;
use serde_json::Value;
use tilewright::Level;

use super::{TILE_SET, World, infinite, layer, map, packed};

#[track_caller]
fn assert_names(finding: &Value, file: &str, line: u64, cause: &str) {
    assert!(finding["message"].as_str().is_some_and(|message| message.contains(cause)), "{cause}: {finding}");
    assert!(finding["file"].as_str().is_some_and(|name| name.ends_with(file)), "{cause}: {finding}");
    assert_eq!(finding["line"], line, "{cause}");
}

fn objects(objects: &str) -> String {
    format!("<objectgroup>{objects}</objectgroup>")
}

#[test]
fn errors_in_a_map() {
    let plain = map(2, 1, &layer("", "1,1"));
    let with_data = |data: &str| map(2, 1, &format!(r#"<layer width="2" height="1">{data}</layer>"#));
    let chunks = |chunks: &str| infinite(&with_data(&format!(r#"<data encoding="csv">{chunks}</data>"#)));
    let chunk = |x: i32| format!(r#"<chunk x="{x}" y="0" width="1" height="1">1</chunk>"#);
    let largest = format!(r#"<layer width="1024" height="1024">{}</layer>"#, packed("zstd", &vec![0; 4 << 20]));
    let mistakes = [
        (plain.replace("orthogonal", "isometric"), 1, "isometric maps are not supported"),
        ("{ \"type\": \"map\" }".to_owned(), 1, "needs a `width`"),
        (map(1025, 1, ""), 1, "1024x1024"),
        (plain.replace("tilewidth=\"2\"", "tilewidth=\"0\""), 1, "`tilewidth` must be"),
        (plain.replace("set.tsx", "lost.tsx"), 2, "no such file"),
        (plain.replace("</map>", ""), 3, "ends in the middle"),
        (plain.replace("firstgid=\"1\"", "firstgid=\"2\""), 3, "tile 1 is in none of the tile sets"),
        (map(3, 1, &layer("", "1,1")), 3, "must be 3x1"),
        (map(2, 1, &layer("opacity=\"0,5\"", "1,1")), 3, "`opacity` must be a number"),
        (map(2, 1, &layer("", "1,x")), 3, "`x` is not a tile's number"),
        (with_data(r#"<data encoding="csv">1</data>"#), 3, "1 tiles for its 2 cells"),
        (with_data(&packed("zlib", &vec![0; 1 << 20])), 3, "more tiles than its 2 cells"),
        (with_data(&packed("lzma", &[0; 8])), 3, "`lzma` is not supported"),
        (with_data(&packed("zlib", &[0; 8]).replace("zlib", "gzip")), 3, "damaged"),
        (map(1024, 1024, &largest.replace('\n', "").repeat(9)), 3, "cells in all"),
        (chunks(&[chunk(0), chunk(5000)].concat()), 1, "1024x1024"),
        (chunks(&chunk(i32::MAX)), 3, "`x` must be"),
        (map(2, 1, &["<group>".repeat(5000), "</group>".repeat(5000)].concat()), 3, "nested 64 deep"),
        (map(2, 1, &objects(r#"<object class="coin" x="9" y="0"/>"#)), 3, "outside the map"),
        (map(2, 1, &objects(r#"<object class="wall"><polygon points="0,0"/></object>"#)), 3, "a polygon"),
        (map(2, 1, &objects(r#"<object class="player" width="4" height="2"/>"#)), 1, "needs one `player`"),
    ];
    for (map, line, cause) in mistakes {
        assert_names(&World::new(map).run("")["errors"][0], "world.tmx", line, cause);
    }
}

#[test]
fn errors_in_the_files_that_a_map_names() {
    let mistakes = [
        ("set.tsx", TILE_SET.replace("sheet.png", "lost.png"), 2, "no such file"),
        ("set.tsx", TILE_SET.replace("sheet.png", "set.tsx"), 2, "is not a PNG"),
        ("set.tsx", TILE_SET.replace("source=\"sheet.png\"", "format=\"png\""), 2, "embedded pictures"),
        ("set.tsx", r#"<tileset source="set.tsx"/>"#.to_owned(), 1, "cannot name another"),
        ("set.tsx", map(1, 1, ""), 1, "should be Tiled's <tileset>"),
        ("a.tx", r#"<template><object template="a.tx"/></template>"#.to_owned(), 1, "cannot use another"),
    ];
    for (file, text, line, cause) in mistakes {
        let world = World::new(map(1, 1, &objects(r#"<object template="art/a.tx"/>"#)));
        assert_names(&world.with(&format!("art/{file}"), text).run("")["errors"][0], file, line, cause);
    }
}

#[test]
fn what_is_drawn_differently_gives_a_warning() {
    let animated = r#"<tileset firstgid="9" tilewidth="2" tileheight="2"><tile id="0"><animation/></tile></tileset>"#;
    let features = [
        (layer("parallaxx=\"0.5\"", "1,1"), "parallax"),
        (layer("mode=\"multiply\"", "1,1"), "blend modes"),
        (layer("", "1,7"), "tile 6 is not drawn"),
        (objects(r#"<object class="crat"/>"#), "the class `crat` names no tile"),
        (r#"<imagelayer repeatx="1"><image source="art/sheet.png"/></imagelayer>"#.to_owned(), "repeating"),
        (objects("<object><text>Hello</text></object>"), "text objects"),
        (objects(r#"<object gid="4" rotation="45"/>"#), "rotated objects"),
        (objects(r#"<object gid="3" y="2"/><object class="coin" gid="4" y="2"/>"#), "several pictures"),
        (animated.to_owned(), "animated tiles"),
    ];
    for (body, cause) in features {
        let report = World::new(map(2, 1, &body)).tilewright(&["check", "world.tmx"]);
        assert_names(&report["diagnostics"][0], "world.tmx", 3, cause);
    }
}

#[test]
fn a_map_with_any_values_loads_or_is_refused_with_a_line() {
    const VALUES: [&str; 14] =
        ["", "0", "1", "-1", "3", "0.5", "16384", "16777216", "-16777216", "4294967295", "1e9", "NaN", "#aééé", "&lt;"];
    let body = r##"<tileset firstgid="5" tilewidth="2" tileheight="2" margin="0" spacing="0" tilecount="4" columns="4">
          <tileoffset x="0" y="0"/><image source="art/sheet.png" trans="ff00ff" width="8" height="2"/>
          <tile id="1" class="tree" x="0" y="0" width="2" height="2"><image source="art/sheet.png"/></tile></tileset>
        <group offsetx="0" opacity="1" tintcolor="#ffffff"><layer width="2" height="1" offsety="0" visible="1">
          <data encoding="csv"><chunk x="0" y="0" width="2" height="1">5,6</chunk></data></layer></group>
        <objectgroup offsetx="0"><object gid="6" x="0" y="2" width="2" height="2" rotation="0"/>
          <object class="water" x="0" y="0" width="8" height="8"><ellipse/></object></objectgroup>"##;
    let text = infinite(&map(2, 1, body));
    let (mut random, mut world, mut loaded) = (Pcg64::seed_from_u64(3), World::new(""), 0);
    for _ in 0..400 {
        // Every other part is the value of an attribute.
        let mut parts: Vec<&str> = text.split('"').collect();
        for _ in 0..2 {
            let at = (random.next_u32() as usize % (parts.len() - 1)) | 1;
            parts[at] = VALUES[random.next_u32() as usize % VALUES.len()];
        }
        world = world.with("world.tmx", parts.join("\""));
        match Level::open(world.0.path("world.tmx")) {
            Ok(_) => loaded += 1,
            Err(errors) => assert!(errors.to_string().contains("world.tmx:"), "{errors}"),
        }
    }
    assert!((30..370).contains(&loaded), "{loaded} of the maps loaded");
}
