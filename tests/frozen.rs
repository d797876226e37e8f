//! Files as each release stored them, which every later version must still open.
//!
//! Nothing under tests/frozen/ is ever edited. If one of these fails, the code must change.

use std::path::{Path, PathBuf};
use std::process::Command;

fn files_in(folder: impl AsRef<Path>) -> Vec<PathBuf> {
    std::fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path()).collect()
}

fn output_of(command: &str, file: &Path) -> String {
    let output = Command::new(env!("CARGO_BIN_EXE_tilewright")).arg(command).arg(file).output().unwrap();
    assert!(output.status.success(), "{}: {}", file.display(), String::from_utf8_lossy(&output.stderr));
    String::from_utf8(output.stdout).unwrap()
}

#[test]
fn old_levels_and_scripts_play_as_they_did() {
    for release in files_in("tests/frozen") {
        assert_eq!(output_of("test", &release.join("level.toml")).trim(), "1 passed, 0 failed");
    }
}

#[test]
fn old_replays_reproduce() {
    let replays: Vec<_> =
        files_in("tests/frozen").iter().flat_map(|release| files_in(release.join("replays"))).collect();
    assert!(replays.len() >= 15);
    for replay in replays {
        let stored: toml::Table = std::fs::read_to_string(&replay).unwrap().parse().unwrap();
        assert!(output_of("replay", &replay).contains(stored["checksum"].as_str().unwrap()), "{}", replay.display());
    }
}
