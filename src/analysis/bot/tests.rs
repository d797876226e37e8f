use super::*;
use crate::analysis::testing::{level, scripted};
use crate::engine::Outcome;
use crate::host::with_large_stack;

fn started(level: &Level, seed: u64) -> Game {
    let mut game = level.new_game().unwrap();
    game.start(seed).unwrap();
    game
}

fn first_choice(bot: Bot, level: &Level, game: &mut Game, is_cancelled: bool) -> Option<Action> {
    let (meter, cancel) = (Meter::default(), AtomicBool::new(is_cancelled));
    let mut player = Player::new(bot.into(), level, &meter, &cancel).unwrap();
    assert!(player.begin(game, 0).is_ok());
    player.choose(game).ok().unwrap().action
}

/// Plays a game for each seed, and gives the moves of each win and the nodes that the bot counted.
fn play(bot: Bot, level: &Level, seeds: std::ops::Range<u64>) -> (Vec<Option<u32>>, u64) {
    with_large_stack(|| {
        let (meter, never) = (Meter::default(), AtomicBool::new(false));
        let mut player = Player::new(Tester { nodes: 200, ..bot.into() }, level, &meter, &never).unwrap();
        let before = meter.spent();
        let play = |seed| {
            let mut game = started(level, seed);
            assert!(player.begin(&mut game, seed).is_ok());
            while let Some(action) = player.choose(&mut game).ok().unwrap().action {
                game.advance(&action).unwrap();
            }
            (game.state().ledger.outcome == Outcome::Won).then_some(game.state().ledger.moves)
        };
        (seeds.map(play).collect(), meter.spent() - before)
    })
}

#[test]
fn a_move_does_not_depend_on_what_is_about_to_be_drawn() {
    let wide = "grid(70, 70); tile(\"a\", #{ weight: 1 }); fn on_direction(g, dir) { g.add(\"score\", g.random(99)); }";
    let levels = ["saga", "2048", "town"].map(|rules| level(&format!("rules = '{rules}'")));
    with_large_stack(|| {
        for level in levels.into_iter().chain([scripted(wide, "")]) {
            let mut game = started(&level, 5);
            for bot in [Bot::Casual, Bot::Greedy, Bot::Planner].repeat(2) {
                let choice = first_choice(bot, &level, &mut game, false).unwrap();
                for future in 100..103 {
                    game.reseed(future);
                    let before = game.state().clone();
                    assert_eq!(first_choice(bot, &level, &mut game, false).as_ref(), Some(&choice));
                    assert!(*game.state() == before);
                }
                game.apply(&choice).unwrap();
            }
        }
    });
}

#[test]
fn a_cancelled_bot_suggests_nothing() {
    let level = level("rules = 'match3'");
    for bot in [Bot::Casual, Bot::Greedy, Bot::Planner] {
        assert_eq!(first_choice(bot, &level, &mut started(&level, 1), true), None);
    }
}

#[test]
fn a_greedy_game_of_an_open_world_costs_in_proportion_to_its_steps() {
    let nodes_per_step = |side: usize| {
        let row = |first: char, last: char| format!("{first}{}{last}\n", ".".repeat(side - 2));
        let map = [row('@', '$'), row('.', '.').repeat(side - 2), row('.', 'E')].concat();
        let level = level(&format!("rules = 'explore'\nmoves = 3000\ngoals.clear = ['coin']\nmap = '''\n{map}'''"));
        let (steps, (wins, nodes)) = (2 * (side as u32 - 1), play(Bot::Greedy, &level, 0..1));
        assert_eq!(wins, [Some(steps)]);
        nodes / u64::from(steps)
    };
    // One copy of the smallest board would count for more than 600 nodes.
    let costs = [100, 320, 1024].map(nodes_per_step);
    assert!(costs[0] < 500 && costs[1] < 20 && costs[2] < 20, "{costs:?}");
}

/// Only a distance tells which of the taps leads on.
const LOCK: &str = r#"grid(6, 1); tile("a", #{ weight: 1 }); counter("open", 0);
    fn on_tap(g, at) { g.add("open", if at.x == g.counter("open") * 5 % 6 { 1 } else { 100 }); }
    fn is_won(g) { g.counter("open") == 12 }
    fn left(g) { abs(12 - g.counter("open")) }"#;

#[test]
fn bots_steer_by_the_distance_of_the_script() {
    let (guided, unguided) = (format!("guide(#{{ distance: \"left\" }}); {LOCK}"), LOCK);
    for bot in [Bot::Greedy, Bot::Planner] {
        assert_eq!(play(bot, &scripted(&guided, "moves = 12"), 0..3).0, [Some(12); 3]);
        assert_eq!(play(bot, &scripted(unguided, "moves = 12"), 0..3).0, [None; 3]);
    }
}

#[test]
fn an_aim_that_depends_on_the_deal_is_guessed_for_each_game() {
    let script = r#"grid(8, 1); tile("a", #{ key: "a" }); tile("b", #{ key: "b" }); counter("pick", 0);
        fn on_start(g) { g.add("pick", g.random(2)); }
        fn on_tap(g, at) { if g.is_empty(at) { return false; } g.clear(at); }
        fn is_won(g) { g.count(if g.counter("pick") == 0 { "a" } else { "b" }) == 0 }"#;
    assert_eq!(play(Bot::Greedy, &scripted(script, "moves = 4\nmap = 'abababab'"), 0..10).0, [Some(4); 10]);
}
