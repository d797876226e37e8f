//! The view as a player meets it.

use std::fs;
use std::sync::Arc;

use tempfile::TempDir;

use super::playfield::Playfield;
use super::{BoardEvent, BoardView, Scene};
use crate::engine::{Outcome, Puzzle, Stream};
use crate::grid::Pos;
use crate::host::Memory;
use crate::level::{Level, Overrides, catalogue};
use crate::midend::{Launch, Opening, Order, Origin, Request};
use crate::play::progress::Store;
use crate::play::{Command, Replay, Session};
use crate::source::{Files, Location};
use crate::view::{Button, Canvas, InputEvent, Key, Rect};

mod teaching;

const FRAME: f32 = 1.0 / 60.0;
const CORRIDOR: &str = "rules = 'sokoban'\nmap = '''\n@--$-.\n-#----\n------\n'''";

/// A level, and the script `rules.rhai` beside it.
pub(super) struct Folder(TempDir);

impl Folder {
    pub fn with(level: &str, script: &str) -> Self {
        let folder = Self(tempfile::tempdir().unwrap());
        folder.write("level.toml", level);
        folder.write("rules.rhai", script);
        folder
    }

    fn write(&self, name: &str, text: &str) {
        fs::write(self.0.path().join(name), text).unwrap();
    }

    fn location(&self) -> Location {
        Location::disk(&self.0.path().join("level.toml"))
    }

    pub fn load(&self) -> Level {
        Level::at(&self.location()).unwrap_or_else(|errors| panic!("{errors}"))
    }
}

fn open(origin: Origin) -> BoardView {
    BoardView::open(Launch::new(origin, None), &Store::in_storage(None))
}

struct Player {
    folder: Folder,
    view: BoardView,
    canvas: Canvas,
    finishes: usize,
}

impl Player {
    fn of(level: &str, script: &str) -> Self {
        let folder = Folder::with(level, script);
        let origin = Origin::Level { location: folder.location(), overrides: Overrides::default(), seed: Some(1) };
        let mut player = Self { folder, view: open(origin), canvas: Canvas::default(), finishes: 0 };
        player.settle();
        player
    }

    /// Lets time pass, and then waits for the game without letting any more.
    fn frame(&mut self, seconds: f32) {
        self.view.update(seconds);
        while self.view.link.is_busy() || self.view.link.is_thinking() {
            std::thread::sleep(std::time::Duration::from_micros(200));
            self.view.update(0.0);
        }
        for event in self.view.take_events() {
            match event {
                BoardEvent::Failed(errors) => panic!("{errors}"),
                BoardEvent::Finished => self.finishes += 1,
                _ => {}
            }
        }
    }

    fn settle(&mut self) {
        let rests = (0..2000).any(|_| {
            self.frame(FRAME);
            self.view.next_change() != Some(0.0)
        });
        assert!(rests, "the view never comes to rest");
        self.canvas.begin(800, 600);
        self.view.draw(&mut self.canvas, &Default::default());
    }

    fn type_in(&mut self, keys: &str) {
        keys.chars().for_each(|key| self.view.input(InputEvent::key(Key::Char(key))));
        self.settle();
    }

    fn click(&mut self, x: i32, y: i32) {
        let pixel = self.field().camera.unwrap().centre(Pos::new(x, y));
        self.view.input(InputEvent::PointerDown(pixel, Button::Primary));
        self.view.input(InputEvent::PointerUp(pixel, Button::Primary));
        self.settle();
    }

    /// The cells that pointing at one lights: those that would clear, and those that would change otherwise.
    fn point_at(&mut self, x: i32, y: i32) -> [String; 2] {
        self.view.input(InputEvent::PointerMoved(self.field().camera.unwrap().centre(Pos::new(x, y))));
        self.settle();
        let preview = self.field().preview.clone().and_then(|(_, preview)| preview).unwrap_or_default();
        [preview.cleared, preview.changed].map(|cells| Vec::from_iter(cells.iter().map(Pos::to_string)).join(" "))
    }

    fn field(&self) -> &Playfield {
        self.view.field.as_ref().unwrap()
    }

