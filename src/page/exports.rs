//! The functions by which web/worker.js and the player call each other. A message is JSON, and then any bytes.

#![expect(unsafe_code, reason = "WebAssembly can import and export only by such declarations")]

use std::cell::RefCell;

use super::Page;
use super::protocol::ToLoader;
use crate::{MeteredAllocator, host};

#[global_allocator]
static ALLOCATOR: MeteredAllocator = MeteredAllocator;

thread_local! {
    static INBOX: RefCell<Vec<u8>> = const { RefCell::new(Vec::new()) };
    static PAGE: RefCell<Page> = RefCell::new({
        std::panic::set_hook(Box::new(|panic| post(&ToLoader::Log { text: panic.to_string() }, &[])));
        Page { host: &host::PLATFORM, post, player: None }
    });
}

#[link(wasm_import_module = "page")]
// SAFETY: web/worker.js gives a function of this type, which only copies from our memory.
unsafe extern "C" {
    safe fn send(json: *const u8, json_length: usize, bytes: *const u8, bytes_length: usize);
}

fn post(message: &ToLoader, bytes: &[u8]) {
    let json = serde_json::to_vec(message).expect("a message has only text for keys");
    send(json.as_ptr(), json.len(), bytes.as_ptr(), bytes.len());
}

/// Makes room for a message, which the worker writes there.
// SAFETY: nothing else has this name.
#[unsafe(no_mangle)]
extern "C" fn tilewright_inbox(length: usize) -> *mut u8 {
    INBOX.with_borrow_mut(|inbox| {
        inbox.resize(length, 0);
        inbox.as_mut_ptr()
    })
}

/// Handles the message in the inbox.
// SAFETY: nothing else has this name.
#[unsafe(no_mangle)]
extern "C" fn tilewright_receive(json_length: usize) {
    let inbox = INBOX.take();
    let (json, bytes) = inbox.split_at(json_length);
    match serde_json::from_slice(json) {
        Ok(message) => PAGE.with_borrow_mut(|page| page.receive(message, bytes)),
        Err(error) => post(&ToLoader::Log { text: format!("a message was not understood: {error}") }, &[]),
    }
}
