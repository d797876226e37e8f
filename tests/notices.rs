//! Generates the licence notices that exported games carry, and checks that those in `notices/` are up to date.

use std::collections::{BTreeMap, BTreeSet};
use std::{env, fs, path::Path, process::Command};

const ROOT: &str = env!("CARGO_MANIFEST_DIR");
const PAGE: &str = "--no-default-features --target wasm32-unknown-unknown";
const PROGRAM: &str = "--target x86_64-unknown-linux-gnu --target x86_64-pc-windows-msvc --target aarch64-apple-darwin";

/// Each licence with the first and last words of its terms, which cut off titles and appendices. `A OR B` takes the
/// earlier one. The last words have no full stop, as some files lack it.
const LICENCES: &[(&str, &str, &str)] = &[
    ("MIT", "Permission is hereby granted, free of charge, to any person obtaining", "DEALINGS IN THE SOFTWARE"),
    ("Apache-2.0", "Apache License Version 2.0, January 2004", "END OF TERMS AND CONDITIONS"),
    ("BSD-2-Clause", "Redistribution and use", "SUCH DAMAGE"),
    ("BSD-3-Clause", "Redistribution and use", "SUCH DAMAGE"),
    ("BSL-1.0", "Boost Software License", "DEALINGS IN THE SOFTWARE"),
    ("ISC", "Permission to use, copy", "PERFORMANCE OF THIS SOFTWARE"),
    ("MIT-0", "Permission is hereby granted, free of charge", "DEALINGS IN THE SOFTWARE"),
    ("OFL-1.1", "SIL OPEN FONT LICENSE Version 1.1", "DEALINGS IN THE FONT SOFTWARE"),
    ("Unicode-3.0", "UNICODE LICENSE V3", "authorization of the copyright holder"),
    ("Zlib", "This software is provided", "any source distribution"),
];

/// These are long, and do not ask that a program carry their text (for the MPL, see its section 3.2).
const LINKED: &[(&str, &str)] = &[
    ("CC0-1.0", "These are dedicated to the public domain: https://creativecommons.org/publicdomain/zero/1.0/"),
    (
        "MPL-2.0",
        "These are used unchanged. Their source code is at https://crates.io under the names above, and is subject to \
         the terms of the Mozilla Public License, v. 2.0. You can obtain a copy of it at https://mozilla.org/MPL/2.0/",
    ),
];

/// What crates bundle without declaring its licence: the crate, the thing, its licence and the file that has it.
const BUNDLED: &[(&str, &str, &str, &str)] = &[
    ("harfrust", "harfrust", "Unicode-3.0", "LICENSE-UNICODE"),
    ("maudio-sys", "miniaudio", "MIT-0", "native/miniaudio/LICENSE"),
    ("wayland-protocols", "The Wayland protocols", "MIT", "protocols/COPYING"),
];

/// The copyright lines of each crate, font or library that uses one text.
type Users = BTreeMap<String, BTreeSet<String>>;

fn cargo(args: &str) -> String {
    let mut command = Command::new(env!("CARGO"));
    let output = command.current_dir(ROOT).args(args.split(' ')).args(["--locked", "--color=never"]).output().unwrap();
    assert!(output.status.success(), "cargo {args}: {}", String::from_utf8_lossy(&output.stderr));
    String::from_utf8(output.stdout).unwrap()
}

fn read(path: &Path) -> String {
    fs::read_to_string(path).unwrap_or_else(|error| panic!("{}: {error}", path.display()))
}

/// Puts each paragraph on one line and drops rules, as the screen does the wrapping.
fn unwrapped(text: &str) -> String {
    let lines: Vec<_> = text.lines().map(str::trim).collect();
    let paragraphs = lines.split(|line| line.chars().all(|c| "-=".contains(c)) || *line == "$Id$");
    let paragraphs = paragraphs.map(|lines| lines.join(" ").split_whitespace().collect::<Vec<_>>().join(" "));
    paragraphs.filter(|paragraph| !paragraph.is_empty()).collect::<Vec<_>>().join("\n\n")
}

fn without_addresses(line: &str) -> String {
    line.split_whitespace().filter(|word| !word.contains('@')).collect::<Vec<_>>().join(" ")
}

