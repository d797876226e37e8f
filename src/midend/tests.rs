//! The midend on a host in memory: one thread, no disk, and a clock that moves only when it is told to.

use std::path::Path;

use super::library::{Entry, Library};
use super::*;
use crate::analysis::solve::Hint;
use crate::host::{Durability, FileSystem, Memory};
use crate::level::collection::{Collection, Subject};
use crate::level::{Level, Overrides};
use crate::play::Replay;
use crate::play::progress::Record;
use crate::source::{Files, Location};

const LEVEL: &str = "/levels/level.toml";
const RECORDING: &str = "/levels/game.replay";
const CORRIDOR: &str = "rules = 'sokoban'\npar = 2\nmap = '@-$.'";
const LONGER: &str = "rules = 'sokoban'\npar = 5\nmap = '@-$---.'";
const SCRIPTED: &str = "rules = 'rules.rhai'";
const TAPS: &str = r#"grid(2, 1); tile("a", #{ weight: 1 }); fn on_tap(g, at) { g.add("score", 5); }"#;

fn host_with(level: &str, script: &str) -> &'static Memory {
    let host = Memory::install();
    write(host, LEVEL, level);
    write(host, "/levels/rules.rhai", script);
    host
}

fn write(host: &Memory, path: &str, text: &str) {
    host.write(Path::new(path), text.as_bytes(), Durability::KilledProcess).unwrap();
}

/// As the next process would find it.
fn record(key: &str) -> Option<Record> {
    Store::open().record(key)
}

fn recorded() -> String {
    actions(&Replay::read(Path::new(RECORDING)).unwrap().reproduce().unwrap())
}

fn actions(session: &Session) -> String {
    session.actions().map(ToString::to_string).collect::<Vec<_>>().join("; ")
}

struct Player {
    midend: Midend,
    news: Vec<News>,
}

impl Player {
    fn launch(launch: &Launch) -> Self {
        let (midend, news) = Midend::open(launch, Store::open()).unwrap_or_else(|errors| panic!("{errors}"));
        Self { midend, news }
    }

    /// As `tilewright play --record` does.
    fn at(location: Location) -> Self {
        let origin = Origin::Level { location, overrides: Overrides::default(), seed: Some(1) };
        Self::launch(&Launch::new(origin, Some(RECORDING.into())))
    }

    fn new() -> Self {
        Self::at(Location::disk(Path::new(LEVEL)))
    }

    fn continued() -> Self {
        Self::launch(&Launch::resume(&Store::open().game_in_hand().unwrap(), &Store::open()).unwrap())
    }

    fn ask(&mut self, request: Request) -> &mut Self {
        self.news.extend(self.midend.handle(request));
        self
    }

    /// With no time for the midend to work between the moves.
    fn play(&mut self, commands: &str) -> &mut Self {
        for command in Command::parse_all(commands).unwrap() {
            self.ask(Request::Order(Order::Do(command)));
        }
        self
    }

    fn idle(&mut self) -> &mut Self {
        while self.midend.next_work() == Some(Duration::ZERO) {
            self.news.extend(self.midend.work());
        }
        self
    }

    fn was_told_of_change(&self) -> bool {
        self.news.iter().any(|news| matches!(news, News::Outdated))
    }

    fn remarks(&self) -> Vec<&str> {
        self.news.iter().filter_map(|news| if let News::Remark(text) = news { Some(&**text) } else { None }).collect()
    }

    fn hints(&self) -> Vec<Option<String>> {
        let text = |hint: &Option<Hint>| hint.as_ref().map(|hint| hint.action.to_string());
        self.news.iter().filter_map(|news| if let News::Hint(hint) = news { Some(text(hint)) } else { None }).collect()
    }
}

#[test]
fn a_game_is_saved_as_it_goes_and_a_win_takes_its_place() {
    host_with(CORRIDOR, "");
    Player::new().play("right").idle();
    assert_eq!(recorded(), "right");

    Player::continued().play("right").idle();
    assert_eq!(record(LEVEL), Some(Record { stars: 3, score: 0, moves: Some(2) }));
    assert_eq!(Store::open().game_in_hand(), None);
}

#[test]
fn a_win_counts_even_if_it_is_undone_before_the_next_write() {
    host_with(CORRIDOR, "");
    Player::new().play("right; right; undo").idle();
    assert_eq!((record(LEVEL).unwrap().stars, recorded().as_str()), (3, "right"));
}

