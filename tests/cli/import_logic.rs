//! `tilewright import` of nonograms and Sudokus.

use crate::bench::{Bench, files_in, project_text, utf16_le};

const CUP: &str = "title \"Cup\"\nby \"Tilewright\"\nwidth 3\nheight 3\n\nrows\n1,1\n3\n0\n\ncolumns\n2\n1\n2\n";

fn names(bench: &Bench) -> Vec<String> {
    files_in(bench.path("out")).iter().map(|file| file.file_name().unwrap().display().to_string()).collect()
}

/// The cells of a bundled Sudoku in one line.
fn sudoku() -> String {
    let level: toml::Table = project_text("levels/sudoku/03-the-full-nine.toml").parse().unwrap();
    level["map"].as_str().unwrap().split_whitespace().collect()
}

#[test]
fn a_nonogram_is_the_same_however_it_was_saved() {
    let imported = |bytes: &[u8]| {
        let bench = Bench::new().with("cup.non", bytes);
        bench.run_line("import cup.non -o out").passed();
        assert_eq!(bench.run_line("solve out/01-cup.toml --json").passed().json()["unique"], true);
        bench.read("out/01-cup.toml")
    };
    let plain = imported(CUP.as_bytes());
    assert!(plain.starts_with("# by: Tilewright\ntitle = \"Cup\""), "{plain}");
    let texts =
        [CUP.replace('\n', " \r\n"), format!("\u{feff}{CUP}"), CUP.replace("1,1", "1 1"), CUP.replace("\n0\n", "\n\n")];
    for bytes in texts.map(String::into_bytes).into_iter().chain([utf16_le(CUP)]) {
        assert_eq!(imported(&bytes), plain);
    }
}

#[test]
fn a_bad_nonogram_names_its_line_and_the_others_are_written() {
    let mistakes = [
        ("1,1\n", "1,x\n", "bad.non:7:", "`x` is not the length of a run"),
        ("1,1\n", "2,1\n", "bad.non:7:", "needs 4 cells"),
        ("height 3", "height 5", "bad.non:6:", "but `height` is 5"),
        ("\n3\n0", "\n2\n0", "bad.non:6:", "the rows fill 4 cells, and the columns 5"),
        ("\n3\n0", "\n0\n3", "bad.non:", "has no solution: the clue of"),
    ];
    for (right, wrong, place, cause) in mistakes {
        let bench = Bench::new().with("bad.non", CUP.replace(right, wrong)).with("cup.non", CUP);
        bench.run_line("import bad.non cup.non -o out").failed_with(&[place, cause]);
        assert_eq!(names(&bench), ["02-cup.toml", "pack.toml"]);
    }
}

#[test]
fn each_line_of_sudokus_is_judged_alone() {
    let good = sudoku();
    let lines = [
        "# Mine".to_owned(),
        format!("{good}:1"),
        good[1..].to_owned(),
        good.replacen('.', "x", 1),
        format!("11{}", ".".repeat(79)),
        ".".repeat(81),
        format!("{} easy", good.replace('.', "0")),
    ];
    let bench = Bench::new().with("list.txt", lines.join("\r\n"));
    let told = [
        "list.txt:3:",
        "has 80 cells",
        "list.txt:4:",
        "`x`, is no digit",
        "list.txt:5:",
        "cannot be met",
        "list.txt:6:",
        "more than one",
    ];
    bench.run_line("import list.txt -o out").failed_with(&told);
    assert_eq!(names(&bench), ["01.toml", "05.toml", "06.toml", "pack.toml"]);
    assert_eq!(bench.read("out/01.toml").replace("Level 1", "Level 6"), bench.read("out/06.toml"));
}
