use super::*;
use crate::grid::Dir;

fn select(draft: &Draft, level: &Level, corners: &str) -> Selection {
    let corners = cells(corners);
    Selection::between(corners[0], corners[1], &draft.layout(level).unwrap(), &level.puzzle.rules)
}

#[test]
fn what_a_selection_passes_over_comes_back_and_it_stops_at_the_edge() {
    let (_folder, mut draft) = drawn("saga", "RG?Y?/?????/?????", "walls = ['0,0 1,0']\n");
    let level = sound(&draft);
    let mut selection = select(&draft, &level, "0,0 1,0");
    let handle = selection.drag(&mut draft, &level, Pos::new(0, 0), Pos::new(4, 0)).unwrap();
    assert_eq!((picture(&draft, "map").as_str(), handle), ("???RG/?????/?????", Pos::new(3, 0)));
    selection.nudge(&mut draft, &level, Dir::Down).unwrap();
    assert_eq!(picture(&draft, "map"), "???Y?/???RG/?????");
    assert_eq!(draft.items(&["walls"]), ["3,1 4,1".into()]);
    selection.flip(&mut draft, &level, Flip::Across).unwrap();
    selection.flip(&mut draft, &level, Flip::Turn).unwrap();
    assert_eq!(picture(&draft, "map"), "???Y?/???G?/???R?");
    selection.delete(&mut draft, &level).unwrap();
    assert_eq!((picture(&draft, "map").as_str(), draft.get(&["walls"])), ("???Y?/?????/?????", None));
}

#[test]
fn a_copy_brings_its_legend_and_terrain_to_a_level_that_spells_them_otherwise() {
    let rest = "conveyors = ['1,1 2,1']\n[legend]\nq = ['jelly', '?']\n";
    let (_folder, from) = drawn("saga", "????/?qR?/????", rest);
    let text = select(&from, &sound(&from), "1,1 2,1").copy(&from, &sound(&from)).unwrap();

    let (_folder, mut draft) = drawn("saga", "???j/????/????", "[legend]\nj = 'stone'\n");
    let level = sound(&draft);
    Selection::paste(&mut draft, &level, &text, Pos::new(0, 2)).unwrap();
    assert_eq!(picture(&draft, "map"), "???j/????/JR??");
    assert_eq!(draft.items(&["legend", "J"]), ["jelly".into(), "?".into()]);
    assert_eq!(draft.items(&["conveyors"]), ["0,2 1,2".into()]);
}

#[test]
fn a_selection_takes_whole_pieces_and_a_pasted_one_is_a_piece_of_its_own() {
    let (_folder, mut draft) = drawn("parking", "BB../AA../....", "");
    let level = sound(&draft);
    let text = select(&draft, &level, "0,0 0,0").copy(&draft, &level).unwrap();
    Selection::paste(&mut draft, &level, &text, Pos::new(2, 0)).unwrap();
    assert_eq!(picture(&draft, "map"), "BBCC/AA../....");
}

#[test]
fn rows_from_another_program_are_pasted_and_the_board_grows_for_them() {
    let (_folder, mut draft) = drawn("sokoban", "#####/#@$.#/#####", "");
    let level = sound(&draft);
    Selection::paste(&mut draft, &level, "######\r\n#@ $.#\r\n#  $.#\r\n######\r\n", Pos::new(2, 2)).unwrap();
    let puzzle = sound(&draft).puzzle;
    assert_eq!((puzzle.grid().width, puzzle.grid().height), (6, 4));
    assert_eq!(picture(&draft, "map").matches(['$', '@']).collect::<String>(), "@$$");
    draft.undo();
    assert!(!draft.is_unsaved());
}

#[test]
fn text_that_is_no_map_is_refused_and_changes_nothing() {
    let (_folder, mut draft) = stored(SAGA);
    let level = sound(&draft);
    for text in ["", " \n", "Dear all,\nsee you soon", "map = 'z'\nlegend = { z = 'dragon' }", &"?".repeat(2000)] {
        let refusal = Selection::paste(&mut draft, &level, text, Pos::new(0, 0)).err().unwrap();
        assert!(refusal.message().starts_with("The clipboard"), "{text}");
        assert!(!draft.is_unsaved());
    }
}