#[test]
fn ticks_are_saved_now_and_then_and_closing_saves_everything() {
    let host = host_with(SCRIPTED, &format!("{TAPS} real_time(200); fn on_tick(g) {{}}"));
    let mut player = Player::new();
    player.idle().ask(Request::Order(Order::Wait(1))).idle();
    assert_eq!(recorded(), "");
    host.advance(player.midend.next_work().unwrap());
    player.idle();
    assert_eq!((recorded().as_str(), player.midend.next_work()), ("tick 1", None));

    player.play("tap 0,0").ask(Request::Order(Order::Wait(3))).play("tap 1,0");
    player.midend.close().unwrap();
    assert_eq!(recorded(), "tick 1; tap 0,0; tick 3; tap 1,0");
    assert_eq!(actions(Player::continued().midend.session()), recorded());
}

#[test]
fn a_recording_that_cannot_be_written_is_reported_and_the_game_is_still_saved() {
    let host = host_with(CORRIDOR, "");
    write(host, &format!("{RECORDING}/it-is-a-folder"), "");
    let mut player = Player::new();
    player.play("right").idle();
    assert!(matches!(player.news.last(), Some(News::NotRecorded(_))));
    player.play("left");
    assert!(player.midend.close().unwrap_err().message().starts_with("cannot write"));
    assert_eq!(actions(Player::continued().midend.session()), "right; left");
}

#[test]
fn a_saved_game_of_a_changed_level_earns_it_nothing() {
    let host = host_with(CORRIDOR, "");
    Player::new().play("right").idle();
    write(host, LEVEL, LONGER);
    let mut player = Player::continued();
    assert!(player.was_told_of_change());
    player.play("right").idle();
    assert_eq!((player.midend.session().outcome(), record(LEVEL)), (Outcome::Won, None));
    assert!(player.news.iter().all(|news| !matches!(news, News::Answered(answer) if answer.status.stars > 0)));

    // Starting again starts the new level.
    player.play("restart; right; right; right; right; right").idle();
    assert_eq!(record(LEVEL), Some(Record { stars: 3, score: 0, moves: Some(5) }));
}

#[test]
fn a_saved_game_whose_moves_still_fit_goes_on_by_the_new_terms() {
    let host = host_with(CORRIDOR, "");
    Player::new().play("right").idle();
    write(host, LEVEL, &CORRIDOR.replace("par = 2", "par = 1"));
    let mut player = Player::continued();
    assert!(matches!(player.remarks()[..], [remark] if remark.contains("has changed")));
    player.play("right").idle();
    assert_eq!(record(LEVEL).unwrap().stars, 2);
}

#[test]
fn a_changed_script_outdates_a_saved_game_too() {
    let host = host_with(&format!("{SCRIPTED}\ngoals = {{ score = 10 }}"), TAPS);
    Player::new().play("tap 0,0").idle();
    write(host, "/levels/rules.rhai", &TAPS.replace('5', "1"));
    assert!(Player::continued().play("tap 0,0").idle().was_told_of_change());
    assert_eq!(record(LEVEL), None);
}

#[test]
fn a_level_that_changes_during_the_game_earns_nothing_from_it() {
    let host = host_with(CORRIDOR, "");
    let mut player = Player::new();
    write(host, LEVEL, LONGER);
    assert!(player.play("right; right").idle().was_told_of_change());
    assert_eq!(record(LEVEL), None);
}

#[test]
fn text_that_is_not_stored_earns_the_stored_level_nothing() {
    host_with(LONGER, "");
    let mut files = Files::default();
    files.supply(Location::disk(Path::new(LEVEL)), CORRIDOR.to_owned());
    let mut player = Player::new();
    player.ask(Request::Change(Change::Sources(files))).play("right; right").idle();
    assert_eq!((player.midend.session().outcome(), record(LEVEL)), (Outcome::Won, None));
}

#[test]
fn the_best_score_of_an_endless_game_is_kept_however_the_run_ends() {
    let endings: [fn(Player); 4] = [
        |player| player.midend.close().unwrap(),
        |mut player| _ = player.idle(),
        |mut player| _ = player.play("restart").idle(),
        |mut player| _ = player.play("undo; undo; undo; undo; undo; undo; undo; undo").idle(),
    ];
    for end in endings {
        Memory::install();
        let level = Entry::at(Location::bundled("levels/endless/03-beyond-2048.toml"));
        let mut player = Player::at(level.location);
        let score = player.play(&"left; down; right; down;".repeat(3)).midend.session().counter("score");
        assert!(score > Some(0));
        end(player);
        assert_eq!(record(&level.key).map(|record| record.score), score);
    }
}

