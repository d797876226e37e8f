//! `tilewright import`, from a collection's text to levels that play.

use std::fs;
use std::path::PathBuf;

use rand::{Rng, SeedableRng};
use rand_pcg::Pcg64;
use serde_json::Value;

use crate::bench::{Bench, files_in, utf16_le};

const BOARD: &str = "#####\n#@$.#\n#####\n";
const MAP: [&str; 3] = ["#####", "#@$.#", "#####"];

struct Import {
    bench: Bench,
    report: Value,
}

impl Import {
    fn of(text: impl AsRef<[u8]>) -> Self {
        Self { bench: Bench::new().with("my set.xsb", text), report: Value::Null }.again()
    }

    fn again(self) -> Self {
        Self { report: self.tilewright(&["import", "my set.xsb", "-o", "out"]), ..self }
    }

    fn tilewright(&self, arguments: &[&str]) -> Value {
        let ran = self.bench.run(&[arguments, &["--json"]].concat());
        let report = ran.json();
        ran.ended_with(report.get("errors").is_some().into());
        report
    }

    fn path(&self, name: &str) -> PathBuf {
        self.bench.path("out").join(name)
    }

    /// The names of the levels, sorted.
    fn names(&self) -> Vec<String> {
        assert!(self.path("").exists(), "{}", self.report);
        let names = files_in(self.path("")).into_iter().map(|file| file.file_name().unwrap().display().to_string());
        names.filter(|name| name != "pack.toml").collect()
    }

    fn text_of(&self, name: &str, key: &str) -> String {
        let table: toml::Table = fs::read_to_string(self.path(name)).unwrap().parse().unwrap();
        table[key].as_str().unwrap().to_owned()
    }

    fn titles(&self) -> Vec<String> {
        self.names().iter().map(|name| self.text_of(name, "title")).collect()
    }

    fn maps(&self) -> Vec<Vec<String>> {
        let rows = |name: &String| self.text_of(name, "map").lines().map(|row| row.replace(' ', "")).collect();
        self.names().iter().map(rows).collect()
    }

    fn outcome(&self, actions: &str) -> Value {
        self.tilewright(&["run", &format!("out/{}", self.names()[0]), "--actions", actions])["outcome"].clone()
    }
}

#[test]
fn what_is_outside_the_walls_becomes_gaps() {
    let import = Import::of("    ####\n  ###  ####\n  #+$   * #\n  ### #####\n    # #\n    ###\n");
    assert_eq!(import.maps(), [["__####___", "###--####", "#+$---*-#", "###-#####", "__#-#____", "__###____"]]);
}

#[test]
fn a_level_is_won_by_a_crate_on_the_goal_and_not_by_the_player() {
    let import = Import::of("######\n#    #\n#@$ .#\n######\n");
    assert_eq!(import.outcome("right; right"), "won");
    assert_eq!(import.outcome("up; right; right; right; down"), "playing");
}

#[test]
fn every_notation_gives_the_same_board() {
    let spellings = [
        " ####\n##  #\n#@$.#\n#* ##\n####",
        "-####\n##--#\n#@$.#\n#*-##\n####-",
        "_####\n##__#\n#pb.#\n#B_##\n####",
        "-4#\n2#2-#\n#@$.#\n#*-2#\n4#",
        "-2(2#)|##2-#|#@$.#|#*-##|4#|",
        "\t ####  \n\t##\u{a0} #\t\n\t#@$.# ; start here\n\t#* ##\n\t####",
    ];
    for spelling in spellings {
        assert_eq!(Import::of(spelling).maps(), [["_####", "##--#", "#@$.#", "#*-##", "####_"]], "{spelling}");
    }
}

#[test]
fn titles_are_found_above_and_below_their_boards() {
    let collections = [
        "; One\nB\n; Two\nB",
        "; A set of two\n; by nobody\n\n; One\n\nB\n; Two\n\nB\n; the end",
        "; One\nB; Two\nB",
        "One\nB; easy\n\n'Two'\n; a remark\nB",
        "B; One\n\nB; Two",
        "; A set of two\n\nB; One\n\nB; Two",
        "Title: One\nB\nTitle: Two\nAuthor: Nobody\nB",
        "Title: A set\n\n; 1\nBTitle: One\nAuthor: Nobody\n\n; 2\nBAuthor: Nobody\nTitle: Two",
        "B\nTitle: One\n\nB\nTitle: Two",
        "#########\n# A set of two #\n#########\n\n# One\nB\n# Two\nB",
        "One\nBComment:\nlike this\nB\nComment-End:\n\nTwo\nBSolution: R",
    ];
    for collection in collections {
        assert_eq!(Import::of(collection.replace('B', BOARD)).titles(), ["One", "Two"], "{collection}");
    }
}

