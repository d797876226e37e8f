//! Tiled's JSON files mean what their XML twins do.

use serde_json::{Value, json};

use super::pictures::picture;
use super::{World, infinite, layer, map};

/// A map of 2-pixel cells, with one member to a line.
fn json_map(width: usize, height: usize, layers: Value) -> Value {
    json!({ "type": "map", "orientation": "orthogonal", "width": width, "height": height, "tilewidth": 2, "tileheight": 2,
        "infinite": false, "tilesets": [{ "firstgid": 1, "source": "art/set.tsj" }], "layers": layers })
}

fn twins(xml: &str, json: &Value) -> World {
    let tiles = ["grass", "Wall", "coin", "fountain"]
        .into_iter()
        .zip(0..)
        .map(|(class, id)| json!({ "id": id, "type": class }));
    let set = json!({ "type": "tileset", "tilewidth": 2, "tileheight": 2, "image": "sheet.png", "tiles": Vec::from_iter(tiles) });
    World::new(xml).with("art/set.tsj", set.to_string()).with("world.tmj", format!("{json:#}"))
}

#[track_caller]
fn assert_alike(world: &World) {
    let [xml, json] = ["world.tmx", "world.tmj"].map(|file| world.tilewright(&["run", file]));
    assert!(xml["cells"].is_array() && xml["cells"] == json["cells"], "{xml}\n{json}");
    assert_eq!(picture(world, "world.tmx", ""), picture(world, "world.tmj", ""));
}

#[test]
fn layers_groups_objects_and_templates() {
    let xml = format!(
        r#"{}<group class="water" opacity="0.5" offsetx="1">{}{}</group><objectgroup>
        <object class="player" x="1" y="3"><point/></object><object template="crate.tx" x="2" y="4"/>
        <object class="rock" x="4" y="2" width="2" height="2"><ellipse/></object></objectgroup><imagelayer/>"#,
        layer("", "1,2147483650,3,0,0,0").replace(r#"width="6" height="1""#, r#"width="3" height="2""#),
        r#"<layer width="3" height="2"><data encoding="base64">AAAAAAAAAAAEAAAAAAAAAAAAAAAAAAAA</data></layer>"#,
        r#"<objectgroup visible="0"><object x="0" y="0" width="1" height="1"/></objectgroup>"#,
    );
    let layers = json!([
        { "type": "tilelayer", "width": 3, "height": 2, "x": 0, "visible": true, "data": [1, 2_147_483_650_u32, 3, 0, 0, 0] },
        { "type": "group", "class": "water", "opacity": 0.5, "offsetx": 1, "layers": [
            { "type": "tilelayer", "width": 3, "height": 2, "encoding": "base64", "compression": "",
              "data": "AAAAAAAAAAAEAAAAAAAAAAAAAAAAAAAA" },
            { "type": "objectgroup", "visible": false, "objects": [{ "type": "", "x": 0, "y": 0, "width": 1, "height": 1 }] }] },
        { "type": "objectgroup", "draworder": "topdown", "objects": [
            { "type": "player", "x": 1, "y": 3, "point": true }, { "template": "crate.tj", "x": 2, "y": 4 },
            { "type": "rock", "x": 4, "y": 2, "width": 2, "height": 2, "ellipse": true, "properties": [] }] },
        { "type": "imagelayer", "image": "" }]);
    let template = json!({ "type": "template", "tileset": { "firstgid": 1, "source": "art/set.tsx" }, "object": { "type": "crate", "gid": 4 } });
    let world = twins(&map(3, 2, &xml), &json_map(3, 2, layers)).with("crate.tj", template.to_string()).with(
        "crate.tx",
        r#"<template><tileset firstgid="1" source="art/set.tsj"/><object class="crate" gid="4"/></template>"#,
    );
    assert_eq!(world.rows(), ["water wall coin", "player crate rock"]);
    assert_alike(&world);
}

#[test]
fn an_infinite_map() {
    let chunk = r#"<data encoding="csv"><chunk x="-17" y="3" width="2" height="1">2,3</chunk></data>"#;
    let chunks = json!([{ "x": -17, "y": 3, "width": 2, "height": 1, "data": [2, 3] }]);
    let mut json =
        json_map(1, 1, json!([{ "type": "tilelayer", "width": 1, "height": 1, "startx": -17, "chunks": chunks }]));
    json["infinite"] = true.into();
    // As before Tiled 1.2.
    let tiles = json!({ "1": { "type": "wall" }, "2": { "type": "coin" } });
    json["tilesets"] =
        json!([{ "firstgid": 1, "tilewidth": 2, "tileheight": 2, "image": "art/sheet.png", "tiles": tiles }]);
    assert_alike(&twins(&infinite(&map(1, 1, &format!(r#"<layer width="1" height="1">{chunk}</layer>"#))), &json));
}

#[test]
fn a_mistake_is_named_at_the_line_of_its_value() {
    let sound = format!(
        "{:#}",
        json_map(1, 1, json!([{ "type": "tilelayer", "width": 1, "height": 1, "opacity": 1, "data": [1] }]))
    );
    for (right, wrong, cause) in [
        ("\"opacity\": 1", "\"opacity\": 7", "`opacity` must be a number"),
        ("\"opacity\": 1", "\"opacity\": [1]", "must be a single value"),
        ("\"opacity\": 1", "\"opacity\": one", "not valid JSON"),
        ("\"data\": [", "\"data\": [\"x\",", "is not a tile's number"),
        ("\"type\": \"map\"", "\"type\": \"world\"", "should be Tiled's <map>"),
    ] {
        let world = twins("", &json!({})).with("world.tmj", sound.replace(right, wrong));
        let line = sound.lines().position(|line| line.contains(right)).unwrap() + 1;
        world.0.run_line("check world.tmj").failed_with(&[cause, &format!("world.tmj:{line}:")]);
    }
}
