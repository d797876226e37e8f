mod boards;
mod menus;
mod pack;
mod selection;
mod strokes;

use std::fs;

use tempfile::TempDir;

use super::*;
use crate::grid::{Layer, Pos};
use crate::host::with_large_stack;
use crate::level::catalogue;

const SAGA: &str =
    "# Mine\nrules = 'saga' # the game\nmap = '''\n  ? ? ? ?\n  ?  ? ? ?\n  ? ? ? ?\n  ? ? ? ?\n''' # small\n";

fn stored(bytes: impl AsRef<[u8]>) -> (TempDir, Draft) {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("level.toml");
    fs::write(&path, bytes).unwrap();
    (folder, Draft::open(&Location::disk(&path)).unwrap())
}

fn sketch(draft: &Draft) -> (Level, Diagnostics) {
    let (level, found) = with_large_stack(|| draft.sketch());
    (level.unwrap_or_else(|| panic!("{found}")), found)
}

#[track_caller]
fn sound(draft: &Draft) -> Level {
    let (level, found) = sketch(draft);
    assert!(!found.has_errors(), "{found}");
    level
}

fn brush(level: &Level, name: &str) -> Brush {
    Brush::Tile(level.puzzle.rules.tile(name).unwrap())
}

/// A level of these rules with this map, whose rows are parted by `/`, and then `rest`.
fn drawn(rules: &str, map: &str, rest: &str) -> (TempDir, Draft) {
    stored(format!("rules = '{rules}'\nmap = '''\n{}\n'''\n{rest}", map.replace('/', "\n")))
}

/// With `/` between the rows.
fn picture(draft: &Draft, key: &str) -> String {
    Vec::from_iter(draft.rows(&[key]).into_iter().map(String::from_iter)).join("/")
}

fn cells(text: &str) -> Vec<Pos> {
    terrain::cells(&text.into())
}

#[test]
fn a_key_is_added_in_the_manner_of_its_table_and_taken_out_without_a_trace() {
    let cases = [
        (
            "a = 1\n\n# Tests\n[[test]]\nb = 2\n",
            "a = 1\n\n[goals]\ncollect = { red = 5 }\n\n# Tests\n[[test]]\nb = 2\n",
        ),
        ("[goals] # g\nscore = 1 # s\n[b]\n", "[goals] # g\nscore = 1 # s\ncollect = { red = 5 }\n[b]\n"),
        ("[goals]\ncollect = { a = 1 } # c\n", "[goals]\ncollect = { a = 1, red = 5 } # c\n"),
        ("[goals.collect]\na = 1\n", "[goals.collect]\na = 1\nred = 5\n"),
        ("[goals]\ncollect.a = 1\nz = 2\n", "[goals]\ncollect.a = 1\ncollect.red = 5\nz = 2\n"),
        ("goals.score = 1\n", "goals.score = 1\ngoals.collect = { red = 5 }\n"),
        ("[goals.counters]\na = 1\n", "[goals.counters]\na = 1\n\n[goals]\ncollect = { red = 5 }\n"),
    ];
    for ((before, after), end) in cases.into_iter().flat_map(|case| ["\n", "\r\n", "\r"].map(|end| (case, end))) {
        let (_folder, mut draft) = stored(before.replace('\n', end));
        draft.set(&["goals", "collect", "red"], Some(5.into())).unwrap();
        assert_eq!(**draft.text(), after.replace('\n', end));
        draft.set(&["goals", "collect", "red"], None).unwrap();
        assert_eq!(draft.get(&["goals", "collect", "red"]), None);
        assert!(!draft.is_unsaved() || before.contains("counters"), "{:?}", draft.text());
    }
}

#[test]
fn a_comment_outlives_its_key() {
    let (_folder, mut draft) = stored("moves = 3 # tight\npar = 2\n");
    draft.set(&["moves"], None).unwrap();
    assert_eq!(&**draft.text(), "# tight\npar = 2\n");
}

