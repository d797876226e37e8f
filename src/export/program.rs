//! A game as a program: a `tilewright` executable, then the archive, its length and a mark.

use std::io::{self, Read, Seek, SeekFrom};

use super::Archive;
use crate::source::Diagnostic;

const MARK: &[u8; 16] = b"TILEWRIGHT-GAME\n";
const TRAILER_BYTES: u64 = 8 + MARK.len() as u64;
/// Every executable that can play this version's archives has this text in it.
const SIGNATURE: &str = concat!("a player of games from Tilewright ", env!("CARGO_PKG_VERSION"), ";");

/// The game at the end of an executable, if there is one.
pub(crate) fn carried(mut executable: impl Read + Seek) -> Option<io::Result<Archive>> {
    let length = archive_length(&mut executable)?;
    let mut read = || {
        let mut bytes = Vec::new();
        executable.seek(SeekFrom::End(-((length + TRAILER_BYTES) as i64)))?;
        executable.by_ref().take(length).read_to_end(&mut bytes)?;
        Archive::from_zip(&bytes)
    };
    Some(read())
}

pub(crate) fn is_export(mut file: impl Read + Seek) -> bool {
    archive_length(&mut file).is_some()
}

fn archive_length(file: &mut (impl Read + Seek)) -> Option<u64> {
    let (mut length, mut mark) = ([0; 8], [0; MARK.len()]);
    let before = file.seek(SeekFrom::End(-(TRAILER_BYTES as i64))).ok()?;
    file.read_exact(&mut length).and_then(|()| file.read_exact(&mut mark)).ok()?;
    Some(u64::from_le_bytes(length)).filter(|&length| mark == *MARK && length <= before)
}

/// A `tilewright` of this version, for any system.
pub(crate) struct Runtime(Vec<u8>);

impl Runtime {
    /// `name` is for the error.
    pub fn new(mut bytes: Vec<u8>, name: &str) -> Result<Self, Diagnostic> {
        if let Some(length) = archive_length(&mut io::Cursor::new(&bytes)) {
            bytes.truncate(bytes.len() - (length + TRAILER_BYTES) as usize);
        }
        if memchr::memmem::find(&bytes, std::hint::black_box(SIGNATURE).as_bytes()).is_none() {
            let version = env!("CARGO_PKG_VERSION");
            let error = Diagnostic::error(format!("{name} is not the program `tilewright` of version {version}"));
            return Err(error.help("build this version on the other system, and give the executable itself"));
        }
        Ok(Self(bytes))
    }

    /// What its system wants at the end of a program's name.
    pub fn extension(&self) -> &'static str {
        if self.0.starts_with(b"MZ") { ".exe" } else { "" }
    }

    /// Blanks the folder that the compiler put before the names of libraries' source files, for the messages of panics.
    /// macOS would take that for tampering, and so keeps it.
    pub fn hide_build_folder(&mut self) {
        const REGISTRIES: [&str; 2] = ["/registry/src/", r"\registry\src\"];
        let Some(home) = directories::BaseDirs::new().map(|folders| folders.home_dir().join(".cargo")) else { return };
        let home = std::env::var_os("CARGO_HOME").unwrap_or(home.into()).into_encoded_bytes();
        if self.0.starts_with(b"MZ") || self.0.starts_with(b"\x7fELF") {
            for path in REGISTRIES.map(|registry| [&home, registry.as_bytes()].concat()) {
                let starts: Vec<usize> = memchr::memmem::find_iter(&self.0, &path).collect();
                starts.into_iter().for_each(|start| self.0[start..][..home.len()].fill(b'_'));
            }
        }
    }

    pub fn with(self, archive: &Archive) -> io::Result<Vec<u8>> {
        let zip = archive.to_zip()?;
        Ok([&self.0[..], &zip, &(zip.len() as u64).to_le_bytes(), MARK].concat())
    }
}
