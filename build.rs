//! Rebuilds the crate when a bundled file changes and, with the feature `web`, compiles the player that pages carry.

use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, fs};

const WASM: &str = "wasm32-unknown-unknown";
/// Names a compiler that has that target, if the usual one has not.
const WEB_RUSTC: &str = "TILEWRIGHT_WEB_RUSTC";
/// Rhai recurses over nested values, and the default is one megabyte.
const STACK_BYTES: usize = 16 << 20;

fn main() {
    for folder in ["assets", "levels", "rules"] {
        println!("cargo::rerun-if-changed={folder}");
    }
    if env::var_os("CARGO_FEATURE_WEB").is_some() && env::var("TARGET").is_ok_and(|target| target != WASM) {
        for input in ["src", "notices", "Cargo.toml", "Cargo.lock"] {
            println!("cargo::rerun-if-changed={input}");
        }
        println!("cargo::rerun-if-env-changed={WEB_RUSTC}");
        if let Err(why) = build_player() {
            println!("cargo::error={why}");
        }
    }
}

fn build_player() -> Result<(), Box<dyn std::error::Error>> {
    let out = PathBuf::from(env::var("OUT_DIR")?);
    let rustc = env::var(WEB_RUSTC).or_else(|_| env::var("RUSTC"))?;
    let libraries = Command::new(&rustc).args(["--print", "target-libdir", "--target", WASM]).output()?.stdout;
    if !Path::new(String::from_utf8(libraries)?.trim()).is_dir() {
        return Err(format!("the feature `web` needs another target: run `rustup target add {WASM}`").into());
    }
    // A page must not tell where it was built.
    let flags = [
        format!("--remap-path-prefix={}=cargo", env::var("CARGO_HOME").unwrap_or_else(|_| ".cargo".to_owned())),
        format!("--remap-path-prefix={}=.", env::var("CARGO_MANIFEST_DIR")?),
        format!("-Clink-arg=-zstack-size={STACK_BYTES}"),
    ];
    let mut cargo = Command::new(env::var("CARGO")?);
    cargo.args(["rustc", "--lib", "--crate-type", "cdylib", "--profile", "web", "--target", WASM]);
    cargo.args(["--no-default-features", "--features", "web", "--target-dir"]).arg(out.join("target"));
    cargo.env("RUSTC", rustc).env("CARGO_ENCODED_RUSTFLAGS", flags.join("\x1f")).env_remove("RUSTC_WORKSPACE_WRAPPER");
    if !cargo.status()?.success() {
        return Err("the player for pages did not compile; `cargo build -vv` shows why".into());
    }
    fs::copy(out.join("target").join(WASM).join("web/tilewright.wasm"), out.join("player.wasm"))?;
    Ok(())
}