    /// From the replay, which must reproduce the board that is shown.
    fn actions(&self) -> String {
        let replay = self.view.replay().unwrap();
        assert!(replay.reproduce().unwrap().state().board == self.field().stage.board);
        replay.actions.iter().map(ToString::to_string).collect::<Vec<_>>().join(" ")
    }

    fn notices(&self) -> String {
        self.field().notices.texts().collect()
    }
}

#[test]
fn keys_typed_during_an_animation_all_count_and_the_end_comes_once() {
    let mut player = Player::of(CORRIDOR, "");
    player.type_in("dwddddd");
    assert_eq!(player.actions(), "right right right right");
    assert_eq!((player.view.status().unwrap().outcome, player.finishes), (Outcome::Won, 1));
    assert_eq!(player.view.next_change(), None);
    player.type_in("zzy");
    assert_eq!(player.actions(), "right right right");
}

#[test]
fn a_win_that_only_a_hook_knows_is_told_in_the_scripts_first_sentence() {
    let goals = |level: &str| {
        let script = "// Tap 1.5 times. Or more.\ngrid(2, 1);\ntile(\"a\", #{ weight: 1 });\nfn on_tap(g, at) {}\nfn is_won(g) { false }";
        let player = Player::of(level, script);
        player.view.briefing().unwrap().goals.iter().map(|goal| goal.text.clone()).collect::<Vec<_>>()
    };
    assert_eq!(goals("rules = 'rules.rhai'"), ["Tap 1.5 times"]);
    assert_eq!(goals("rules = 'rules.rhai'\ngoals = { score = 5 }"), ["Score 5"]);
}

#[test]
fn a_click_walks_the_shortest_way_that_pushes_nothing() {
    let mut player = Player::of(CORRIDOR, "");
    player.click(1, 1);
    player.click(4, 0);
    assert_eq!(player.actions(), "right right down right right up");
}

#[test]
fn a_large_world_is_recorded_as_faithfully_as_a_small_one() {
    let rows = format!("{}\n", "-".repeat(80)).repeat(79);
    let mut player = Player::of(&format!("rules = 'sokoban'\nmap = '''\n{rows}@{}$.\n'''", "-".repeat(77)), "");
    player.type_in("ddwzwwa");
    assert_eq!(player.actions(), "right right up up left");
    assert!(player.field().camera.unwrap().seen_cells().count() < 300);
}

#[test]
fn an_error_in_a_hook_shows_its_line_and_the_game_goes_on() {
    let script = "grid(2, 1);\ntile(\"a\", #{ weight: 1 });\nfn on_tap(g, at) { g.add(\"score\", 6 / at.x); }";
    let mut player = Player::of("rules = 'rules.rhai'", script);
    player.click(0, 0);
    assert!(player.notices().contains("rules.rhai:3") && player.notices().contains("6 / at.x"), "{}", player.notices());
    player.click(1, 0);
    assert_eq!((player.view.status().unwrap().score(), player.notices().as_str()), (6, ""));
}

#[test]
fn a_reload_keeps_the_legal_moves_and_a_broken_one_keeps_the_game() {
    let mut player = Player::of(CORRIDOR, "");
    player.type_in("dds");
    player.folder.write("level.toml", &CORRIDOR.replace("-#----", "-##---"));
    player.view.reload(Files::default());
    player.settle();
    assert_eq!((player.actions(), player.notices()), ("right right".into(), "Reloaded, keeping 2 of 3 moves".into()));

    player.folder.write("level.toml", &format!("{CORRIDOR}\nmovs = 3"));
    player.view.reload(Files::default());
    player.type_in("d");
    assert_eq!(player.actions(), "right right right");
    assert!(player.notices().contains("movs = 3"));
}

