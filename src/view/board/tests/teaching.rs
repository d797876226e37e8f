//! What the board tells a player: the first move, the legend, danger, and how a game ends.

use super::*;
use crate::engine::Action;
use crate::view::{Device, Point};

/// Right scores a point, and Left says goodbye.
const SCORING: &str = r#"grid(2, 1); tile("red", #{ weight: 1 });
    fn on_direction(g, way) {
        if way == "right" { g.add("score", 1); }
        if way == "left" { g.say("You fell off"); g.lose(); }
    }"#;

fn legend(level: &str, script: &str) -> Vec<String> {
    Player::of(level, script).view.briefing().unwrap().legend.iter().map(|line| line.text.clone()).collect()
}

#[test]
fn the_first_move_is_shown_for_the_device_in_hand_and_no_other() {
    let mut player = Player::of(CORRIDOR, "");
    player.view.is_guided = true;
    (0..2).for_each(|_| player.frame(1.0));
    assert_eq!(player.notices(), "Press → to move right");
    player.view.device = Device::Touch;
    player.settle();
    assert_eq!(player.notices(), "Swipe to move right");
    player.type_in("d");
    player.frame(60.0);
    assert_eq!((player.notices().as_str(), player.field().hand), ("", None));
}

#[test]
fn the_legend_has_what_is_on_this_board_in_the_scripts_words_or_else_in_ours() {
    let script = r#"grid(3, 3); import "lib/gems"; import "lib/jelly"; import "lib/locks";
        tile("ice", #{ key: "ij", layers: 2, fixed: true, hit_by: ["beside"] });
        pattern("row", ["XXX"], #{ turn: false }); swaps();"#;
    let level = "rules = 'rules.rhai'\nmap = ['???', '?J?', 'ij?']\nlegend.J = ['jelly', '?']";
    let expected = [
        "3 of a colour clear in this shape, but only this way round.",
        "Match on top of jelly to clear it. Thick jelly takes two matches.",
        "Ice: Match beside it. Each hit takes one layer.",
    ];
    assert_eq!(legend(level, script), expected);
}

#[test]
fn help_has_the_controls_of_one_device() {
    let mut player = Player::of("rules = 'mines'", "");
    let mut controls = |device| {
        player.view.device = device;
        Vec::from_iter(player.view.controls().into_iter().map(|(control, _)| control)).join("; ")
    };
    assert_eq!([Device::Touch, Device::Mouse].map(&mut controls), ["Tap; Long press", "Click; Right-click"]);
    assert_eq!(controls(Device::Keyboard), "Arrows, WASD; Space, Enter; X; Z, Y; H, R");
}

#[test]
fn a_loss_is_signalled_and_then_explained() {
    let mut player = Player::of("rules = 'rules.rhai'\nmoves = 6\ngoals.score = 9", SCORING);
    player.type_in("ddd");
    assert_eq!(player.notices(), "");
    player.type_in("d");
    assert_eq!(player.notices(), "2 moves left!");
    player.type_in("dd");
    let unmet = Vec::from_iter(player.view.unmet_goals().into_iter().map(|(goal, left)| (goal.text, left)));
    assert_eq!((player.view.loss(), unmet), (Some("Out of moves"), vec![("Score 9".to_owned(), Some(3))]));
    player.type_in("za");
    assert_eq!(player.view.loss(), Some("You fell off"));
}

#[test]
fn a_press_skips_a_finale_to_the_same_end() {
    let level = "rules = 'saga'\nmoves = 30\nmap = ['RRGR?', '?????', '?????', '?????']\ngoals.score = 60\nfinale.specials = 'row'";
    let [watched, skipped] = [false, true].map(|skips| {
        let (mut player, mut frames) = (Player::of(level, ""), 0);
        player.view.request(Request::Order(Order::act("swap 3,0 2,0".parse().unwrap())));
        while player.finishes == 0 {
            if skips && player.field().stage.status.moves > 1 {
                player.view.input(InputEvent::key(Key::Space));
            }
            player.frame(FRAME);
            frames += 1;
        }
        assert_eq!(player.actions(), "swap 3,0 2,0");
        (frames, player.field().stage.status.clone())
    });
    assert!(skipped.0 + 120 < watched.0 && skipped.1 == watched.1, "{} against {}", skipped.0, watched.0);
}

#[test]
fn an_exit_that_is_reached_too_soon_says_what_is_missing() {
    let mut player = Player::of("rules = 'explore'\nmap = '$$@E'\ngoals.collect.coin = 2", "");
    player.type_in("d");
    assert_eq!(player.notices(), "Not yet. Collect 2 coin: 2 to go.");
    player.type_in("a");
    assert_eq!(player.notices(), "");
}

#[test]
fn a_failed_hint_is_forgotten_at_a_restart() {
    let mut player = Player::of("rules = 'sokoban'\nmap = '.@$-'", "");
    player.type_in("dh");
    assert!(player.notices().starts_with("No way forward"));
    player.type_in("r");
    assert_eq!(player.notices(), "");
}

#[test]
fn a_hint_finds_a_walker_that_only_the_script_knows() {
    let script = r#"grid(9, 1); tile("me", #{ key: "@" });
        fn on_direction(g, way) { g.push(g.find("me")[0], way) > 0 }
        fn is_won(g) { g.has(pos(8, 0), "me") }"#;
    let mut player = Player::of("rules = 'rules.rhai'\nmap = '.@.......'", script);
    player.type_in("h");
    let (hint, _) = player.field().hint.as_ref().unwrap();
    assert_eq!((&hint.action, hint.mover), (&"right".parse::<Action>().unwrap(), Some(Pos::new(1, 0))));
}

#[test]
fn a_view_is_shown_whole_and_can_be_all_that_can_be_seen() {
    let seen = |side: usize, keys: &str, typed: &str| {
        let rows =
            Vec::from_iter((0..side).map(|y| format!("'{}{}'", if y == 0 { '@' } else { '.' }, ".".repeat(side - 1))));
        let mut player =
            Player::of(&format!("rules = 'explore'\nparams.exit = false\nmap = [{}]\n{keys}", rows.join(",")), "");
        typed.chars().for_each(|key| player.type_in(&key.to_string()));
        player.view.input(InputEvent::Pinch { at: Point::new(400.0, 300.0), by: Point::new(-200.0, 0.0), scale: 1.0 });
        player.settle();
        let camera = player.field().camera.unwrap();
        let cells = |pixels: f32| (pixels / camera.cell()).round() as i32;
        (cells(camera.viewport.w), cells(camera.viewport.h), camera.viewport.contains(camera.centre(Pos::default())))
    };
    assert_eq!(seen(60, "view = [30, 16]", ""), (30, 16, false));
    assert_eq!(seen(14, "view = [5, 5]\nplayer.look = false", "------"), (5, 5, true));
    assert_eq!(seen(14, "view = [5, 5]", "------"), (14, 14, true));
}

#[test]
fn flood_outlines_its_patch() {
    let mut player = Player::of("rules = 'flood'\nmap = 'RGGB'", "");
    player.type_in("2");
    assert_eq!(player.field().stage.status.outlined, [0, 1, 2].map(|x| Pos::new(x, 0)));
}