#[test]
fn the_header_becomes_the_pack_and_authors_keep_their_credit() {
    let import = Import::of(format!("Title: Cellars\nAuthor: A\n\n{BOARD}Title: ../Кот: \"1\"\u{1b}\nAuthor: B\n"));
    assert_eq!(import.text_of("pack.toml", "title"), "Cellars");
    assert_eq!(import.names(), ["01-кот-1.toml"]);
    assert_eq!(import.titles(), ["../Кот: \"1\""]);
    for (name, credit) in [("pack.toml", "# Author: A\n"), ("01-кот-1.toml", "# Author: B\n")] {
        assert!(fs::read_to_string(import.path(name)).unwrap().contains(credit));
    }
}

#[test]
fn file_names_sort_in_the_order_of_the_collection() {
    let titles: Vec<String> = (0..120).rev().map(|number| number.to_string()).collect();
    let import = Import::of(titles.iter().map(|title| format!("; {title}\n{BOARD}\n")).collect::<String>());
    assert_eq!(import.titles(), titles);
}

#[test]
fn files_as_people_save_them_give_the_same_levels() {
    let text = format!("; Café\n{BOARD}");
    let saved = [
        text.replace('\n', "\r\n").into_bytes(),
        format!("\u{feff}{}", text.trim_end()).into_bytes(),
        utf16_le(&format!("\u{feff}{text}")),
    ];
    for import in saved.map(Import::of) {
        assert_eq!(import.titles(), ["Café"]);
        assert_eq!(import.maps(), [MAP]);
    }
}

#[test]
fn a_mistake_is_named_with_its_line_and_nothing_is_written() {
    let mistakes: [(&[u8], u64, &str); 8] = [
        (b"#####\n#@x.#\n#####", 6, "`x` is not part"),
        (b"#####\n# $.#\n#####", 5, "no player"),
        (b"#####\n#@$.#\n#@  #\n#####", 7, "second player"),
        (b"#####\n#@..#\n#$  #\n#####", 5, "cannot be won"),
        (b"#####\n#@$.#\n#\t#\n#####", 7, "tab"),
        (b"5#\n#@$.2(#\n5#", 6, "bracket"),
        (b"#@$.#\n99999999999999999999#", 6, "limit"),
        (b"#@$.#\n1025(#|)", 6, "limit"),
    ];
    for (text, line, cause) in mistakes {
        let import = Import::of([BOARD.as_bytes(), b"\n", text].concat());
        let error = &import.report["errors"][0];
        assert!(error["message"].as_str().is_some_and(|message| message.contains(cause)), "{cause}: {error}");
        assert_eq!(error["line"], line, "{cause}");
        assert!(!import.path("").exists());
    }
}

#[test]
fn a_title_in_a_legacy_encoding_costs_a_warning() {
    let import = Import::of([b"\nTitle: Caf\xe9\n", BOARD.as_bytes()].concat());
    assert_eq!(import.maps(), [MAP]);
    assert_eq!(import.report["warnings"][0]["line"], 2);
}

#[test]
fn rows_without_walls_belong_to_the_board_that_they_touch() {
    let import = Import::of(format!("; Roof\n  *\n ***\n{BOARD}  *\nB.B.\n\n*****\n{BOARD}+---+\n.....\n"));
    assert_eq!(import.maps(), [&["__*__", "_***_", "#####", "#@$.#", "#####", "__*__"][..], &MAP]);
}

#[test]
fn the_heading_and_the_moves_of_a_solution_are_no_title() {
    let import =
        Import::of(format!("{BOARD}Solution\nR\n\n{BOARD}Solution (2 moves)\n2r\n\nSolution of salt\n{BOARD}"));
    assert_eq!(import.titles(), ["Level 1", "Level 2", "Solution of salt"]);
}

#[test]
fn a_board_that_starts_solved_is_won_by_bringing_a_crate_back() {
    let import = Import::of("#######\n#@*   #\n#     #\n#######");
    assert_eq!(import.outcome("down; up"), "playing");
    assert_eq!(import.outcome("right; down; right; right; up; left"), "won");
}

fn slc(encoding: &str, title: &[u8], maps: &[Vec<String>]) -> Vec<u8> {
    let level = |(map, id): (&Vec<String>, u32)| {
        let rows: String = map.iter().map(|row| format!("<L>{}</L>\r\n", row.replace('-', " "))).collect();
        format!("<Level Id=\"{id} &amp; more\" Copyright=\"Ann\">\r\n{rows}</Level>\r\n")
    };
    let levels: String = maps.iter().zip(1..).map(level).collect();
    let head = format!("<?xml version=\"1.0\" encoding=\"{encoding}\"?>\r\n<SokobanLevels xmlns=\"urn:x\"><Title>");
    let rest = format!("</Title><LevelCollection>\r\n{levels}</LevelCollection></SokobanLevels>");
    [head.as_bytes(), title, rest.as_bytes()].concat()
}

