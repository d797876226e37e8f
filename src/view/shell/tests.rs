//! The menus, driven as a player drives them but with no window.

use std::path::PathBuf;
use std::time::Instant;
use std::{fs, thread};

use tempfile::TempDir;

use super::*;
use crate::engine::Outcome;
use crate::host::native::Folder;
use crate::midend::Launch;
use crate::midend::library::Entry;
use crate::source::Location;
use crate::view::{Button, Point, Rect};

/// Right scores a point, and Left wastes a move.
const RULES: &str = r#"
grid(2, 1);
tile("red", #{ weight: 1 });
param("spare", 0);
fn on_direction(g, way) { if way == "right" { g.add("score", 1); } }
"#;

struct Player {
    shell: Shell,
    canvas: Canvas,
    data: TempDir,
}

impl Player {
    /// With two levels of their own, each won by scoring 2 in three moves, and one broken one.
    fn new() -> Self {
        let data = tempfile::tempdir().unwrap();
        let levels = data.path().join("levels");
        fs::create_dir(&levels).unwrap();
        fs::write(levels.join("rules.rhai"), RULES).unwrap();
        for name in ["a", "b"] {
            let level = "rules = 'rules.rhai'\nmoves = 3\nstars = [1, 2, 9]\ngoals = { score = 2 }";
            fs::write(levels.join(name).with_extension("toml"), level).unwrap();
        }
        fs::write(levels.join("broken.toml"), "rules = 'rules.rhai'\nmovs = 3").unwrap();
        Self::with(data)
    }

    fn with(data: TempDir) -> Self {
        let mut player = Self {
            shell: Shell::new(Store::in_storage(Some(Arc::new(Folder::new(data.path()))))),
            canvas: Canvas::default(),
            data,
        };
        player.frame(0.0);
        player
    }

    /// As after the process was killed.
    fn restarted(self) -> Self {
        Self::with(self.data)
    }

    fn level(&self, name: &str) -> PathBuf {
        self.data.path().join("levels").join(name).with_extension("toml")
    }

    fn frame(&mut self, seconds: f32) {
        self.shell.update(seconds);
        self.canvas.begin(800, 600);
        self.shell.draw(&mut self.canvas);
    }

    #[track_caller]
    fn wait(&mut self, until: impl Fn(&Shell) -> bool) {
        let start = Instant::now();
        while !until(&self.shell) {
            assert!(start.elapsed().as_secs() < 120, "it never happened");
            thread::sleep(Duration::from_millis(2));
            self.frame(0.05);
        }
    }

    #[track_caller]
    fn wait_for(&mut self, kind: Kind) {
        self.wait(|shell| shell.cards.last().is_some_and(|card| card.kind == kind));
    }

    #[track_caller]
    fn wait_for_moves(&mut self, moves: u32) {
        self.wait(|shell| shell.game.as_ref().and_then(|game| game.status()).is_some_and(|now| now.moves == moves));
        self.wait(|shell| shell.game.as_ref().is_some_and(|game| game.replay().is_some()));
    }

    fn press(&mut self, keys: &[Key]) {
        for &key in keys {
            self.shell.input(InputEvent::key(key));
            self.frame(0.0);
        }
    }

    fn click(&mut self, at: Point) {
        self.shell.input(InputEvent::PointerDown(at, Button::Primary));
        self.shell.input(InputEvent::PointerUp(at, Button::Primary));
        self.frame(0.0);
    }

    /// Opens a level, and dismisses its goal card.
    fn begin(&mut self, name: &str) {
        self.shell.open(Wanted::Level, &self.level(name));
        self.wait_for(Kind::Goal);
        self.press(&[Key::Enter]);
    }

    fn stars(&self, name: &str) -> usize {
        Entry::at(Location::disk(&self.level(name))).stars(&self.shell.store)
    }

    fn control(&self, action: MenuAction) -> Rect {
        self.shell.cards.last().unwrap().controls.rect(action).unwrap()
    }
}

#[test]
fn a_win_is_saved_before_it_is_celebrated() {
    let mut player = Player::new();
    player.begin("a");
    player.press(&[Key::Right, Key::Right]);
    player.wait_for_moves(2);
    let player = player.restarted();
    assert_eq!(player.stars("a"), 2);
    assert_eq!(player.shell.store.game_in_hand(), None);
}

#[test]
fn the_results_lead_on_to_the_next_level() {
    let mut player = Player::new();
    player.begin("a");
    player.press(&[Key::Right, Key::Right]);
    player.wait_for(Kind::Results(2));
    assert!(player.shell.take_effects().contains(&Effect::Sound(Sound::Win)));
    player.press(&[Key::Enter]);
    player.wait_for(Kind::Goal);
    assert_eq!(player.shell.title(), "b - Tilewright");
}

#[test]
fn a_loss_earns_nothing_and_can_be_undone() {
    let mut player = Player::new();
    player.begin("a");
    player.press(&[Key::Right, Key::Left, Key::Left]);
    player.wait_for(Kind::Results(0));
    assert_eq!(player.stars("a"), 0);
    player.click(player.control(MenuAction::Undo).centre());
    player.wait_for_moves(2);
    player.press(&[Key::Right]);
    player.wait_for(Kind::Results(2));
}

#[test]
fn the_game_in_hand_outlives_its_level_file() {
    let mut player = Player::new();
    player.begin("a");
    player.press(&[Key::Right]);
    player.wait_for_moves(1);
    fs::remove_file(player.level("a")).unwrap();

    let mut player = player.restarted();
    player.press(&[Key::Enter]);
    player.wait_for_moves(1);
    player.press(&[Key::Right]);
    player.wait_for(Kind::Results(0));
    assert!(player.shell.take_effects().contains(&Effect::Sound(Sound::Win)));
    assert_eq!(player.stars("a"), 0, "another level may take the name");
}

#[test]
fn a_level_with_changed_params_earns_no_stars() {
    let mut player = Player::new();
    let overrides = crate::level::Overrides { params: [("spare".into(), "1".into())].into(), size: None };
    player.shell.launch(Launch::new(
        Origin::Level { location: Location::disk(&player.level("a")), overrides, seed: None },
        None,
    ));
    player.wait_for_moves(0);
    player.press(&[Key::Right, Key::Right]);
    player.wait_for(Kind::Results(2));
    assert_eq!(player.stars("a"), 0);
}

#[test]
fn a_broken_level_shows_its_error_and_harms_no_other() {
    let mut player = Player::new();
    player.shell.open(Wanted::Level, &player.level("broken"));
    player.wait_for(Kind::Trouble);
    player.press(&[Key::Escape, Key::Left, Key::Enter]);
    player.wait_for(Kind::Goal);
    assert_eq!(player.shell.title(), "b - Tilewright");
}

#[test]
fn a_dropped_picture_is_no_level_even_if_its_name_is_in_capitals() {
    let mut player = Player::new();
    for name in ["cat.svg", "CAT.SVG", "CAT.JPG"] {
        player.shell.open_dropped(&player.data.path().join(name));
        assert!(player.shell.game.is_none(), "{name}");
    }
}

#[test]
fn the_clock_stops_under_a_card_and_without_the_focus() {
    let stops: [&[InputEvent]; 2] =
        [&[InputEvent::key(Key::Escape)], &[InputEvent::Focus(true), InputEvent::Focus(false)]];
    let starts = [InputEvent::key(Key::Escape), InputEvent::Focus(true)];
    for (stop, start) in stops.into_iter().zip(starts) {
        let mut player = Player::new();
        fs::write(player.level("timed"), "rules = 'rules.rhai'\nseconds = 5\ngoals = { score = 2 }").unwrap();
        player.begin("timed");
        stop.iter().for_each(|&input| player.shell.input(input));
        (0..200).for_each(|_| player.frame(0.1));
        player.shell.input(start);
        player.press(&[Key::Right]);
        player.wait_for_moves(1);
        assert_eq!(player.shell.game.as_ref().unwrap().status().unwrap().outcome, Outcome::Playing);
        player.wait_for(Kind::Results(0));
    }
}

#[test]
fn settings_change_by_key_and_by_pointer_and_are_kept() {
    let mut player = Player::new();
    player.press(&[Key::End, Key::Left, Key::Enter]);
    player.press(&[Key::Left, Key::Left, Key::Down, Key::Down, Key::Down, Key::Space, Key::Function(11)]);
    let track = rows::slider_track(player.control(MenuAction::Adjust(action::Slider::AnimationSpeed)));
    player.click(Point::new(track.right(), track.y));
    let expected =
        Settings { volume: 50, animation_speed: 300, reduced_motion: true, music_volume: 70, full_screen: true };
    assert_eq!(player.restarted().shell.settings(), expected);
}

#[test]
fn a_game_that_is_lost_with_no_move_made_offers_no_undo() {
    let mut player = Player::new();
    fs::write(player.level("a"), "rules = 'rules.rhai'\nseconds = 0.2\ngoals = { score = 2 }").unwrap();
    player.begin("a");
    player.wait_for(Kind::Results(0));
    player.press(&[Key::Char('z')]);
    assert_eq!(player.shell.cards.last().unwrap().controls.rect(MenuAction::Undo), None);
    assert_eq!(player.shell.game.as_ref().unwrap().loss(), Some("Out of time"));
}

#[test]
fn a_new_element_is_shown_once_and_again_from_the_legend() {
    let mut player = Player::new();
    fs::write(player.level("a"), "rules = 'saga'\nteaches = 'fish'").unwrap();
    player.begin("a");
    player.wait(|shell| shell.cards[0].lesson.is_some());
    player.press(&[Key::Enter]);
    let mut player = player.restarted();
    player.begin("a");
    assert!(player.shell.cards.is_empty());

    player.press(&[Key::Function(1)]);
    player.click(player.control(MenuAction::Example(1)).centre());
    player.wait(|shell| shell.cards[1].lesson.is_some());
    player.wait(|shell| shell.next_change() != Some(Duration::ZERO));
}

#[test]
fn the_menu_comes_to_rest() {
    Player::new().wait(|shell| shell.next_change().is_none());
}

#[test]
fn every_screen_can_be_drawn_in_a_window_of_any_shape() {
    let mut player = Player::new();
    player.shell.no_dialog(Wanted::Level);
    let draw = |player: &mut Player| {
        for (width, height) in [(1, 1), (1, 900), (900, 1), (37, 23), (3840, 400)] {
            player.canvas.begin(width, height);
            player.shell.draw(&mut player.canvas);
            let quads = &player.canvas.list().quads;
            assert!(quads.iter().flat_map(|quad| quad.place.corners()).all(|corner| corner.length().is_finite()));
        }
    };
    draw(&mut player);
    player.begin("a");
    for action in [MenuAction::Help, MenuAction::Settings, MenuAction::Leave] {
        player.shell.carry_out(action);
        player.frame(1.0);
        draw(&mut player);
    }
}
