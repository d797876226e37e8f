use std::path::Path;
use std::{fs, thread};

use tempfile::{TempDir, tempdir};

use super::*;
use crate::host::native::Folder;

fn open(folder: &TempDir) -> Arc<Store> {
    Store::in_storage(Some(Arc::new(Folder::new(folder.path()))))
}

fn win(stars: u8, score: i64, moves: u32) -> Record {
    Record { stars, score, moves: Some(moves) }
}

fn game(level: &str) -> SavedGame {
    SavedGame { level: level.into(), title: "A title".into(), replay: "swap 0,0 1,0\n".into(), used: Used::default() }
}

#[test]
fn everything_is_there_at_the_next_start() {
    let folder = tempdir().unwrap();
    let settings = Settings { volume: 20, reduced_motion: true, ..Settings::default() };
    let store = open(&folder);
    store.add_result("a", win(2, 900, 12));
    store.set_settings(settings);
    store.keep_game(game("b"));

    let store = open(&folder);
    assert_eq!(store.record("a"), Some(win(2, 900, 12)));
    assert_eq!(store.settings(), settings);
    assert_eq!(store.game_in_hand().as_deref(), Some(&game("b")));
    assert_eq!(store.take_notices(&Words::default()), [""; 0]);
}

#[test]
fn a_record_keeps_the_best_of_each_result() {
    let store = Store::in_storage(None);
    store.add_result("a", win(3, 500, 20));
    store.add_result("a", win(1, 700, 9));
    store.add_result("a", Record { stars: 0, score: 100, moves: None });
    assert_eq!(store.record("a"), Some(win(3, 700, 9)));
}

#[test]
fn finishing_one_level_leaves_the_game_in_hand_of_another() {
    let folder = tempdir().unwrap();
    let (first, second) = (open(&folder), open(&folder));
    first.keep_game(game("a"));
    second.keep_game(game("b"));
    first.drop_game("a");
    assert_eq!(open(&folder).game_in_hand().as_deref(), Some(&game("b")));
    second.drop_game("b");
    assert_eq!(open(&folder).game_in_hand(), None);
}

#[test]
fn windows_saving_at_once_keep_each_others_stars() {
    let folder = tempdir().unwrap();
    let level = |window, round| format!("{window}-{round}");
    thread::scope(|scope| {
        for window in 0..3 {
            let store = open(&folder);
            scope.spawn(move || {
                for round in 0..5 {
                    store.add_result(&level(window, round), win(3, 1, 1));
                    store.set_settings(Settings::default());
                }
            });
        }
    });
    assert_eq!(locked(&open(&folder).progress).levels.len(), 15);
}

