use super::shelves::{Group, shelves};
use super::*;

#[test]
fn blockers_come_before_colours_and_their_variants() {
    let (_folder, draft) = stored(SAGA);
    let rules = sound(&draft).puzzle.rules.clone();
    let shelves = shelves(&rules, rules.tile("blue").ok());
    let groups = Vec::from_iter(shelves.iter().map(|shelf| shelf.group));
    assert_eq!(groups, [Group::Blockers, Group::Floors, Group::Tiles, Group::Colours, Group::Variants]);
    let named = |shelf: usize| Vec::from_iter(shelves[shelf].tiles.iter().map(|&tile| names::tile(&rules, tile)));
    for blocker in ["Frosting", "Frosting, 3 layers", "Lock", "Chocolate", "Stone"] {
        assert!(named(0).contains(&blocker.to_owned()), "{blocker} in {:?}", named(0));
    }
    assert_eq!(named(4), ["Blue wrapped", "Blue row blast", "Blue column blast", "Blue fish", "Blue timer"]);
}

#[test]
fn no_menu_of_a_bundled_game_shows_an_internal_name() {
    for listing in catalogue::bundled().into_iter().filter_map(|pack| pack.levels.into_iter().next()) {
        let rules = sound(&Draft::open(&listing.location).unwrap()).puzzle.rules.clone();
        let tiles = names::in_order(&rules).into_iter().map(|tile| names::tile(&rules, tile));
        let families = names::families(&rules).into_iter().map(|name| names::family(&rules, name));
        for label in tiles.chain(families).chain(names::counters(&rules).into_iter().map(|it| it.1)) {
            let is_internal = label.contains([':', '_']) || label.starts_with(char::is_lowercase);
            assert!(!is_internal && !["Ember", "Great"].contains(&label.as_str()), "{label} in {}", listing.name);
        }
    }
}

#[test]
fn blockers_of_a_colour_are_shown_a_colour_at_a_time_and_say_what_hits_them() {
    let (_folder, draft) = stored("rules = 'garden'");
    let rules = sound(&draft).puzzle.rules.clone();
    let pots = shelves(&rules, rules.tile("green").ok()).remove(1);
    assert_eq!((pots.group, pots.colours.len()), (Group::ColourBlockers, 8));
    assert_eq!(
        Vec::from_iter(pots.tiles.iter().map(|&it| names::tile(&rules, it))),
        ["Green pot", "Green pot, 2 layers"]
    );
    assert!(names::behaviour(&rules, pots.tiles[0]).contains("is hit only by green"));
}
