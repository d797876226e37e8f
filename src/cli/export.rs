//! `tilewright export`

use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};

use clap::Args;

use super::checker::Checker;
use super::options::LevelOptions;
use super::output::report;
use super::{Done, Output, Verdict};
use crate::export::program::{self, Runtime};
use crate::export::{Archive, html};
use crate::level::collection::{Collection, Subject};
use crate::source::{Diagnostic, Location, counted, printable, unwritable, write_atomically};
use crate::view::Skin;

/// The largest `tilewright` that is read. A debug build is about a tenth of it.
const MAX_RUNTIME_BYTES: u64 = 2 << 30;
const QUICK_PAGE_BYTES: usize = 5_000_000;

/// Write a game as one web page, a zip for itch.io, or a program
#[derive(Args)]
#[command(after_help = "Examples:
  tilewright export my-game -o my-game.html
  tilewright export my-game -o my-game.zip
  tilewright export my-game -o for-linux
  tilewright export my-game -o for-windows --runtime tilewright.exe")]
pub(super) struct Export {
    /// A game's folder, a pack's or a level, on disk or bundled. Without it, all the bundled packs
    path: Option<PathBuf>,
    /// FILE.html, FILE.zip, or a folder for the program
    #[arg(short, long, value_name = "PATH")]
    output: PathBuf,
    /// Make the program from this `tilewright`, which may be another system's
    #[arg(long, value_name = "FILE")]
    runtime: Option<PathBuf>,
}

