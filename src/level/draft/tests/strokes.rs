use super::*;

const OPEN: &str = "?????/?????/?????/?????";

/// Makes a stroke a cell at a time, as the pointer does.
#[track_caller]
fn stroke(draft: &mut Draft, tool: Tool, tile: &str, mirror: Mirror, path: &str) {
    let level = sketch(draft).0;
    let brush = if tile.is_empty() { Brush::GAP } else { brush(&level, tile.trim_start_matches('-')) };
    let mut stroke = Stroke::new(draft, tool, brush, mirror, !tile.starts_with('-'));
    cells(path).into_iter().for_each(|at| stroke.extend(draft, &level, &[at]).unwrap());
    stroke.finish(draft, &level).unwrap();
    draft.end_step();
}

#[test]
fn a_mirrored_stroke_is_repeated_and_is_one_step_of_undo() {
    for (mirror, map) in [
        (Mirror::Off, "R????/RR???/?????/?????"),
        (Mirror::Across, "R???R/RR?RR/?????/?????"),
        (Mirror::Down, "R????/RR???/RR???/R????"),
        (Mirror::Both, "R???R/RR?RR/RR?RR/R???R"),
        (Mirror::Turn, "R????/RR???/???RR/????R"),
    ] {
        let (_folder, mut draft) = drawn("saga", OPEN, "");
        stroke(&mut draft, Tool::Paint, "red", mirror, "0,0 0,1 1,1");
        assert_eq!(picture(&draft, "map"), map);
        draft.undo();
        assert!(!draft.is_unsaved() && !draft.can_undo());
    }
}

#[test]
fn on_hexagons_a_mirror_keeps_neighbours_together() {
    let (_folder, mut draft) = drawn("hex", OPEN, "");
    stroke(&mut draft, Tool::Paint, "", Mirror::Both, "0,0 1,0");
    assert_eq!(picture(&draft, "map"), "##?##/?????/?#?#?/#???#");
}

#[test]
fn a_mirror_makes_no_second_walker_and_turns_the_ends_of_pipes() {
    let (_folder, mut draft) = drawn("sokoban", "#####/#---#/#@$.#/#####", "");
    let rules = sketch(&draft).0.puzzle.rules.clone();
    stroke(&mut draft, Tool::Paint, rules.name(rules.inputs.walking.unwrap().walker), Mirror::Across, "1,1");
    assert_eq!(picture(&draft, "map").match_indices('@').map(|it| it.0).collect::<Vec<_>>(), [7]);

    let (_folder, mut draft) = drawn("pipes", "...../..•..", "");
    stroke(&mut draft, Tool::Paint, "pipe", Mirror::Across, "1,0 0,0 0,1");
    assert_eq!(picture(&draft, "map"), "┌╴.╶┐/╵.•.╵");
}

#[test]
fn a_conveyor_is_laid_by_its_corners_taken_back_reversed_and_removed() {
    let (_folder, mut draft) = drawn("saga", OPEN, "");
    stroke(&mut draft, Tool::Conveyor, "", Mirror::Across, "0,0 1,0 1,1 1,2 1,3 1,2");
    assert_eq!(draft.items(&["conveyors"]), ["0,0 1,0 1,2".into(), "4,0 3,0 3,2".into()]);
    assert_eq!(sound(&draft).puzzle.terrain.plan.conveyors[0].len(), 4);
    stroke(&mut draft, Tool::Conveyor, "-red", Mirror::Off, "3,1");
    stroke(&mut draft, Tool::Conveyor, "", Mirror::Off, "1,1");
    assert_eq!(draft.items(&["conveyors"]), ["1,2 1,0 0,0".into()]);
    stroke(&mut draft, Tool::Paint, "", Mirror::Off, "1,1");
    assert_eq!(draft.get(&["conveyors"]), None);
}

#[test]
fn gravity_follows_the_stroke_and_its_key_goes_with_the_last_arrow() {
    let (_folder, mut draft) = drawn("saga", OPEN, "");
    stroke(&mut draft, Tool::Gravity, "", Mirror::Across, "1,3 0,3");
    assert_eq!(picture(&draft, "gravity"), "...../...../...../<<.>>");
    stroke(&mut draft, Tool::Gravity, "", Mirror::Off, "2,0");
    assert_eq!(picture(&draft, "gravity"), "..<../...../...../<<.>>");
    let level = sound(&draft);
    draft.resize(&level, 4, 5).unwrap();
    assert_eq!(picture(&draft, "gravity"), "..<./..../..../<<.>/....");
    stroke(&mut draft, Tool::Gravity, "-red", Mirror::Off, "2,0 0,3 1,3 3,3");
    assert_eq!(draft.get(&["gravity"]), None);
}

#[test]
fn a_piece_is_drawn_moved_past_another_turned_and_removed_whole() {
    let (_folder, mut draft) = drawn("parking", "..../AA../..../....", "");
    stroke(&mut draft, Tool::Piece, "car", Mirror::Off, "0,0 1,0");
    assert_eq!(picture(&draft, "map"), "BB../AA../..../....");
    stroke(&mut draft, Tool::Piece, "car", Mirror::Off, "0,0 0,1 0,2 1,2");
    assert_eq!(picture(&draft, "map"), "..../AA../.BB./....");
    stroke(&mut draft, Tool::Piece, "car", Mirror::Off, "1,2");
    assert_eq!(picture(&draft, "map"), "..../AA../.B../.B..");
    stroke(&mut draft, Tool::Piece, "-car", Mirror::Off, "1,3");
    assert_eq!(picture(&draft, "map"), "..../AA../..../....");
}

#[test]
fn a_large_blocker_is_stamped_whole_and_goes_whole() {
    let (folder, mut draft) = drawn("crates.rhai", OPEN, "");
    let script = r#"import "saga"; tile("crate", #{ key: "c", piece: true, fixed: true, shape: ["xx", "xx"] });"#;
    fs::write(folder.path().join("crates.rhai"), script).unwrap();
    stroke(&mut draft, Tool::Paint, "crate", Mirror::Across, "0,3");
    assert_eq!(picture(&draft, "map"), "?????/?????/cc?cc/cc?cc");
    sound(&draft);
    stroke(&mut draft, Tool::Paint, "red", Mirror::Off, "1,2");
    assert_eq!(picture(&draft, "map"), "?????/?????/?R?cc/???cc");
}