fn is_copyright(line: &str) -> bool {
    let line = line.trim();
    let prose = ["yyyy", "Copyright notice", "Copyright Holder"].iter().any(|words| line.contains(words));
    (line.starts_with("Copyright ") || line.contains('©')) && !prose
}

/// The terms of the licence `id`, if `file` has them.
fn terms(id: &str, file: &str) -> Option<String> {
    let (_, first, last) = LICENCES.iter().find(|licence| licence.0 == id)?;
    let text = unwrapped(&file.lines().filter(|line| !is_copyright(line)).collect::<Vec<_>>().join("\n"));
    let text = &text[text.find(first)?..];
    Some(text[..text.find(last)? + last.len()].to_owned() + ".")
}

fn copyrights(file: &str) -> BTreeSet<String> {
    let lines = file.lines().filter(|line| is_copyright(line));
    lines.map(|line| without_addresses(line.trim_end_matches(" or"))).collect()
}

/// One licence for each side of an `AND`.
fn chosen(expression: &str) -> impl Iterator<Item = &'static str> {
    expression.split(" AND ").map(move |choice| {
        let offered: Vec<_> = choice.split([' ', '/', '(', ')', '+']).collect();
        let mut known = LICENCES.iter().map(|licence| licence.0).chain(LINKED.iter().map(|licence| licence.0));
        known.find(|id| offered.contains(id)).unwrap_or_else(|| panic!("read {expression}, and add it to LICENCES"))
    })
}

fn licence_files(folder: &Path) -> Vec<String> {
    let mut paths: Vec<_> = fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path()).collect();
    paths.retain(|path| {
        let name = path.file_name().unwrap().to_string_lossy().to_uppercase();
        path.is_file() && (name.starts_with("LICEN") || name.starts_with("COPY"))
    });
    paths.sort();
    paths.iter().map(|path| read(path)).collect()
}