enum Form {
    Page(&'static [u8]),
    Zip(&'static [u8]),
    Program(Runtime),
}

impl Export {
    pub fn run(self, output: Output) -> Done {
        let collection = Collection::read(self.path.as_deref().map_or(Ok(Subject::Bundled), Subject::locate)?);
        let form = self.form()?;
        let target = match &form {
            Form::Program(runtime) => self.output.join(collection.slug() + runtime.extension()),
            _ => self.output.clone(),
        };
        form.check_target(&target)?;

        let mut checker = Checker::new(LevelOptions::default());
        checker.check_collection(&collection);
        if checker.errors > 0 {
            let summary = format!("nothing was written: the game has {}", counted(checker.errors, "error"));
            output.show(&checker.to_json(), summary)?;
            return Ok(Verdict::Failed);
        }
        let mut archive = Archive::gather(&collection, &checker.levels)?;
        let files = archive.file_count();
        let is_program = matches!(form, Form::Program(_));
        if !is_program && needs_fallback_font(&collection, &checker) {
            archive.add_fallback_font();
        }
        let bytes = form.encode(&collection, &archive).map_err(|error| unwritable(&target, error))?;
        target.parent().map(fs::create_dir_all).transpose().map_err(|error| unwritable(&target, error))?;
        write_atomically(&target, &bytes)?;
        if is_program {
            make_executable(&target).map_err(|error| unwritable(&target, error))?;
        }
        if let Some((file, size)) = archive.largest_file().filter(|_| !is_program && bytes.len() > QUICK_PAGE_BYTES) {
            let warning = Diagnostic::warning(format!(
                "the page is over {}, and will be slow to load on a phone",
                megabytes(QUICK_PAGE_BYTES)
            ));
            report(&warning.help(format!("its largest file is {file}, at {}", megabytes(size))).into());
        }
        let (name, levels) = (printable(&target.display().to_string()), checker.levels.len());
        output.show(
            &serde_json::json!({ "file": name, "bytes": bytes.len(), "levels": levels, "files": files, "warnings": checker.warnings }),
            format!("wrote {name}: {}, {}", counted(levels, "level"), megabytes(bytes.len())),
        )?;
        Ok(Verdict::Passed)
    }

    fn form(&self) -> Result<Form, Diagnostic> {
        let output = Location::disk(&self.output);
        let (is_page, is_zip) =
            (output.has_extension("html") || output.has_extension("htm"), output.has_extension("zip"));
        match (html::PLAYER, &self.runtime) {
            _ if !is_page && !is_zip => self.runtime().map(Form::Program),
            (_, Some(_)) => {
                Err(Diagnostic::error("`--runtime` is for a program, and a page is the same on every system")
                    .help("give a folder after `-o`"))
            }
            (Some(player), None) => Ok(if is_zip { Form::Zip(player) } else { Form::Page(player) }),
            (None, None) => Err(Diagnostic::error("this build cannot write pages").help(
                "run `rustup target add wasm32-unknown-unknown`, and build or install Tilewright with `--features web`",
            )),
        }
    }

    fn runtime(&self) -> Result<Runtime, Diagnostic> {
        if self.runtime.is_none() && !cfg!(feature = "window") {
            let warning = Diagnostic::warning("this build has no window, so the program plays only in a terminal");
            report(&warning.help("give a build that has one with `--runtime`").into());
        }
        let own =
            || std::env::current_exe().map_err(|error| Diagnostic::error(format!("cannot find this program: {error}")));
        let file = Location::disk(&self.runtime.clone().map_or_else(own, Ok)?);
        let mut runtime = Runtime::new(file.read_bytes_up_to(MAX_RUNTIME_BYTES)?, &file.to_string())?;
        runtime.hide_build_folder();
        Ok(runtime)
    }
}

impl Form {
    /// Only an earlier export may be replaced.
    fn check_target(&self, target: &Path) -> Result<(), Diagnostic> {
        let is_ours = |file: File| match self {
            Self::Page(_) => html::is_page(file),
            Self::Zip(_) => html::is_zip(file),
            Self::Program(_) => program::is_export(file),
        };
        let in_the_way = match target.parent().filter(|folder| folder.exists() && !folder.is_dir()) {
            Some(file) => file,
            None if target.symlink_metadata().is_err() => return Ok(()),
            None if target.is_file() && File::open(target).is_ok_and(is_ours) => return Ok(()),
            None => target,
        };
        let error = Diagnostic::error(format!("{} already exists, and is no earlier export", in_the_way.display()));
        Err(error.help("choose another name after `-o`, or delete it"))
    }

    fn encode(self, collection: &Collection, archive: &Archive) -> io::Result<Vec<u8>> {
        match self {
            Self::Page(player) => html::page(collection, archive, player),
            Self::Zip(player) => html::zip_of(&html::page(collection, archive, player)?),
            Self::Program(runtime) => runtime.with(archive),
        }
    }
}

fn megabytes(bytes: usize) -> String {
    format!("{:.1} MB", bytes as f64 / 1e6)
}

/// A script can say whatever is in its text, so all of that counts, but for the box-drawing keys of pipes.
fn needs_fallback_font(collection: &Collection, checker: &Checker) -> bool {
    let manifests = [&collection.manifest].into_iter().chain(collection.packs.iter().map(|pack| &pack.manifest));
    let of_menus = manifests.map(|manifest| (&manifest.theme, super::presentation::menu_texts(manifest).concat()));
    let of_levels = checker.levels.iter().map(|level| {
        let rules = &level.puzzle.rules;
        let keys =
            Vec::from_iter(rules.keys.iter().map(|&(key, _)| key).chain(rules.tiles.iter().filter_map(|it| it.key)));
        let has_ends = rules.tiles.iter().any(|kind| kind.has_ends);
        let said =
            level.files.sources().flat_map(|source| source.text.chars()).filter(|it| !(has_ends && keys.contains(it)));
        (
            &level.manifest.theme,
            said.chain(level.title.chars()).chain(level.intro.iter().flat_map(|it| it.chars())).collect(),
        )
    });
    let titles = collection.packs.iter().map(|pack| pack.title.as_str()).chain([collection.title.as_str()]).collect();
    of_menus.chain(of_levels).chain([(&collection.manifest.theme, titles)]).any(|(theme, text): (_, String)| {
        let mut unusual = text.chars().filter(|character| !character.is_ascii()).peekable();
        unusual.peek().is_some() && {
            let skin = Skin::of(theme);
            unusual.any(|character| skin.typefaces.needs_fallback(character))
        }
    })
}

#[cfg(unix)]
fn make_executable(file: &Path) -> io::Result<()> {
    fs::set_permissions(file, std::os::unix::fs::PermissionsExt::from_mode(0o755))
}

#[cfg(not(unix))]
fn make_executable(_: &Path) -> io::Result<()> {
    Ok(())
}
