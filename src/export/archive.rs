//! An exported game's files, as the zip that a page or a program carries.

use std::collections::BTreeMap;
use std::io::{self, Cursor, Read, Write};

use serde::{Deserialize, Serialize};
use zip::write::SimpleFileOptions;
use zip::{ZipArchive, ZipWriter};

use crate::level::collection::{Collection, Subject};
use crate::source::{Location, mount};

/// The entry that says what is played.
const START: &str = "start.json";

pub(crate) struct Archive {
    pub(super) start: Start,
    /// By their paths among the bundled files.
    pub(super) files: BTreeMap<String, Vec<u8>>,
}

/// A [`Subject`] that is among the bundled files.
#[derive(Serialize, Deserialize)]
pub(super) enum Start {
    Bundled,
    Folder(String),
    Level(String),
}

impl Archive {
    pub fn from_zip(bytes: &[u8]) -> io::Result<Self> {
        let (mut zip, mut files) = (ZipArchive::new(Cursor::new(bytes))?, BTreeMap::new());
        for index in 0..zip.len() {
            let (mut entry, mut content) = (zip.by_index(index)?, Vec::new());
            entry.read_to_end(&mut content)?;
            files.insert(entry.name().to_owned(), content);
        }
        Ok(Self { start: serde_json::from_slice(&files.remove(START).unwrap_or_default())?, files })
    }

    pub fn to_zip(&self) -> io::Result<Vec<u8>> {
        let start = serde_json::to_vec(&self.start)?;
        let files = self.files.iter().map(|(path, content)| (path.as_str(), content.as_slice()));
        zipped(files.chain([(START, start.as_slice())]), "")
    }

    /// Makes its files bundled ones, for the rest of the process.
    pub fn mount(self) -> Collection {
        mount(self.files);
        Collection::read(match self.start {
            Start::Bundled => Subject::Bundled,
            Start::Folder(path) => Subject::Folder(Location::bundled(&path)),
            Start::Level(path) => Subject::Level(Location::bundled(&path)),
        })
    }
}

pub(super) fn zipped<'a>(files: impl IntoIterator<Item = (&'a str, &'a [u8])>, comment: &str) -> io::Result<Vec<u8>> {
    let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
    zip.set_comment(comment)?;
    for (path, content) in files {
        zip.start_file(path, SimpleFileOptions::default())?;
        zip.write_all(content)?;
    }
    Ok(zip.finish()?.into_inner())
}