#[test]
fn a_level_that_cannot_be_won_is_played_for_its_score() {
    host_with(SCRIPTED, TAPS);
    let mut player = Player::new();
    player.play("tap 0,0; tap 0,0; restart").idle();
    assert_eq!(record(LEVEL), Some(Record { score: 10, ..Record::default() }));
    assert!(player.news.iter().any(|news| matches!(news, News::Best(best) if *best == record(LEVEL))));
}

#[test]
fn a_hint_comes_from_work_and_a_move_cancels_it() {
    host_with(LONGER, "");
    let mut player = Player::new();
    assert!(player.ask(Request::Hint).midend.is_thinking());
    assert_eq!(player.play("right").idle().hints(), []);
    assert_eq!(player.ask(Request::Hint).idle().hints(), [Some("right".to_owned())]);
}

#[test]
fn a_sliding_puzzle_says_which_params_hold_its_picture_and_its_start() {
    let pieces = r#"grid(2, 2); for name in ["a", "b", "c"] { tile(name); }"#;
    let declared = r#"slides(["a", "b", "c"], #{ order: param("start", [1, 2, 0, 3]), order_param: "start",
                                                 picture_param: { param("photo", ""); "photo" } });"#;
    let by_default =
        r#"slides(["a", "b", "c"], #{ order: param("order", [1, 2, 0, 3]) }); picture(param("picture", ""));"#;
    for (script, expected) in [(declared, ["photo", "start"]), (by_default, ["order", "picture"])] {
        host_with(SCRIPTED, &format!("{pieces} {script}"));
        let mut player = Player::new();
        player.ask(Request::Change(Change::Picture("/cat.png".into()))).ask(Request::Change(Change::Shuffle));
        let level = player.midend.session().level();
        assert_eq!(Vec::from_iter(level.overrides.params.keys()), expected);
        assert_eq!(level.puzzle.rules.inputs.sliding.as_ref().unwrap().order, None);
    }
}

#[test]
fn a_sliding_puzzle_cannot_name_a_param_that_it_lacks() {
    host_with(
        SCRIPTED,
        r#"grid(2, 2); for n in 1..4 { tile(`${n}`); } slides(["1", "2", "3"], #{ order_param: "x" });"#,
    );
    let errors = Level::open(LEVEL).unwrap_err().to_string();
    assert!(errors.contains("there is no param `x`") && errors.contains("rules.rhai:1"), "{errors}");
}

#[test]
fn the_players_own_levels_are_listed_and_keep_their_stars() {
    write(Memory::install(), "/saves/levels/evening/one.toml", CORRIDOR);
    let library = Library::read(&Store::open());
    let pack = library.packs.last().unwrap();
    Player::launch(&pack.levels[0].launch(&Store::open())).play("right; right").idle();
    assert_eq!((pack.title.as_str(), pack.stars(&Store::open())), ("evening", (3, 3)));
}