fn generate(packages: &[serde_json::Value], build: &str) -> String {
    let tree = cargo(&format!("tree --edges normal,no-proc-macro --prefix none --format {{p}} {build}"));
    let used: BTreeSet<_> = tree.lines().filter_map(|line| line.split_once(" v")).collect();
    let mut crates = Vec::new();
    for (name, rest) in used {
        let version = rest.split(' ').next().unwrap();
        let package = packages.iter().find(|package| package["name"] == name && package["version"] == version).unwrap();
        crates.push((name, Path::new(package["manifest_path"].as_str().unwrap()).parent().unwrap(), package));
    }
    let folder = |name: &str| crates.iter().find(|found| found.0 == name).map(|found| found.1);
    let inter = read(&folder("damascene-fonts-inter").unwrap().join("fonts/LICENSE-Inter.txt"));
    let mut standard = vec![read(&Path::new(ROOT).join("LICENSE"))];
    let others = ["ab_glyph_rasterizer", "error-code"].into_iter().filter_map(folder);
    standard.extend(others.map(|folder| read(&folder.join("LICENSE"))));

    // Texts that differ only in layout and punctuation are one. MIT comes first, as it is Tilewright's own.
    let mut sections = BTreeMap::<_, (String, Users)>::new();
    let mut add = |name: &str, id: &'static str, text: String, lines: BTreeSet<String>| {
        let letters = text.to_lowercase().replace("https", "http").replace(|c: char| !c.is_alphabetic(), "");
        let section = sections.entry((id != "MIT", id, letters.len(), letters)).or_insert((text, Users::new()));
        section.1.entry(name.to_owned()).or_default().extend(lines);
    };
    let one = |line: &str| BTreeSet::from([line.to_owned()]);
    let rust = one("Copyright (c) The Rust Project Contributors");
    add("The Rust standard library", "MIT", terms("MIT", &standard[0]).unwrap(), rust);
    add("The font Inter", "OFL-1.1", terms("OFL-1.1", &inter).unwrap(), copyrights(&inter));
    let dejavu = read(&folder("dejavu").unwrap().join("assets/dejavu-fonts-ttf-2.37/LICENSE"));
    add("The DejaVu fonts", "DejaVu fonts", unwrapped(&dejavu), BTreeSet::new());
    // These two fonts come with no licence file. Their copyright lines are from their name tables.
    if folder("sctk-adwaita").is_some() {
        let lines = one("Copyright (c) 2009-2011, Understanding Limited; Copyright (c) 2010-2011, Jakub Steiner");
        add("The font Cantarell", "OFL-1.1", terms("OFL-1.1", &inter).unwrap(), lines);
    }
    // ggez has version 1.04, from before Liberation moved to the OFL. The agreement is as in Debian's 1.07.4.
    if folder("ggez").is_some() {
        let text = unwrapped(&read(&Path::new(ROOT).join("notices/sources/liberation.txt")));
        let lines = one("Copyright (C) 2007 Red Hat, Inc.; Digitized data © 2007 Ascender Corporation");
        add("The font Liberation Mono", "Liberation fonts (GPL-2.0 with exceptions)", text, lines);
    }
    for &(host, name, id, file) in BUNDLED {
        if let Some(file) = folder(host).map(|folder| read(&folder.join(file))) {
            add(name, id, terms(id, &file).expect(name), copyrights(&file));
        }
    }
    for &(name, folder, package) in &crates {
        let files = licence_files(folder);
        // The OFL of this crate is Inter's, which is above.
        let ids = chosen(package["license"].as_str().expect(name));
        for id in ids.filter(|id| (name, *id) != ("damascene-fonts-inter", "OFL-1.1")) {
            let own = files.iter().find_map(|file| Some((terms(id, file)?, copyrights(file))));
            let (text, mut lines) = own.unwrap_or_else(|| {
                let linked = LINKED.iter().find(|licence| licence.0 == id).map(|licence| licence.1.to_owned());
                // A long file that was not recognised may have other terms than the standard ones.
                assert!(linked.is_some() || files.iter().all(|file| file.len() < 500), "{name}: no {id} in its files");
                let text = linked.or_else(|| standard.iter().find_map(|file| terms(id, file)));
                (text.unwrap_or_else(|| panic!("{name} needs a standard text of {id}")), BTreeSet::new())
            });
            lines.extend(files.iter().filter(|file| file.len() < 500).flat_map(|file| copyrights(file)));
            let authors = package["authors"].as_array().unwrap().iter();
            let authors = authors.map(|author| without_addresses(author.as_str().unwrap()));
            let authors: Vec<_> = authors.filter(|author| !author.is_empty()).collect();
            if lines.is_empty() && !authors.is_empty() {
                lines = one(&format!("by {}", authors.join(", ")));
            }
            add(if folder == Path::new(ROOT) { "Tilewright" } else { name }, id, text, lines);
        }
    }

    let mut paragraphs = Vec::new();
    for ((_, id, ..), (text, users)) in sections {
        paragraphs.push(format!("# {id}"));
        let mut alike = BTreeMap::<_, Vec<_>>::new();
        users.into_iter().for_each(|(name, lines)| alike.entry(Vec::from_iter(lines)).or_default().push(name));
        let credits = alike.iter().map(|(lines, names)| format!("{}: {}", names.join(", "), lines.join("; ")));
        let mut credits: Vec<_> = credits.map(|credit| credit.trim_end_matches(": ").to_owned()).collect();
        credits.sort_by_key(|credit| (!credit.starts_with("Tilewright"), credit.clone()));
        paragraphs.extend(credits.into_iter().chain([text]));
    }
    paragraphs.join("\n\n") + "\n"
}

#[test]
#[ignore = "needs the registry for the crates of other systems"]
fn the_notices_are_up_to_date() {
    let metadata: serde_json::Value = serde_json::from_str(&cargo("metadata --format-version 1")).unwrap();
    for (name, build) in [("notices/page.txt", PAGE), ("notices/program.txt", PROGRAM)] {
        let (path, text) = (Path::new(ROOT).join(name), generate(metadata["packages"].as_array().unwrap(), build));
        if env::var("BLESS").is_ok_and(|value| value == "1") {
            fs::write(&path, &text).unwrap();
        }
        // Git may check the file out with CRLF.
        let same = fs::read_to_string(&path).is_ok_and(|file| file.replace("\r\n", "\n") == text);
        assert!(same, "{name} is out of date: run `BLESS=1 cargo test --test notices -- --ignored` and commit it");
    }
}
