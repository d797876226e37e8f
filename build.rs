//! Rebuilds the crate when a bundled file is added, changed or removed.

fn main() {
    for folder in ["assets", "levels", "rules"] {
        println!("cargo::rerun-if-changed={folder}");
    }
}
