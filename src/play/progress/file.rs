//! A JSON file that is never half written, and never overwritten unless it was understood.

use std::io;
use std::sync::{Arc, Mutex};

use serde::de::{DeserializeOwned, IgnoredAny};
use serde::{Deserialize, Serialize};

use super::locked;
use crate::host::{Durability, Storage};
use crate::level::{Word, Words};
use crate::source::{Encoding, plain};

const FORMAT: u64 = 1;

#[derive(Serialize, Deserialize)]
struct Versioned<T> {
    format: u64,
    #[serde(flatten)]
    content: T,
}

pub(super) struct SavedFile {
    storage: Option<Arc<dyn Storage>>,
    stem: &'static str,
    durability: Durability,
    /// The last notice, so that a lasting fault is reported once and not after every move.
    reported: Mutex<Option<Notice>>,
    notices: Mutex<Vec<Notice>>,
}

#[derive(Clone, PartialEq)]
struct Notice {
    word: Word,
    file: String,
    cause: String,
}

enum Found<T> {
    Content(T),
    Damaged,
}

impl SavedFile {
    pub fn new(storage: Option<Arc<dyn Storage>>, stem: &'static str, durability: Durability) -> Self {
        Self { storage, stem, durability, reported: Mutex::default(), notices: Mutex::default() }
    }

    pub fn take_notices(&self, words: &Words) -> Vec<String> {
        let text = |Notice { word, file, cause }| words.fill(word, &[("file", &file), ("cause", &cause)]);
        locked(&self.notices).drain(..).map(text).collect()
    }

    /// The content, or the default if there is none that can be used.
    pub fn load<T: DeserializeOwned + Default>(&self) -> T {
        self.attempt(|storage, name| match read(storage, name)? {
            Found::Content(content) => Ok(content),
            Found::Damaged => {
                let _lock = storage.lock(name)?;
                self.read_or_set_aside(storage, name)
            }
        })
    }

    /// Applies `change` to what is stored now, with other processes shut out meanwhile.
    pub fn update<T: Serialize + DeserializeOwned + Default>(&self, change: impl FnOnce(&mut T)) {
        self.attempt(|storage, name| {
            let _lock = storage.lock(name)?;
            let mut content = self.read_or_set_aside(storage, name)?;
            change(&mut content);
            let text = serde_json::to_string_pretty(&Versioned { format: FORMAT, content })?;
            storage.write(name, text.as_bytes(), self.durability)
        });
    }

    fn attempt<T: Default>(&self, work: impl FnOnce(&dyn Storage, &str) -> io::Result<T>) -> T {
        let Some(storage) = self.storage.clone() else {
            return T::default();
        };
        let name = format!("{}.json", self.stem);
        work(&*storage, &name).unwrap_or_else(|cause| {
            let notice = Notice {
                word: Word::NotSaved,
                file: storage.path(&name).display().to_string(),
                cause: cause.to_string(),
            };
            if locked(&self.reported).replace(notice.clone()).as_ref() != Some(&notice) {
                locked(&self.notices).push(notice);
            }
            T::default()
        })
    }

    fn read_or_set_aside<T: DeserializeOwned + Default>(&self, storage: &dyn Storage, name: &str) -> io::Result<T> {
        if let Found::Content(content) = read(storage, name)? {
            return Ok(content);
        }
        let mut names = (1..).map(|n| format!("{}.damaged-{n}.json", self.stem));
        let aside = names.find(|name| !matches!(storage.read(name), Ok(Some(_)))).expect("the names never run out");
        storage.rename(name, &aside)?;
        let file = storage.path(&aside).display().to_string();
        locked(&self.notices).push(Notice { word: Word::SaveDamaged, file, cause: String::new() });
        Ok(T::default())
    }
}

fn read<T: DeserializeOwned + Default>(storage: &dyn Storage, name: &str) -> io::Result<Found<T>> {
    let Some(bytes) = storage.read(name)? else { return Ok(Found::Content(T::default())) };
    // The file may have been through any editor.
    let Ok(text) = Encoding::of(&bytes).decode(&bytes).map(|text| plain(&text)) else { return Ok(Found::Damaged) };
    // The format number comes first: a newer file need not look like ours in any other way.
    let header = serde_json::from_str::<Versioned<IgnoredAny>>(&text);
    if header.is_ok_and(|header| header.format > FORMAT) {
        return Err(io::Error::other("it is from a newer Tilewright, and is left as it is"));
    }
    Ok(match serde_json::from_str::<Versioned<T>>(&text) {
        Ok(file) => Found::Content(file.content),
        Err(_) => Found::Damaged,
    })
}