#[test]
fn painting_changes_one_row_and_coins_a_key_only_while_it_is_needed() {
    let (_folder, mut draft) = stored(SAGA);
    let (level, at) = (sound(&draft), [Pos::new(1, 0)]);
    draft.paint(&level, &at, brush(&level, "red")).unwrap();
    assert_eq!(**draft.text(), SAGA.replacen("? ?", "? R", 1));

    let floor = level.puzzle.rules.kinds().find(|(_, kind)| kind.layer == Layer::Floor).unwrap();
    draft.paint(&level, &at, Brush::Tile(floor.0)).unwrap();
    assert_eq!(draft.keys(&["legend"]).len(), 1);
    let painted = sound(&draft).puzzle.layout.at(at[0]);
    assert_eq!(painted.tiles().map(|tile| level.puzzle.rules.name(tile)).collect::<Vec<_>>(), [&floor.1.name, "red"]);

    draft.paint(&level, &at, Brush::Erase(Layer::Floor)).unwrap();
    draft.paint(&level, &at, Brush::Dealt).unwrap();
    assert_eq!(&**draft.text(), SAGA);
}

#[test]
fn every_bundled_map_is_read_as_the_loader_reads_it_and_takes_every_tile() {
    for listing in catalogue::bundled().into_iter().filter_map(|pack| pack.levels.into_iter().next()) {
        let mut draft = Draft::open(&listing.location).unwrap();
        let level = sound(&draft);
        let (rules, Some(layout)) = (&level.puzzle.rules, draft.layout(&level)) else { continue };
        let board = layout.board(rules);
        assert!(layout.grid.positions().all(|at| board.at(at) == level.puzzle.layout.at(at)), "{}", listing.name);
        for (tile, kind) in rules.kinds() {
            draft.paint(&level, &[Pos::new(1, 1)], Brush::Tile(tile)).unwrap();
            let slot = draft.layout(&level).unwrap().slot(Pos::new(1, 1)).unwrap();
            assert_eq!(slot.cell.tile(kind.layer), Some(tile), "{} in {}", kind.name, listing.name);
        }
    }
}

#[test]
fn a_fill_stops_at_other_cells() {
    let (_folder, draft) = stored("rules = 'saga'\nmap = ['??#?', '?#??', '#???']");
    assert_eq!(draft.layout(&sound(&draft)).unwrap().region(Pos::new(0, 0)).len(), 3);
}

#[test]
fn terrain_is_placed_and_goes_with_its_cells() {
    let (_folder, mut draft) = stored(SAGA);
    let level = sound(&draft);
    draft.mark_end(&level, Ends::Entries, Pos::new(1, 0), false).unwrap();
    draft.link(Links::Portals, Pos::new(3, 3), Pos::new(1, 0)).unwrap();
    draft.link(Links::Walls, Pos::new(0, 1), Pos::new(1, 1)).unwrap();
    assert_eq!(draft.items(&["entries"]), ["0,0 2,0 3,0".into()]);
    assert_eq!(sound(&draft).puzzle.terrain.plan.portals.len(), 1);

    draft.resize(&level, 3, 5).unwrap();
    draft.paint(&level, &[Pos::new(0, 0)], Brush::GAP).unwrap();
    assert_eq!(draft.items(&["entries"]), ["2,0".into()]);
    let puzzle = sound(&draft).puzzle;
    assert_eq!((puzzle.grid().width, puzzle.grid().height), (3, 5));
    assert_eq!((puzzle.terrain.plan.portals.len(), puzzle.terrain.plan.walls.len()), (0, 1));
}

#[test]
fn resizing_does_not_take_a_direction_for_a_row_of_arrows() {
    let (_saga_folder, saga) = stored(SAGA);
    let (_folder, mut draft) = drawn("saga", "????", "gravity = 'left'\n");
    draft.resize(&sound(&saga), 5, 1).unwrap();
    assert_eq!((picture(&draft, "map").as_str(), draft.get(&["gravity"])), ("?????", Some(&"left".into())));
}

