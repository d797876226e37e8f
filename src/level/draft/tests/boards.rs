use super::*;

const FIRST: &str = "walls = ['0,0 1,0']\n\n[goals]\nscore = 10\n\n# Wins\n[[test]]\nactions = ''\n";

/// The first row of each board.
fn tops(draft: &mut Draft) -> Vec<String> {
    (0..draft.board_count()).map(|board| draft.on_board(board, |draft| picture(draft, "map")[..4].to_owned())).collect()
}

#[test]
fn boards_are_added_painted_reordered_and_removed_without_a_trace() {
    let (_folder, mut draft) = drawn("saga", "R???/????/????/????", FIRST);
    let level = sound(&draft);
    draft.add_board(&level).unwrap();
    draft.paint(&level, &[Pos::new(1, 0)], brush(&level, "green")).unwrap();
    draft.copy_board(&level).unwrap();
    draft.paint(&level, &[Pos::new(2, 0)], brush(&level, "jelly")).unwrap();
    assert_eq!(tops(&mut draft), ["R???", "?G??", "?Gj?"]);
    assert_eq!(sound(&draft).puzzle.board_count(), 3);

    draft.shift_board(false).unwrap();
    draft.shift_board(false).unwrap();
    assert_eq!((tops(&mut draft), draft.board()), (["?Gj?", "R???", "?G??"].map(String::from).into(), 0));
    let walls = Vec::from_iter(sound(&draft).puzzle.boards().map(|board| board.terrain.plan.walls.len()));
    assert_eq!(walls, [0, 1, 0]);

    draft.remove_board().unwrap();
    draft.show_board(1);
    draft.remove_board().unwrap();
    assert_eq!(draft.values, parsed(&draft.stored));
    assert!(draft.text().ends_with("score = 10\n\n# Wins\n[[test]]\nactions = ''\n"), "{}", draft.text());
}

#[test]
fn a_later_board_has_its_own_goals_and_terrain_and_undo_goes_back_to_it() {
    let (_folder, mut draft) = drawn("saga", "????/????/????/????", FIRST);
    let level = sound(&draft);
    draft.add_board(&level).unwrap();
    assert!(draft.shares_goals());
    draft.set_own_goals(true).unwrap();
    draft.set(&["goals", "collect", "red"], Some(5.into())).unwrap();
    draft.apply(&[(vec!["goals".into(), "score".into()], 20.into())]).unwrap();
    draft.resize(&level, 5, 4).unwrap();
    draft.end_step();
    draft.link(Links::Walls, Pos::new(4, 0), Pos::new(4, 1)).unwrap();
    assert_eq!(Vec::from_iter(sound(&draft).puzzle.boards().map(|board| board.goals.len())), [1, 2]);
    assert_eq!(
        [draft.get(&["goals", "score"]), draft.get_from_top(&["goals", "score"])],
        [Some(&10.into()), Some(&20.into())]
    );

    draft.show_board(0);
    assert_eq!(draft.items(&["walls"]), ["0,0 1,0".into()]);
    draft.undo();
    assert_eq!((draft.board(), draft.get(&["walls"])), (1, None));
}
