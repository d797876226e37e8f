use super::*;
use crate::analysis::meter::SLICE;
use crate::analysis::testing::{level, many_crates, scripted};
use crate::host::with_large_stack;
use crate::play::Session;

fn playing(text: &str, test: impl FnOnce(&mut Hinter, Session) + Send) {
    let level = level(text);
    with_large_stack(|| test(&mut Hinter::new(level.clone()), Session::new(level.clone(), 1).unwrap()));
}

fn hint(hinter: &mut Hinter, state: &State) -> Option<Action> {
    hinter.begin(state);
    hinter.step(u64::MAX).unwrap().map(|hint| hint.action)
}

/// A hint, and the solution that it begins.
type Found = Option<(Hint, Option<Vec<Action>>)>;

/// What a search in slices of this size finds, the nodes that it takes, and the most that one slice took.
fn in_slices(level: &Arc<Level>, slice: u64) -> (Found, u64, u64) {
    let mut hinter = Hinter::new(level.clone());
    hinter.begin(Session::new(level.clone(), 1).unwrap().state());
    let (mut search, mut longest) = (hinter.search.unwrap(), 0);
    loop {
        let before = search.spent();
        let advice = search.step(slice);
        longest = longest.max(search.spent() - before);
        if let Some(advice) = advice {
            return (advice.map(|advice| (advice.hint, advice.plan.map(|plan| plan.actions))), search.spent(), longest);
        }
    }
}

#[test]
fn following_hints_wins_even_after_straying() {
    let levels = [
        "rules = 'slide'\nsize = [5, 5]",
        "rules = 'slide'\nsize = [3, 3]",
        "rules = 'lights-out'\nparams.scramble = 15",
        "rules = 'flood'\nsize = [6, 6]",
        "rules = 'explore'\nmap = '''\n@.#k.\n..B..\n#K###\n.$.E.\n'''",
        "rules = 'parking'\nmap = ['....B.', '..CCB.', '..AABD', '..E..D', '..E.FF', '..E...']",
        "rules = 'klotski'\nmap = ['BAAC', 'DAAE', 'FGHI', 'JKLM', 'N..O']",
        "rules = 'sort'\nmap = ['R#B#.#.', 'B#R#.#.', 'R#B#.#.']",
        "rules = 'pipes'\nsize = [5, 5]",
    ];
    for text in levels {
        playing(text, |hinter, mut game| {
            for turn in 0..300 {
                let own = game.legal_actions().unwrap().into_iter().next().filter(|_| turn == 1);
                let Some(action) = own.or_else(|| hint(hinter, game.state())) else { break };
                game.apply(&action).unwrap();
            }
            assert_eq!(game.outcome(), Outcome::Won, "{text}");
        });
    }
}

#[test]
fn a_hint_owes_nothing_to_the_coming_tiles() {
    for text in ["rules = 'match3'\nmoves = 9\ngoals.score = 900", "rules = '2048'"] {
        playing(text, |hinter, mut game| {
            let advice = hint(hinter, game.state()).unwrap();
            let mut other_luck = game.state().clone();
            for seed in 0..5 {
                other_luck.ledger.reseed(seed);
                assert_eq!(hint(hinter, &other_luck).as_ref(), Some(&advice));
            }
            assert!(game.apply(&advice).is_ok());
        });
    }
}

#[test]
fn there_is_no_hint_when_lost_or_not_asked_for() {
    playing("rules = 'sokoban'\nmap = '''\n-$@-\n---.\n'''", |hinter, game| {
        assert_eq!(hint(hinter, game.state()), None)
    });
    playing("rules = 'sokoban'\nmap = '@$.'", |hinter, game| {
        assert_eq!(hinter.step(SLICE), Some(None));
        assert_eq!(hint(hinter, game.state()), "right".parse().ok());
        assert_eq!(hinter.step(SLICE), Some(None));
    });
}

#[test]
fn every_search_gives_the_same_in_any_slices() {
    let levels = [
        "rules = 'slide'\nsize = [3, 3]",
        "rules = 'slide'\nsize = [4, 4]",
        "rules = 'sokoban'\nmap = '''\n@----\n-$$--\n--$-.\n-.--.\n'''",
        "rules = 'lights-out'\nparams.scramble = 15",
        "rules = 'flood'\nsize = [6, 6]",
        "rules = 'match3'\nmoves = 9\ngoals.score = 900",
    ];
    with_large_stack(|| {
        for text in levels {
            let (advice, nodes, _) = in_slices(&level(text), u64::MAX);
            assert!(advice.is_some(), "{text}");
            for slice in [1, 7777] {
                let (sliced, spent, _) = in_slices(&level(text), slice);
                assert_eq!((&sliced, spent), (&advice, nodes), "{text} in slices of {slice}");
            }
        }
    });
}

#[test]
fn slices_stay_short_and_the_search_ends_among_many_crates() {
    with_large_stack(|| {
        let (advice, nodes, longest) = in_slices(&level(&many_crates(20)), SLICE);
        assert!(advice.is_some() && nodes < 3 * NODES_PER_SECOND / 2, "{nodes}");
        assert!(longest < 3 * SLICE, "{longest}");
    });
}

#[test]
fn the_hint_of_the_script_comes_first_and_a_search_stands_in_for_it() {
    let script = r#"grid(3, 1); tile("a", #{ weight: 1 }); guide(#{ hint: "advice" });
        fn on_tap(g, at) { if at.x == 0 { g.win(); } }
        fn is_won(g) { false }
        fn advice(g) {
            switch g.moves { 0 => #{ action: "tap 2,0", why: "Look first." }, 1 => "tap 1,0", 2 => (), _ => g.get(7) }
        }"#;
    let level = scripted(script, "");
    with_large_stack(|| {
        let (mut hinter, mut game) = (Hinter::new(level.clone()), Session::new(level.clone(), 1).unwrap());
        for (action, why) in [("tap 2,0", Some("Look first.")), ("tap 1,0", None), ("tap 0,0", None), ("tap 0,0", None)]
        {
            hinter.begin(game.state());
            assert_eq!(hinter.step(u64::MAX), Some(Some(Hint::new(action.parse().unwrap(), why.map(Into::into)))));
            game.apply(&"tap 1,0".parse().unwrap()).unwrap();
        }
    });
}

#[test]
fn a_move_that_bots_do_not_look_at_is_hinted_if_it_is_the_only_one() {
    let script =
        r#"grid(3, 1); tile("a", #{ key: "a" }); tile("b", #{ key: "b" }); fn on_path(g, cells) { cells.len() == 3 }"#;
    let level = scripted(script, "map = 'aba'");
    with_large_stack(|| {
        let game = Session::new(level.clone(), 1).unwrap();
        assert_eq!(hint(&mut Hinter::new(level.clone()), game.state()), "path 0,0 1,0 2,0".parse().ok());
    });
}