#[test]
fn an_slc_collection_is_read_as_its_declaration_says() {
    let maps = [MAP.map(str::to_owned).to_vec()];
    for (encoding, bytes, title) in [
        ("ISO-8859-1", &b"Caf\xe9"[..], "Café"),
        ("windows-1251", b"\xc4\xee\xec", "Дом"),
        ("utf-8", "迷路".as_bytes(), "迷路"),
    ] {
        let import = Import::of(slc(encoding, bytes, &maps));
        assert_eq!((import.text_of("pack.toml", "title"), import.titles()), (title.into(), vec!["1 & more".into()]));
        assert_eq!(import.maps(), maps);
        assert!(import.bench.read("out/01-1-more.toml").starts_with("# Copyright: Ann"));
    }
}

#[test]
fn a_faulty_board_of_an_slc_collection_is_left_out_alone() {
    let import = Import::of(slc("utf-8", b"", &[vec!["#$.#".to_owned()], MAP.map(str::to_owned).to_vec()]));
    assert_eq!(
        (import.maps(), &import.report["errors"][0]["line"]),
        (vec![MAP.map(str::to_owned).to_vec()], &4.into())
    );
}

#[test]
fn open_walls_are_imported_with_a_warning() {
    let import = Import::of("#####\n#@$.#\n## ##\n");
    assert_eq!(import.report["warnings"][0]["line"], 3);
    assert_eq!(import.outcome("right"), "won");
}

#[test]
fn no_file_is_ever_replaced() {
    let import = Import::of(format!("{BOARD}\n{BOARD}"));
    fs::remove_file(import.path("01.toml")).unwrap();
    fs::write(import.path("02.toml"), "edited").unwrap();
    let import = import.again();
    assert!(import.report["errors"][0]["message"].as_str().unwrap().contains("02.toml already exists"));
    assert_eq!(import.names(), ["02.toml"]);
    assert_eq!(fs::read_to_string(import.path("02.toml")).unwrap(), "edited");
}

fn below(random: &mut Pcg64, end: usize) -> usize {
    random.next_u32() as usize % end
}

/// A walled room with a player, and as many crates as goals.
fn random_map(random: &mut Pcg64) -> Vec<String> {
    let (width, height) = (3 + below(random, 12), 1 + below(random, 8));
    let mut cells: Vec<char> = (0..width * height).map(|_| ['-', '-', '#', '*'][below(random, 4)]).collect();
    cells[..3].copy_from_slice(&[['@', '$', '.'], ['+', '$', '-']][below(random, 2)]);
    (1..cells.len()).for_each(|at| cells.swap(at, below(random, at + 1)));
    let rows = cells.chunks(width).map(|row| format!("#{}#", String::from_iter(row)));
    ["#".repeat(width + 2)].into_iter().chain(rows).chain(["#".repeat(width + 2)]).collect()
}

fn in_runs(row: &str) -> String {
    let run = |run: &[u8]| format!("{}{}", run.len(), char::from(run[0]));
    row.as_bytes().chunk_by(u8::eq).map(run).collect()
}

#[test]
fn random_boards_come_back_from_any_notation() {
    let mut random = Pcg64::seed_from_u64(1);
    let maps: Vec<Vec<String>> = (0..300).map(|_| random_map(&mut random)).collect();
    let written = maps.iter().enumerate().map(|(number, map)| {
        let rows = match number % 3 {
            0 => map.join("\n").replace('-', " "),
            1 => map.iter().map(|row| format!("   {row}\n")).collect(),
            _ => map.iter().map(|row| in_runs(row)).collect::<Vec<_>>().join("|"),
        };
        format!("; {number}\n{rows}\n\n")
    });
    assert_eq!(Import::of(written.collect::<String>()).maps(), maps);
    assert_eq!(Import::of(slc("utf-8", b"", &maps)).maps(), maps);
}

#[test]
fn a_damaged_collection_gives_an_error_with_a_line_or_levels_that_load() {
    const DAMAGE: [&str; 20] = [
        "#",
        "@",
        "+",
        "$",
        "*",
        ".",
        " ",
        "-",
        "\n",
        "\n\n",
        "\t",
        "|",
        "(",
        ")",
        "0",
        "37",
        ";",
        "é",
        "Title:",
        "\nComment:\n",
    ];
    let (mut random, mut imported) = (Pcg64::seed_from_u64(2), 0);
    for _ in 0..150 {
        let mut text = format!("; 1\n{}\n\n; 2\n{BOARD}", random_map(&mut random).join("\n"));
        for _ in 0..=below(&mut random, 3) {
            let at = text.floor_char_boundary(below(&mut random, text.len()));
            let end = text.ceil_char_boundary(at + below(&mut random, 2));
            text.replace_range(at..end, DAMAGE[below(&mut random, DAMAGE.len())]);
        }
        let import = Import::of(&text);
        if let Some(errors) = import.report.get("errors") {
            assert!(errors[0]["line"].is_u64(), "{text}");
            continue;
        }
        imported += 1;
        for name in import.names() {
            tilewright::Level::open(import.path(&name)).unwrap_or_else(|errors| panic!("{text}\n{errors}"));
        }
    }
    assert!((20..130).contains(&imported), "{imported} of the damaged collections were imported");
}