#[test]
fn a_faulty_level_is_edited_back_to_health() {
    let (_folder, mut draft) = stored("rules = 'sokoban'\nmap = '''\n#####\n#é$.#\n####\n'''\n[params]\nnone = 1\n");
    let (level, found) = sketch(&draft);
    assert!(found.has_errors());
    assert_eq!(draft.layout(&level).unwrap().stranger(Pos::new(1, 1)), Some('é'));
    draft.set(&["params", "none"], None).unwrap();
    let walker = Brush::Tile(level.puzzle.rules.inputs.walking.unwrap().walker);
    draft.paint(&level, &[Pos::new(0, 0)], walker).unwrap();
    draft.paint(&level, &[Pos::new(1, 1)], walker).unwrap();
    sound(&draft);
}

#[test]
fn a_step_of_undo_is_all_since_the_last_one_ended() {
    let (_folder, mut draft) = stored("moves = 1");
    for moves in 2..=4 {
        draft.set(&["moves"], Some(moves.into())).unwrap();
        (moves == 3).then(|| draft.end_step());
    }
    draft.undo();
    assert_eq!(&**draft.text(), "moves = 3");
    draft.undo();
    assert!(!draft.is_unsaved() && !draft.can_undo());
    draft.redo();
    assert_eq!(&**draft.text(), "moves = 3");
}

#[test]
fn saving_keeps_the_encoding_and_the_line_ends() {
    let utf16 = |text: &str| -> Vec<u8> {
        format!("\u{feff}{}", text.replace('\n', "\r\n")).encode_utf16().flat_map(u16::to_le_bytes).collect()
    };
    let (folder, mut draft) = stored(utf16(SAGA));
    let on_disk = || fs::read(folder.path().join("level.toml")).unwrap();
    draft.save().unwrap();
    assert_eq!(on_disk(), utf16(SAGA));
    draft.paint(&sound(&draft), &[Pos::new(0, 0)], Brush::GAP).unwrap();
    draft.save().unwrap();
    assert_eq!(on_disk(), utf16(&SAGA.replacen('?', "#", 1)));
}

#[test]
fn a_change_on_disk_is_never_written_over_unasked_and_undo_keeps_both() {
    let (folder, mut draft) = stored("moves = 1");
    let path = folder.path().join("level.toml");
    draft.set(&["moves"], Some(2.into())).unwrap();
    fs::write(&path, "moves = 3").unwrap();
    assert!(draft.save().is_err());
    assert_eq!(fs::read_to_string(&path).unwrap(), "moves = 3");
    draft.keep_mine().unwrap();
    draft.save().unwrap();
    assert_eq!(fs::read_to_string(&path).unwrap(), "moves = 2");
    draft.undo();
    assert_eq!(&**draft.text(), "moves = 3");
}

#[test]
fn a_copy_of_any_bundled_world_loads_and_takes_a_free_name() {
    let folder = tempfile::tempdir().unwrap();
    let worlds = catalogue::bundled().into_iter().flat_map(|pack| pack.levels).filter(|level| level.rules == "explore");
    let mut copies = 0;
    for listing in worlds.flat_map(|listing| [listing.location.clone(), listing.location]) {
        let mut draft = Draft::open(&listing).unwrap();
        assert!(draft.save().is_err());
        draft.save_copy(folder.path(), &sound(&draft).needs()).unwrap();
        assert!(sound(&draft).needs().iter().all(Location::is_file), "{listing}");
        copies += 1;
    }
    assert_eq!(
        Location::disk(folder.path()).children().iter().filter(|file| file.has_extension("toml")).count(),
        copies
    );
}

