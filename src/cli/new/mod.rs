//! `tilewright new`

mod level;

use std::path::{Path, PathBuf};

use clap::{Args, Subcommand};

use super::describe::locate_rules;
use super::{Done, Output, Verdict};
use crate::level::manifest::{GAME_FILE, PACK_FILE};
use crate::source::{Diagnostic, Diagnostics, Files, Location, capitalised, create_all, filled, printable};

const STARTER: &str = include_str!("starter.rhai");
const GAME: &str = include_str!("game.toml");

/// Start a level or a game: small files that play at once
#[derive(Args)]
#[command(
    after_help = "Examples:\n  tilewright new level cellar --rules saga\n  tilewright new game pebbles\n  tilewright new game threes --from 2048\n  tilewright new folder tide-pools --rules saga"
)]
pub(super) struct New {
    #[command(subcommand)]
    what: What,
}

#[derive(Subcommand)]
enum What {
    /// Write NAME.toml
    Level {
        /// A name, or a path
        name: PathBuf,
        /// A bundled script's name, or a .rhai file
        #[arg(long, default_value = "match3")]
        rules: String,
    },
    /// Write the script NAME.rhai, and a level NAME.toml for it
    Game {
        /// A name, or a path
        name: PathBuf,
        /// Begin with a copy of this bundled script
        #[arg(long, value_name = "BUNDLED")]
        from: Option<String>,
    },
    /// Write the folder NAME: a game under your own name, with a theme and a pack, ready for `export`
    Folder {
        /// A name, or a path
        name: PathBuf,
        /// A bundled script's name, for the first level
        #[arg(long, default_value = "match3")]
        rules: String,
    },
}

impl New {
    pub fn run(self, output: Output) -> Done {
        let name = match &self.what {
            What::Level { name, .. } | What::Game { name, .. } => name,
            What::Folder { name, rules } => return write(&folder(name, rules)?, &name.display().to_string(), output),
        };
        let level_path = with_extension(name, "toml")?;
        let (level, mut files, mut drafts) = (Location::disk(&level_path), Files::default(), Vec::new());
        // The level is tried in the working folder, for its own may not be there yet.
        let here = Location::disk(Path::new(level.file_name()));
        let (rules, written) = match &self.what {
            What::Level { rules, .. } | What::Folder { rules, .. } => (rules.clone(), as_seen_from(&level_path, rules)),
            What::Game { from, .. } => {
                let script = from.as_ref().map_or(Ok(STARTER.to_owned()), |name| copy_of(name))?;
                let path = with_extension(name, "rhai")?;
                let name = Location::disk(&path).file_name().to_owned();
                files.supply(here.beside(&name), script.clone());
                drafts.push((path, script));
                (name.clone(), name)
            }
        };
        let original = if let What::Game { from: Some(from), .. } = &self.what { from } else { &rules };
        drafts.push((level_path.clone(), level::draft(&here, &rules, &written, original, &files)?));
        write(&drafts, &level.to_string(), output)
    }
}

/// `played` is what to give `play`.
fn write(drafts: &[(PathBuf, String)], played: &str, output: Output) -> Done {
    create_all(drafts, "choose another name")?;
    let written: Vec<String> = drafts.iter().map(|(path, _)| printable(&path.display().to_string())).collect();
    let quote = if played.contains(' ') { "\"" } else { "" };
    let names = written.join(if written.len() == 2 { " and " } else { ", " });
    let text = format!("wrote {names}\nplay it with: tilewright play {quote}{played}{quote}");
    output.show(&serde_json::json!({ "files": written }), printable(&text))?;
    Ok(Verdict::Passed)
}

fn folder(path: &Path, rules: &str) -> Result<Vec<(PathBuf, String)>, Diagnostics> {
    let name =
        if path.is_dir() { Location::folder(path).folder_name() } else { Location::disk(path).file_name().to_owned() };
    let title = toml::Value::from(capitalised(&name.replace('-', " "))).to_string();
    let (pack, level) = (path.join("first-steps"), "01-welcome.toml");
    let written = as_seen_from(&pack.join(level), rules);
    Ok(vec![
        (path.join(GAME_FILE), filled(GAME, &[("title", &title)])),
        (pack.join(PACK_FILE), "title = \"First steps\"\n".to_owned()),
        (
            pack.join(level),
            level::draft(&Location::disk(Path::new("Welcome.toml")), rules, &written, rules, &Files::default())?,
        ),
    ])
}

/// A dot in a name is kept, unless it begins an extension of ours.
fn with_extension(name: &Path, extension: &str) -> Result<PathBuf, Diagnostic> {
    let is_ours =
        name.extension().is_some_and(|own| ["toml", "rhai"].iter().any(|ours| own.eq_ignore_ascii_case(ours)));
    match name.file_name() {
        None => Err(Diagnostic::error(format!("`{}` is not the name of a file", name.display()))),
        Some(_) if is_ours => Ok(name.with_extension(extension)),
        Some(_) => Ok(name.with_added_extension(extension)),
    }
}

/// A script's path is typed from the working folder, but a level reads it from its own.
fn as_seen_from(level: &Path, rules: &str) -> String {
    let (Ok(script), Ok(level)) = (std::path::absolute(rules), std::path::absolute(level)) else {
        return rules.to_owned();
    };
    let mut folders = level.ancestors().skip(1).enumerate();
    match folders.find_map(|(up, folder)| Some((up, script.strip_prefix(folder).ok()?))) {
        _ if !Location::disk(&script).has_extension("rhai") => rules.to_owned(),
        Some((up, rest)) if !level.components().any(|part| part.as_os_str() == "..") => {
            format!("{}{}", "../".repeat(up), rest.to_string_lossy().replace('\\', "/"))
        }
        _ => script.to_string_lossy().into_owned(),
    }
}

fn copy_of(name: &str) -> Result<String, Diagnostic> {
    Ok(locate_rules(name)?.read_text()?.text.clone())
}