#[test]
fn each_damaged_file_is_set_aside_with_a_notice() {
    let folder = tempdir().unwrap();
    let damages: [&[u8]; 4] = [b"{\"format\": 1, \"lev", b"", b"\xff\xfe", br#"{"format":1,"levels":7}"#];
    for damage in damages {
        fs::write(folder.path().join("progress.json"), damage).unwrap();
        let store = open(&folder);
        assert!(store.take_notices(&Words::default())[0].contains("damaged"));
        store.add_result("a", win(1, 1, 1));
        assert_eq!(open(&folder).record("a"), Some(win(1, 1, 1)));
    }
    for (n, damage) in (1..).zip(damages) {
        let aside = folder.path().join(format!("progress.damaged-{n}.json"));
        assert_eq!(fs::read(aside).unwrap(), damage);
    }
}

#[test]
fn a_file_from_a_newer_version_is_left_alone() {
    let folder = tempdir().unwrap();
    let newer = r#"{"format": 2, "levels": ["a shape that we do not know"]}"#;
    let path = folder.path().join("progress.json");
    fs::write(&path, newer).unwrap();

    let store = open(&folder);
    store.add_result("a", win(1, 1, 1));
    assert_eq!(store.record("a"), Some(win(1, 1, 1)));
    assert_eq!(fs::read_to_string(path).unwrap(), newer);
    let notices = store.take_notices(&Words::default());
    assert!(matches!(&notices[..], [only] if only.contains("newer")), "{notices:?}");
}

#[test]
fn a_folder_that_cannot_be_written_is_reported_once_and_play_goes_on() {
    // Permissions do not stop an administrator, but a file in the folder's place stops anyone.
    let blocker = tempfile::NamedTempFile::new().unwrap();
    let store = Store::in_storage(Some(Arc::new(Folder::new(&blocker.path().join("data")))));
    store.keep_game(game("a"));
    assert!(store.take_notices(&Words::default())[0].contains("not being saved"));
    store.keep_game(game("b"));
    assert_eq!(store.take_notices(&Words::default()), [""; 0]);
    assert_eq!(store.game_in_hand().as_deref(), Some(&game("b")));
}

#[test]
fn settings_out_of_range_are_brought_within_it() {
    let folder = tempdir().unwrap();
    let text = r#"{"format": 1, "settings": {"animation_speed": 0, "volume": 999}}"#;
    fs::write(folder.path().join("progress.json"), text).unwrap();
    let settings = open(&folder).settings();
    assert_eq!((settings.animation_speed, settings.volume), (50, 100));
}

#[test]
fn what_release_0_1_saved_opens_whole() {
    let folder = tempdir().unwrap();
    for file in ["progress.json", "game.json"] {
        fs::copy(Path::new("tests/frozen/0.1/data").join(file), folder.path().join(file)).unwrap();
    }
    let store = open(&folder);
    assert_eq!(store.take_notices(&Words::default()), [""; 0]);
    assert_eq!(
        store.settings(),
        Settings { reduced_motion: true, animation_speed: 150, volume: 30, music_volume: 70, full_screen: true }
    );
    for (level, record) in [("slide/01-the-fox", win(3, 0, 8)), ("match3/01-first-steps", win(2, 2650, 9))] {
        let level = Location::bundled(&format!("levels/{level}.toml"));
        assert!(level.is_file(), "stars are saved under a level's name, so it must keep that name");
        assert_eq!(store.record(&key_of(&level)), Some(record));
    }
    let text = crate::source::Source::new(Location::bundled("game"), store.game_in_hand().unwrap().replay.clone());
    assert_eq!(crate::play::Replay::parse(&text, folder.path()).unwrap().reproduce().unwrap().moves(), 40);
}

#[test]
fn what_release_0_2_saved_of_a_game_opens_whole() {
    let (folder, release) = (tempdir().unwrap(), Path::new("tests/frozen/0.2"));
    let game = Collection::read(Subject::locate(&release.join("game")).unwrap());
    assert_eq!(game.id().unwrap(), "allotment-d5dd496b", "a game's saves are in a folder of this name");
    for file in ["progress.json", "game.json"] {
        fs::copy(release.join("data").join(file), folder.path().join(file)).unwrap();
    }
    let store = open(&folder);
    assert_eq!(store.take_notices(&Words::default()), [""; 0]);
    assert_eq!(store.settings(), Settings { music_volume: 40, ..Settings::default() });
    assert_eq!(store.record("daily:2026-12-31"), Some(win(2, 1200, 5)));
    assert_eq!(store.record(&game.find("labels").unwrap().name), Some(win(3, 9, 9)));
    assert!(store.was_taught("d2267e4e"));
    let saved = store.game_in_hand().unwrap();
    assert_eq!((&saved.level, saved.used), (&game.find("two-beds").unwrap().name, Used { undos: 0, hints: 1 }));
    let text = crate::source::Source::new(Location::bundled("game"), saved.replay.clone());
    assert_eq!(crate::play::Replay::parse(&text, folder.path()).unwrap().reproduce().unwrap().moves(), 1);
}

#[test]
fn a_garbled_file_is_read_or_kept_but_never_lost() {
    let mut random = crate::engine::Stream::new(1, 0);
    let mut set_aside = 0;
    for file in ["progress.json", "game.json"].repeat(100) {
        let mut bytes = fs::read(Path::new("tests/frozen/0.1/data").join(file)).unwrap();
        for _ in 0..=random.below(3) {
            let at = random.below(bytes.len());
            let end = (at + random.below(4)).min(bytes.len());
            let junk = random.pick(&[&b""[..], b"-1", b"9", b"1e999", b"\"", b"null", b"}", b"\xFF", b"\\"]).unwrap();
            bytes.splice(at..end, junk.iter().copied());
        }
        let folder = tempdir().unwrap();
        fs::write(folder.path().join(file), &bytes).unwrap();
        let store = open(&folder);
        let mut files = fs::read_dir(folder.path()).unwrap().map(|entry| fs::read(entry.unwrap().path()).unwrap());
        assert!(files.any(|kept| kept == bytes), "{}", String::from_utf8_lossy(&bytes));
        if !folder.path().join(file).exists() {
            assert_eq!(store.take_notices(&Words::default()).len(), 1);
            set_aside += 1;
        }
    }
    assert!((20..190).contains(&set_aside), "{set_aside} of 200 files were set aside");
}