#[test]
fn the_picture_and_the_size_can_be_changed_but_not_to_nonsense() {
    let mut player =
        Player::of("rules = 'slide'\nsize = [3, 3]\n[params]\npicture = ''\norder = [1, 2, 3, 4, 5, 6, 0, 7, 8]", "");
    player.type_in("as");
    let (moves, file) = (player.actions(), player.folder.0.path().join("mine.svg"));
    player.folder.write("mine.svg", "a shopping list");
    player.view.load_picture(&file);
    player.settle();
    assert!(player.notices().starts_with("mine.svg: this is not a JPEG") && player.field().scene.art.picture.is_none());

    player.folder.write("mine.svg", r#"<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 9 3"/>"#);
    player.view.load_picture(&file);
    player.settle();
    assert_eq!((player.actions(), player.field().scene.art.picture.as_ref().unwrap().aspect()), (moves, 1.0));
    player.type_in("[");
    player.type_in("[");
    assert_eq!((player.actions().as_str(), player.field().stage.board.grid().width), ("", 2));
    assert!(player.field().scene.art.picture.is_some());
}

#[test]
fn ticks_keep_time_whatever_is_moving_and_stop_on_pause() {
    let mut player = Player::of("rules = 'arcade'\nmap = '''\n....\n....\n....\n'''\n[params]\nrefill = 1.0", "");
    let before = player.field().newest.ticks;
    (0..20).for_each(|_| player.frame(0.1));
    player.view.set_paused(true);
    (0..20).for_each(|_| player.frame(0.1));
    assert_eq!(player.field().newest.ticks - before, 10);
    assert_eq!(player.view.next_change(), None);
}

#[test]
fn a_hint_comes_when_asked_for_and_to_an_idle_player_of_a_matching_game() {
    let mut player = Player::of(CORRIDOR, "");
    player.frame(60.0);
    assert_eq!(player.field().hint, None);
    player.type_in("h");
    assert_eq!(player.field().hint.as_ref().unwrap().0.action.to_string(), "right");

    let mut player = Player::of("rules = 'match3'\nsize = [5, 5]", "");
    player.frame(60.0);
    let mut session = player.view.replay().unwrap().reproduce().unwrap();
    assert!(session.legal_actions().unwrap().contains(&player.field().hint.as_ref().unwrap().0.action));
}

#[test]
fn a_scripts_reason_is_shown_with_its_hint() {
    let script = r#"grid(2, 1); tile("a", #{ weight: 1 }); guide(#{ hint: "advice" }); fn on_tap(g, at) {}
        fn advice(g) { #{ action: "tap 1,0", why: "Only this one is left." } }"#;
    let mut player = Player::of("rules = 'rules.rhai'", script);
    player.view.input(InputEvent::key(Key::Char('h')));
    player.frame(0.0);
    assert_eq!(player.field().hint.as_ref().unwrap().0.action.to_string(), "tap 1,0");
    assert_eq!(player.notices(), "Only this one is left.");
}

#[test]
fn step_mode_holds_each_beat_until_it_is_asked_for() {
    let mut player = Player::of("rules = 'match3'\nmap = '''\nRGRR\nBYBG\n'''\n[params]\nrefill = 0", "");
    player.view.input(InputEvent::key(Key::Function(3)));
    player.click(0, 0);
    player.click(1, 0);
    let upcoming = |player: &Player| player.field().stage.upcoming().map(|beats| beats[0].heading());
    assert_eq!(upcoming(&player).as_deref(), Some("move"));
    player.type_in(".");
    assert_eq!((upcoming(&player).as_deref(), player.field().stage.status.score()), (Some("wave 1"), 0));
    player.type_in(".");
    assert_eq!(player.field().stage.status.score(), 50);
}

#[test]
fn restart_and_undo_show_their_board_at_once_in_the_middle_of_a_cascade() {
    let level = "rules = 'saga'\nmoves = 20\nsize = [7, 7]\n[params]\ncolours = 3\n[goals]\nscore = 9000000";
    for (key, is_stepping) in [('r', false), ('z', false), ('r', true)] {
        let mut player = Player::of(level, "");
        let (start, status) = (player.field().stage.board.clone(), player.field().newest.clone());
        let swap = player.view.replay().unwrap().reproduce().unwrap().legal_actions().unwrap().remove(0);
        player.view.request(Request::Order(Order::act(swap)));
        (0..15).for_each(|_| player.frame(FRAME));
        assert!(!player.field().stage.is_caught_up() && player.field().stage.board != start);

        player.view.field.as_mut().unwrap().stage.is_stepping = is_stepping;
        player.view.input(InputEvent::key(Key::Char(key)));
        player.frame(0.0);
        assert!(player.field().stage.is_caught_up() && player.field().stage.board == start, "{key}");
        assert!(player.field().stage.status.score() == status.score() && player.field().hud.is_still());
    }
}

#[test]
fn leaving_keeps_every_move_although_the_game_lags_its_clock() {
    let life = r#"
        grid(100, 100); real_time(200);
        tile("dead", #{ weight: 2 }); tile("live", #{ weight: 1 });
        fn on_tap(g, at) { g.set(at, "live"); }
        fn on_tick(g) {
            let born = []; let died = [];
            for at in g.cells() {
                let n = 0;
                for near in g.around(at) { if g.get(near) == "live" { n += 1; } }
                if n == 3 { born.push(at); } else if n != 2 { died.push(at); }
            }
            g.set(born, "live"); g.set(died, "dead");
        }"#;
    let (folder, store) = (Folder::with("rules = 'rules.rhai'", life), Store::in_storage(None));
    let origin = Origin::Level { location: folder.location(), overrides: Overrides::default(), seed: None };
    let recording = folder.0.path().join("game.replay");
    let view = BoardView::open(Launch::new(origin, Some(recording.clone())), &store);
    let mut player = Player { folder, view, canvas: Canvas::default(), finishes: 0 };
    player.frame(0.0);
    for _ in 0..8 {
        player.view.link.send(Request::Order(Order::Wait(1)));
        player.view.input(InputEvent::key(Key::Space));
    }
    player.view.close().unwrap();
    let replay = Replay::read(&recording).unwrap();
    assert_eq!(replay.reproduce().unwrap().player_actions(), 8);
    assert_eq!(store.game_in_hand().unwrap().replay, replay.to_string());
}

#[test]
fn a_host_with_no_threads_plays_hints_and_saves_between_frames() {
    Memory::install();
    let (location, store) = (Location::bundled("levels/slide/01-the-fox.toml"), Store::open());
    let origin = Origin::Level { location, overrides: Overrides::default(), seed: Some(1) };
    let view = BoardView::open(Launch::new(origin, None), &store);
    let mut player = Player { folder: Folder::with("", ""), view, canvas: Canvas::default(), finishes: 0 };
    player.settle();
    player.type_in("h");
    let hinted = player.field().hint.clone().unwrap().0.action;
    player.view.request(Request::Order(Order::act(hinted.clone())));
    player.settle();
    assert_eq!(player.actions(), hinted.to_string());
    assert!(Store::open().game_in_hand().is_some());
}

#[test]
fn a_watched_replay_plays_by_itself_and_ignores_the_player() {
    let mut player = Player::of(CORRIDOR, "");
    player.type_in("dds");
    player.view = open(Origin::Watch(player.view.replay().unwrap().clone()));
    player.frame(0.0);
    player.type_in("ss");
    assert_eq!(player.actions(), "right right down");
}

#[test]
fn every_bundled_level_is_shown_as_it_stands_after_hasty_play() {
    let (mut random, mut canvas) = (Stream::new(7, 0), Canvas::default());
    for location in catalogue::bundled().into_iter().flat_map(|pack| pack.levels).map(|level| level.location) {
        let level = Arc::new(Level::at(&location).unwrap());
        let mut session = Session::watched(level, 3).unwrap();
        let deal = session.take_beats();
        let opening = Opening::of(&mut session, Some(deal));
        let scene = Scene::of(&opening);
        let mut field = Playfield::new(opening, scene);
        for _ in 0..12 {
            let mut orders: Vec<Order> = session.legal_actions().unwrap().into_iter().map(Order::act).collect();
            random.shuffle(&mut orders);
            orders.truncate(6);
            orders.extend([Order::TakeBack, Order::Do(Command::Redo), Order::Wait(2)]);
            field.accept(orders.swap_remove(random.below(orders.len())).answer(&mut session), true);
            field.update(random.below(30) as f32 * FRAME, false);
            canvas.begin(160, 120);
            field.draw(&mut canvas, Rect::new(0.0, 0.0, 160.0, 120.0));
        }
        let rests = (0..5000).any(|_| {
            field.update(0.1, false);
            field.next_change(false).is_none()
        });
        assert!(rests && field.stage.board == session.seen().board, "{location}");
        assert_eq!(field.stage.status, field.newest, "{location}");
    }
}

#[test]
fn pointing_lights_what_a_tap_would_change_and_changes_nothing() {
    let mut player = Player::of("rules = 'samegame'\nmap = ['RRB', 'BRB', 'YBB']", "");
    assert_eq!(player.point_at(1, 1), ["0,0 1,0 1,1", ""]);
    assert_eq!(player.point_at(0, 2), ["", ""]);
    assert_eq!(player.actions(), "");

    let mut player =
        Player::of("rules = 'town'\nmap = ['gg.', 'b..', 'b..']\nweights = { bush = 0, tree = 0, hut = 0 }", "");
    assert_eq!(player.point_at(1, 1), ["0,0 1,0 0,1 1,1 0,2", ""]);
    assert_eq!(player.point_at(2, 2), ["", "2,2"]);
}

#[test]
fn a_group_shows_the_special_that_it_would_leave() {
    let level = Folder::with("rules = 'pop'\nmap = ['RRRRRB', 'GGYYYB', 'GGGGGB']", "").load();
    let Puzzle { layout, rules, .. } = &*level.puzzle;
    let rewards = level.puzzle.rewards(layout);
    let initial = |at| rewards.iter().find(|it| it.0 == at).map_or(".", |&(_, tile)| &rules.name(tile)[..1]);
    assert_eq!(String::from_iter(layout.grid().indices().map(initial)), ["rrrrr.", "bb....", "bbbbb."].concat());
}

#[test]
fn a_preview_shows_no_random_draw_and_nothing_that_is_hidden() {
    let lit = |script: &str| {
        let tiles = r#"grid(9, 1); tile("a", #{ key: "a", sprite: "red" }); tile("b", #{ key: "b", sprite: LOOK });"#;
        Player::of("rules = 'rules.rhai'\nmap = 'aaaaaaaab'", &script.replace("TILES", tiles)).point_at(0, 0)
    };
    let draws = r#"const LOOK = "blue"; TILES fn on_tap(g, at) { g.remove(at); g.set(g.pick(g.find("a")), "b"); }"#;
    assert_eq!(lit(draws), ["0,0", ""]);
    let floods = "TILES fn on_tap(g, at) { g.remove(g.flood(at)); }";
    assert_eq!(lit(&format!(r#"const LOOK = "blue"; {floods}"#))[0].split(' ').count(), 8);
    assert_eq!(lit(&format!(r#"const LOOK = "red"; {floods}"#)), ["", ""]);
    assert_eq!(lit(&format!(r#"const LOOK = "blue"; previews(false); {floods}"#)), ["", ""]);
}

#[test]
fn a_piece_from_a_tray_lights_the_line_that_it_would_clear() {
    let script = r#"grid(3, 3); tile("pair", #{ key: "p", shape: ["XX"], refill_weight: 1 });
                    tray("hand", 2, #{ refill: "always" }); full_lines();"#;
    let mut player = Player::of("rules = 'rules.rhai'\nmap = ['...', '...', 'p..']", script);
    player.type_in("2");
    assert_eq!(player.point_at(2, 2), ["0,2 1,2 2,2", ""]);
    player.click(2, 2);
    assert_eq!(player.actions(), "drop hand 1 1,2");
}

#[test]
fn answers_are_painted_and_a_broken_clue_is_marked_until_it_is_mended() {
    use crate::logic::{Spot, Standing};
    let mut player = Player::of("rules = 'nonogram'\nclues = { left = [1, 2], top = [2, 1] }", "");
    let standing = |player: &Player| player.field().stage.status.review.standing(Spot::Side(crate::grid::Dir::Left, 0));
    assert_eq!(standing(&player), Standing::Open);
    for (x, expected) in [(0, Standing::Met), (1, Standing::Broken), (1, Standing::Met)] {
        player.click(x, 0);
        assert_eq!(standing(&player), expected);
    }
    player.type_in("h");
    assert!(player.notices().contains("so fill th"), "{}", player.notices());
}