#[test]
fn a_stroke_paints_one_piece_and_joins_the_pipes_along_it() {
    let stroke = |draft: &mut Draft, tile: &str, cells: &[(i32, i32)]| {
        let (level, cells) = (sketch(draft).0, Vec::from_iter(cells.iter().map(|&(x, y)| Pos::new(x, y))));
        let brush = draft.layout(&level).unwrap().brush_for_stroke(brush(&level, tile), cells[0], &level.puzzle.rules);
        draft.paint(&level, &cells, brush).unwrap();
    };
    let (_folder, mut draft) = stored("rules = 'parking'\nmap = '''\nAA..\n....\n....\n'''\n");
    stroke(&mut draft, "car", &[(2, 0), (2, 1)]);
    stroke(&mut draft, "car", &[(3, 0), (3, 1)]);
    stroke(&mut draft, "car", &[(2, 1), (2, 2)]);
    assert_eq!(&**draft.text(), "rules = 'parking'\nmap = '''\nAABC\n..BC\n..B.\n'''\n");

    let (_folder, mut draft) = stored("rules = 'pipes'\nmap = '''\n•..\n...\n'''\n");
    stroke(&mut draft, "pipe", &[(1, 0), (2, 0), (2, 1)]);
    stroke(&mut draft, "pipe", &[(2, 1), (1, 1)]);
    assert_eq!(&**draft.text(), "rules = 'pipes'\nmap = '''\n•╶┐\n.╶┘\n'''\n");
}

#[test]
fn regions_and_clues_are_painted_and_a_picture_becomes_its_clues() {
    use crate::logic::Spot;
    let (_folder, mut draft) = stored("rules = 'sudoku'\nparams = { box_width = 2, box_height = 1 }\n");
    let (level, corner, below) = (sound(&draft), Pos::new(0, 0), Pos::new(0, 1));
    draft.paint_region(&level, &[below], Some(corner)).unwrap();
    draft.set_clue(Spot::Cell(corner), level.puzzle.grid(), " 3 ").unwrap();
    assert_eq!(draft.rows(&["regions"]), [['a', 'a'], ['a', 'b']]);
    assert_eq!(sound(&draft).puzzle.clues.written[&Spot::Cell(corner)].text, "3");
    draft.set_clue(Spot::Cell(corner), level.puzzle.grid(), "").unwrap();
    draft.set_clue(Spot::Side(crate::grid::Dir::Left, 2), level.puzzle.grid(), "1").unwrap();
    assert!(sound(&draft).puzzle.clues.written.is_empty());

    let (_folder, mut draft) = stored("rules = 'nonogram'\nmap = ['X.X', '..X']\n");
    assert!(Draft::has_picture(&sound(&draft)));
    draft.turn_picture_into_clues(&sound(&draft)).unwrap();
    let level = sound(&draft);
    let mut clues =
        Vec::from_iter(level.puzzle.clues.written.iter().map(|(spot, clue)| format!("{spot}: {}", clue.text)));
    clues.sort();
    assert_eq!(clues, ["of column 0: 1", "of column 1: 0", "of column 2: 2", "of row 0: 1 1", "of row 1: 1"]);
    assert!(!Draft::has_picture(&level));
}

#[test]
fn a_new_table_leaves_the_comments_of_the_last_one_under_their_own_header() {
    let tails = ["[params]\n# colours = 5    # How many\n# fish = true\n", "[params]\ncolours = 5\n\n# fish = true\n"];
    for (tail, tests) in tails.into_iter().flat_map(|tail| [(tail, ""), (tail, "\n# Wins\n[[test]]\nactions = ''\n")]) {
        let (_folder, mut draft) = stored(format!("{SAGA}{tail}{tests}"));
        let level = sound(&draft);
        draft.paint(&level, &[Pos::new(0, 0)], brush(&level, "jelly")).unwrap();
        let painted = SAGA.replacen('?', "j", 1);
        assert_eq!(**draft.text(), format!("{painted}{tail}\n[legend]\nj = [\"jelly\", \"?\"]\n{tests}"));
    }
}
