//! The page's player with no browser, on the host in memory.

use std::cell::RefCell;
use std::path::Path;

use serde_json::{Value, json};

use super::*;
use crate::host::{Durability, FileSystem};
use crate::level::collection::Subject;
use crate::source::Location;

thread_local! {
    static SENT: RefCell<Vec<Value>> = const { RefCell::new(Vec::new()) };
}

fn post(message: &ToLoader, _: &[u8]) {
    SENT.with_borrow_mut(|sent| sent.push(json!(message)));
}

const RULES: &str = r#"
grid(3, 3);
tile("red", #{ weight: 1 });
fn on_tap(g, at) { g.add("score", 1); g.sound("ding"); }
fn on_alt_tap(g, at) { g.add("score", 100); }
"#;

/// A game of two levels, each won by three taps.
fn page(manifest: &str) -> Page {
    let host = Memory::install();
    let level = "rules = 'rules.rhai'\ngoals = { score = 3 }";
    let manifest = format!("title = 'Taps'\n{manifest}\n[theme.sounds]\nding = 'ding.wav'");
    for (name, text) in
        [("tilewright.toml", &*manifest), ("rules.rhai", RULES), ("a.toml", level), ("b.toml", level), ("ding.wav", "")]
    {
        host.write(&Path::new("/game").join(name), text.as_bytes(), Durability::KilledProcess).unwrap();
    }
    let mut page = Page { host, post, player: None };
    page.reload();
    page
}

impl Page {
    fn reload(&mut self) {
        let collection = Collection::read(Subject::Folder(Location::folder(Path::new("/game"))));
        self.player = Some(Player::new(collection, true, post));
        self.send(json!({ "type": "resize", "width": 390, "height": 844, "density": 2 }));
    }

    fn send(&mut self, message: Value) -> Vec<Value> {
        self.receive(serde_json::from_value(message).unwrap(), &[]);
        SENT.take()
    }

    fn call(&mut self, call: Value) -> Value {
        let sent = self.send(json!({ "type": "call", "id": 1, "call": call }));
        let answer = sent.into_iter().find(|message| message["type"] == "answer").unwrap();
        if answer["error"].is_null() { answer["value"].clone() } else { answer["error"].clone() }
    }

    fn act(&mut self, text: &str) -> Value {
        self.call(json!({ "name": "act", "text": text }));
        self.call(json!({ "name": "report" }))
    }

    /// Runs frames until none is wanted, and gives all that was sent.
    fn settle(&mut self) -> Vec<Value> {
        let mut all = Vec::new();
        for _ in 0..1000 {
            self.host.advance(Duration::from_millis(100));
            all.extend(self.send(json!({ "type": "frame" })));
            if all.last().unwrap()["after"].is_null() {
                return all;
            }
        }
        panic!("the screen never comes to rest");
    }

    fn touch(&mut self, phase: &str, at: &Value) {
        self.send(json!({ "type": "touch", "phase": phase, "x": at["x"], "y": at["y"], "id": 5 }));
    }

    fn press(&mut self, key: &str) {
        self.send(
            json!({ "type": "key", "key": key, "code": "", "shift": false, "control": false, "alt": false, "repeat": false }),
        );
        self.settle();
    }

    fn hints_left(&mut self) -> Option<u32> {
        self.player.as_mut().unwrap().shell.game().unwrap().status().unwrap().hints_left
    }
}

#[test]
fn a_tap_plays_the_games_own_sound_and_a_long_press_is_the_secondary_tap() {
    let mut page = page("");
    page.call(json!({ "name": "open", "level": "a", "seed": "1" }));
    let cell = page.call(json!({ "name": "cell", "x": 1, "y": 1 }));
    assert_eq!(cell["x"].as_f64().map(f64::round), Some(195.0));
    page.settle();
    page.touch("down", &cell);
    SENT.set(page.send(json!({ "type": "touch", "phase": "up", "x": cell["x"], "y": cell["y"], "id": 5 })));
    assert!(page.settle().iter().any(|message| message["type"] == "play" && message["name"] == "ding.wav"));
    page.touch("down", &cell);
    page.settle();
    page.touch("up", &cell);
    assert_eq!(page.act("")["counters"]["score"], 101);
}

#[test]
fn a_still_screen_sends_no_frame() {
    let mut page = page("");
    assert!(page.settle().iter().any(|message| message["type"] == "paint"));
    assert!(page.settle().iter().all(|message| message["type"] == "wake"));
}

#[test]
fn undos_run_out_stay_out_after_a_reload_and_come_back_with_a_restart() {
    let mut page = page("player = { undo = 1 }");
    page.call(json!({ "name": "open", "level": "a" }));
    let report = page.act("tap 0,0; tap 0,0; undo; undo");
    assert_eq!((&report["moves"], &report["refused"]), (&json!(1), &json!(["undo"])));
    page.reload();
    page.press("Enter");
    assert_eq!(page.act("undo")["moves"], 1);
    assert_eq!(page.act("restart; tap 0,0; undo")["moves"], 0);
}

#[test]
fn a_hint_is_counted_once_for_each_position() {
    let mut page = page("player = { hints = 2 }");
    page.call(json!({ "name": "open", "level": "a" }));
    for expected in [1, 0] {
        page.press("h");
        page.press("h");
        assert_eq!(page.hints_left(), Some(expected));
        page.act("tap 0,0");
    }
    page.press("h");
    let game = page.player.as_mut().unwrap().shell.game().unwrap();
    assert_eq!(game.status().unwrap().hints_left, Some(0));
}

#[test]
fn a_level_is_locked_until_the_one_before_is_won() {
    let mut page = page("player = { unlock = 'in-order' }");
    let is_locked = |page: &Page| {
        let store = Store::of(page.player.as_ref().unwrap().shell.collection());
        let library = Library::new(page.player.as_ref().unwrap().shell.collection().clone(), true, &store);
        library.packs[0].levels.iter().map(|entry| entry.is_locked(&store)).collect::<Vec<_>>()
    };
    assert_eq!(is_locked(&page), [false, true]);
    page.call(json!({ "name": "open", "level": "a" }));
    assert_eq!(page.act("tap 0,0; tap 0,0; tap 0,0")["outcome"], "won");
    assert_eq!(is_locked(&page), [false, false]);
}

#[test]
fn a_wrong_call_is_answered_with_its_cause() {
    let mut page = page("");
    assert!(page.call(json!({ "name": "report" })).as_str().unwrap().contains("no level is being played"));
    assert!(page.call(json!({ "name": "open", "level": "c" })).as_str().unwrap().contains("no level named `c`"));
}