#[test]
fn a_game_larger_than_any_level_file_is_recorded_and_saved_so_that_it_can_be_read() {
    let layer = |id| {
        let row = format!("{}\n", "1,  ".repeat(1024));
        let rows = row.repeat(1024);
        let data = rows.trim_end().trim_end_matches(',');
        format!(
            r#"<layer id="{id}" name="l{id}" width="1024" height="1024"><data encoding="csv">{data}</data></layer>"#
        )
    };
    let map = format!(
        r#"<map version="1.10" orientation="orthogonal" width="1024" height="1024" tilewidth="8" tileheight="8">
           <tileset firstgid="1" name="set" tilewidth="8" tileheight="8" tilecount="1" columns="1">
           <image source="set.svg" width="8" height="8"/></tileset>{}
           <objectgroup id="9" name="things"><object id="1" type="player" x="4" y="4"><point/></object></objectgroup></map>"#,
        (1..=5).map(layer).collect::<String>()
    );
    assert!(map.len() > 16 << 20);
    let host = Memory::install();
    write(host, "/levels/world.tmx", &map);
    write(host, "/levels/set.svg", r#"<svg xmlns="http://www.w3.org/2000/svg" width="8" height="8"/>"#);
    Player::at(Location::disk(Path::new("/levels/world.tmx"))).play("right").idle();
    assert!(Replay::is_at(Path::new(RECORDING)));
    assert_eq!(recorded(), "right");
    assert_eq!(actions(Player::continued().midend.session()), "right");
}

/// Everything that a front end is told, in games that differ only in what is hidden.
#[test]
fn no_secret_is_in_the_news() {
    let script = r#"const SECRET = param("secret", 0);
        tile("turf", #{ key: "-" }); tile("mine", #{ key: "*", looks_like: "turf" }); tile("dug", #{});
        counter("count", 0, #{ secret: true }); list("list", [], #{ secret: true }); cell_value("value", 0, #{ secret: true });
        fn on_tap(g, at) {
            g.add("count", SECRET); g.set_list("list", [SECRET]); g.set_cell_value("value", at, SECRET);
            g.set(g.cells()[3], if SECRET == 1 { "mine" } else { "turf" });
            g.set(at, "dug");
        }"#;
    let told = |secret: u8, map: &str| {
        host_with(&format!("{SCRIPTED}\nparams.secret = {secret}\nmap = '{map}'"), script);
        let mut player = Player::new();
        player.play("tap 0,0; undo; redo").ask(Request::Preview("tap 1,0".parse().unwrap()));
        let news = player.news.iter().map(|news| match news {
            News::Opened(it) => format!("{:?} {:?} {:?}", it.board, it.prologue, it.status),
            News::Answered(it) => format!("{:?} {:?}", it.result, it.status),
            News::Preview(_, preview) => format!("{preview:?}"),
            _ => String::new(),
        });
        String::from_iter(news)
    };
    assert!(told(0, "-*--").contains("Changed"));
    assert_eq!(told(0, "-*--"), told(1, "*-*-"));
}

#[test]
fn undo_brings_back_a_game_that_was_restarted_with_its_save() {
    host_with(LONGER, "");
    let (mut player, undo) = (Player::new(), Request::Order(Order::TakeBack));
    player.play("right; right; restart; right").idle().ask(undo.clone()).idle();
    assert_eq!((recorded().as_str(), Store::open().game_in_hand()), ("", None));
    player.ask(undo.clone()).idle();
    assert_eq!(actions(Player::continued().midend.session()), "right; right");
    assert_eq!(actions(player.ask(undo).midend.session()), "right");
}

#[test]
fn undo_brings_back_the_last_game_though_it_was_over_and_none_from_before_an_edit() {
    host_with("rules = 'sokoban'\nmoves = 2\nmap = '@-$---.'", "");
    let (mut player, undo) = (Player::new(), Request::Order(Order::TakeBack));
    player.play("right; restart; right; right; restart").ask(undo.clone());
    assert_eq!(actions(player.midend.session()), "right; right");
    player.play("restart").ask(Request::Change(Change::Sources(Files::default()))).ask(undo);
    assert_eq!(actions(player.midend.session()), "");
}

#[test]
fn undo_brings_back_a_puzzle_that_was_shuffled() {
    Memory::install();
    let mut player = Player::at(Location::bundled("levels/slide/01-the-fox.toml"));
    let before = player.play("up; right").midend.session().checksum();
    assert_ne!(player.ask(Request::Change(Change::Shuffle)).midend.session().checksum(), before);
    assert_eq!(player.ask(Request::Order(Order::TakeBack)).midend.session().checksum(), before);
    assert!(player.midend.session().level().overrides.params.is_empty());
}

#[test]
fn a_puzzle_with_another_picture_loses_its_title() {
    let overrides = Overrides { params: [("picture".into(), "balloons".into())].into(), size: None };
    let level = Level::load(&Location::bundled("levels/slide/01-the-fox.toml"), &overrides, Files::default());
    assert_eq!(level.unwrap().title, "Your picture");
}

#[test]
fn any_game_can_offer_a_daily_puzzle_and_new_ones_that_are_saved_like_levels() {
    let host = host_with("rules = 'sokoban'\nmap = ['######', '#@---#', '#-$--#', '#--.-#', '#----#', '######']", "");
    let recipes =
        "daily = { like = 'level', par = [4, 9] }\nnew_puzzles = { title = 'More', like = 'level', par = [4, 9] }";
    write(host, "/levels/pack.toml", recipes);
    let store = Store::open();
    let library = Library::new(Collection::read(Subject::locate(Path::new("/levels")).unwrap()), false, &store);
    for (entry, streak) in [(&library.packs[0].new_puzzles[0], 0), (&library.daily.as_ref().unwrap().1, 1)] {
        let mut player = Player::launch(&entry.launch(&store));
        while player.midend.session().outcome() == Outcome::Playing {
            let hint = player.ask(Request::Hint).idle().hints().pop().flatten().unwrap();
            player.play(&hint).idle();
            assert!(!player.was_told_of_change());
            if Store::open().game_in_hand().is_some() {
                player = Player::continued();
            }
        }
        assert_eq!((player.midend.session().outcome(), library.streak(&Store::open())), (Outcome::Won, streak));
        assert_eq!(record(&entry.key).map(|record| record.stars), (streak > 0).then_some(3));
    }
}
