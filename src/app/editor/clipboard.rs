//! The system's clipboard. Where there is none, what is copied can still be pasted in the editor.

use std::sync::{LazyLock, Mutex, MutexGuard, PoisonError};

use crate::source::plain;

/// On Linux a copy can be pasted only while its owner lives, so this outlives any one editor.
static CLIPBOARD: LazyLock<Mutex<Clipboard>> =
    LazyLock::new(|| Mutex::new(Clipboard { system: arboard::Clipboard::new().ok(), own: None }));

struct Clipboard {
    system: Option<arboard::Clipboard>,
    /// The last copy, if the system would not take it.
    own: Option<String>,
}

pub(super) fn copy(text: String) {
    let mut clipboard = clipboard();
    let is_taken = clipboard.system.as_mut().is_some_and(|system| system.set_text(text.as_str()).is_ok());
    clipboard.own = (!is_taken).then_some(text);
}

/// With `\n` for line ends. It is empty if the clipboard holds no text.
pub(super) fn text() -> String {
    let Clipboard { system, own } = &mut *clipboard();
    plain(&system.as_mut().and_then(|system| system.get_text().ok()).or(own.clone()).unwrap_or_default())
}

fn clipboard() -> MutexGuard<'static, Clipboard> {
    CLIPBOARD.lock().unwrap_or_else(PoisonError::into_inner)
}
