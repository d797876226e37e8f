//! Which files a level or a script may name as scripts.

use crate::source::{Diagnostic, Files, Location, suggestion};

fn scripts_in(folder: &Location) -> Vec<String> {
    let scripts = folder.children().into_iter().filter(|file| file.has_extension("rhai"));
    scripts.map(|file| file.stem().to_owned()).collect()
}

pub(crate) fn bundled_rules() -> Vec<String> {
    scripts_in(&Location::bundled("rules"))
}

/// The script that a level at `level` means by `name`: a bundled one, or a path.
pub(crate) fn find_rules(name: &str, level: &Location, files: &Files) -> Result<Location, Diagnostic> {
    let path = level.beside(name);
    if path.has_extension("rhai") {
        return Ok(path);
    }
    let bundled = Location::bundled(&format!("rules/{}.rhai", name.to_lowercase()));
    if files.exists(&bundled) {
        return Ok(bundled);
    }
    let help = match files.exists(&level.beside(&format!("{name}.rhai"))) {
        true => format!("to use the script beside it, write \"{name}.rhai\""),
        false => suggestion(name, bundled_rules()),
    };
    Err(Diagnostic::error(format!("there are no bundled rules named `{name}`")).help(help))
}

/// The script that `import name` means: one in or below the importer's folder, or a bundled one.
pub(super) fn find_import(name: &str, importer: &Location, files: &Files) -> Result<Location, Diagnostic> {
    let name = name.replace('\\', "/");
    let file = format!("{}.rhai", name.strip_suffix(".rhai").unwrap_or(&name));
    let Some(own) = importer.below(&file) else {
        return Err(Diagnostic::error(format!("cannot import `{name}`: it is outside the script's folder"))
            .help("a script imports only bundled scripts, and .rhai files in or below its own folder"));
    };
    let bundled = ["rules", "rules/lib"].map(|folder| Location::bundled(&format!("{folder}/{file}")));
    std::iter::once(own).chain(bundled).find(|location| location != importer && files.exists(location)).ok_or_else(
        || {
            let library = scripts_in(&Location::bundled("rules/lib")).into_iter().map(|name| format!("lib/{name}"));
            Diagnostic::error(format!("there is no script `{name}` to import"))
                .help(suggestion(&name, library.chain(scripts_in(&importer.beside(".")))))
        },
    )
}
