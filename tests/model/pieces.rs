//! Pieces that are dragged, turn, fall and are cut by full rows, against a model that holds each as a set of cells.

use std::collections::{BTreeMap, BTreeSet};
use std::process::Command;

use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg64Mcg;
use tilewright::{Action, Level, Pos, Session};

/// A column, and a row that on hexagons slants with the columns, so that a step is the same from any cell.
type At = (i32, i32);
type Cells = BTreeSet<At>;

#[derive(Clone, Debug)]
struct Rules {
    hex: bool,
    along: &'static str,
    falls: bool,
    turns: bool,
    clears: bool,
    size: (i32, i32),
    rocks: Cells,
}

/// Each piece with its tile. Like pieces that change places leave the same set.
type Pieces = BTreeSet<(&'static str, Cells)>;

fn moved(cells: &Cells, (q, r): At) -> Cells {
    cells.iter().map(|at| (at.0 + q, at.1 + r)).collect()
}

/// All that can be reached from `start`.
fn closure<T: Ord + Clone>(start: T, next: impl Fn(&T) -> Vec<T>) -> BTreeSet<T> {
    let (mut found, mut waiting) = (BTreeSet::new(), vec![start]);
    while let Some(item) = waiting.pop() {
        if found.insert(item.clone()) {
            waiting.extend(next(&item));
        }
    }
    found
}

impl Rules {
    fn pos(&self, (q, r): At) -> Pos {
        Pos::new(q, if self.hex { r + q.div_euclid(2) } else { r })
    }

    fn cells(&self) -> Vec<At> {
        let at = |x, y| (x, y - self.pos((x, 0)).y);
        (0..self.size.1).flat_map(|y| (0..self.size.0).map(move |x| at(x, y))).collect()
    }

    fn steps(&self) -> Vec<At> {
        let slanting = [(1, -1), (-1, 1)].into_iter().filter(|_| self.hex);
        [(1, 0), (-1, 0), (0, 1), (0, -1)].into_iter().chain(slanting).collect()
    }

    fn fits(&self, cells: &Cells, others: &Pieces) -> bool {
        let is_on_board = |Pos { x, y }| (0..self.size.0).contains(&x) && (0..self.size.1).contains(&y);
        cells.iter().all(|&at| is_on_board(self.pos(at)))
            && cells.is_disjoint(&self.rocks)
            && others.iter().all(|(_, other)| cells.is_disjoint(other))
    }

    /// How far a piece can be dragged, as offsets.
    fn reach(&self, cells: &Cells, others: &Pieces) -> Cells {
        let fits = |by: &At| self.fits(&moved(cells, *by), others);
        let along = |steps: &[At]| {
            closure((0, 0), |by| steps.iter().map(|step| (by.0 + step.0, by.1 + step.1)).filter(fits).collect())
        };
        let length = |&(q, r): &At| {
            let run = |at: &At| (0..).take_while(|n| cells.contains(&(at.0 + q * n, at.1 + r * n))).count();
            cells.iter().map(run).max()
        };
        let steps = self.steps();
        let is_longest = |step: &&At| steps.iter().all(|other| length(other) <= length(step));
        let mut offsets = match self.along {
            "routes" => along(&steps),
            "lines" => steps.iter().flat_map(|&step| along(&[step])).collect(),
            "length" => steps.iter().filter(is_longest).flat_map(|&step| along(&[step])).collect(),
            _ => (-12..=12).flat_map(|q| (-12..=12).map(move |r| (q, r))).filter(fits).collect(),
        };
        offsets.remove(&(0, 0));
        offsets
    }

    /// Every action that is accepted, with the pieces before they settle.
    fn moves(&self, pieces: &Pieces) -> Vec<(Action, Pieces)> {
        let mut moves = Vec::new();
        for piece @ (tile, cells) in pieces {
            let others: Pieces = pieces.iter().filter(|&other| other != piece).cloned().collect();
            let with = |cells: Cells| others.iter().cloned().chain([(*tile, cells)]).collect::<Pieces>();
            let reach = self.reach(cells, &others);
            for &at in cells {
                for &by in &reach {
                    let to = self.pos((at.0 + by.0, at.1 + by.1));
                    moves.push((Action::Drag(self.pos(at), to), with(moved(cells, by))));
                }
                let turn = |(q, r): At| (-r, if self.hex { q + r } else { q });
                let turned = moved(&moved(cells, (-at.0, -at.1)).into_iter().map(turn).collect(), at);
                if self.turns && turned != *cells && self.fits(&turned, &others) {
                    moves.push((Action::Tap(self.pos(at)), with(turned)));
                }
            }
        }
        moves
    }

    fn settled(&self, mut pieces: Pieces) -> Pieces {
        loop {
            let mut resting = if self.falls { Pieces::new() } else { pieces.clone() };
            while let Some(piece) = pieces.difference(&resting).find(|it| !self.fits(&moved(&it.1, (0, 1)), &resting)) {
                resting.insert(piece.clone());
            }
            let next = match resting == pieces {
                true => self.cleared(&pieces),
                false => {
                    let fallen = pieces.difference(&resting).map(|(tile, cells)| (*tile, moved(cells, (0, 1))));
                    fallen.chain(resting.iter().cloned()).collect()
                }
            };
            if next == pieces {
                return pieces;
            }
            pieces = next;
        }
    }

    /// Without the cells of full rows, and in as many parts as that leaves.
    fn cleared(&self, pieces: &Pieces) -> Pieces {
        let is_empty = |at: &At| self.fits(&Cells::from([*at]), pieces);
        let rows_kept: BTreeSet<i32> = self.cells().into_iter().filter(is_empty).map(|at| self.pos(at).y).collect();
        let mut parts = Pieces::new();
        for (tile, cells) in pieces {
            let kept: Cells =
                cells.iter().copied().filter(|&at| !self.clears || rows_kept.contains(&self.pos(at).y)).collect();
            let touching = |at: &At| Vec::from_iter(&moved(&self.steps().into_iter().collect(), *at) & &kept);
            parts.extend(kept.iter().map(|&at| (*tile, closure(at, touching))));
        }
        parts
    }

    fn tiles(&self, pieces: &Pieces) -> BTreeMap<Pos, String> {
        let rocks = self.rocks.iter().map(|&at| (at, "rock"));
        let parts = pieces.iter().flat_map(|(tile, cells)| cells.iter().map(move |&at| (at, *tile)));
        parts.chain(rocks).map(|(at, tile)| (self.pos(at), tile.to_owned())).collect()
    }

    /// Writes the level, and gives its file and all its text.
    fn write(&self, pieces: &Pieces, goal: &str, folder: &tempfile::TempDir) -> (std::path::PathBuf, String) {
        let lines = [
            (self.hex, r#"grid(1, 1, #{ shape: "hex" });"#),
            (!self.hex, "grid(1, 1);"),
            (true, r#"tile("hero", #{ key: "A", piece: true }); tile("block", #{ key: "B-Z", piece: true });"#),
            (true, r#"tile("rock", #{ key: "x", fixed: true, hit_by: [] });"#),
            (true, &format!("drags(#{{ along: {:?} }});", self.along)),
            (self.falls, r#"gravity("down", #{ diagonal: false });"#),
            (self.turns, "turns();"),
            (self.clears, "full_lines(#{ columns: false });"),
            (true, goal),
        ];
        let script = Vec::from_iter(lines.iter().filter(|line| line.0).map(|line| line.1)).join("\n");
        let key = |at: &At| match pieces.iter().zip('B'..).find(|((_, cells), _)| cells.contains(at)) {
            Some((("hero", _), _)) => 'A',
            Some((_, letter)) => letter,
            None if self.rocks.contains(at) => 'x',
            None => '.',
        };
        let map =
            Vec::from_iter(self.cells().chunks(self.size.0 as usize).map(|row| String::from_iter(row.iter().map(key))));
        let file = folder.path().join("level.toml");
        std::fs::write(folder.path().join("rules.rhai"), &script).unwrap();
        std::fs::write(&file, format!("rules = 'rules.rhai'\nmap = {map:?}")).unwrap();
        (file, format!("{script}\n{}", map.join("\n")))
    }
}

fn random_game(random: &mut Pcg64Mcg, largest: i32, most_pieces: usize) -> (Rules, Pieces) {
    let mut rules = Rules {
        hex: random.random_bool(0.25),
        along: ["routes", "lines", "length", "anywhere"][random.random_range(0..4)],
        falls: random.random_bool(0.4),
        turns: random.random_bool(0.4),
        clears: random.random_bool(0.4),
        size: (random.random_range(3..=largest), random.random_range(3..=largest)),
        rocks: Cells::new(),
    };
    rules.rocks = rules.cells().into_iter().filter(|_| random.random_bool(0.08)).collect();
    let mut pieces = Pieces::new();
    for _ in 0..most_pieces {
        let mut cells = vec![*rules.cells().choose(random).unwrap()];
        for _ in 0..random.random_range(0..5) {
            let (at, step) = (*cells.choose(random).unwrap(), *rules.steps().choose(random).unwrap());
            cells.push((at.0 + step.0, at.1 + step.1));
        }
        let cells = Cells::from_iter(cells);
        if rules.fits(&cells, &pieces) {
            pieces.insert((if pieces.is_empty() { "hero" } else { "block" }, cells));
        }
    }
    (rules, pieces)
}

fn tiles_of(session: &Session, rules: &Rules) -> BTreeMap<Pos, String> {
    let cells = rules.cells().into_iter().map(|at| rules.pos(at));
    cells.filter_map(|at| Some((at, session.tiles_at(at)?.first()?.to_string()))).collect()
}

#[test]
fn play_agrees_with_the_model() {
    let (mut played, mut cut) = (0, 0);
    for seed in 0..300 {
        let (mut random, folder) = (Pcg64Mcg::seed_from_u64(seed), tempfile::tempdir().unwrap());
        let (rules, pieces) = random_game(&mut random, 7, 20);
        let (file, text) = rules.write(&pieces, "", &folder);
        let mut session = Session::new(Level::open(file).unwrap_or_else(|errors| panic!("{errors}")), seed).unwrap();
        let mut pieces = rules.settled(pieces);
        for step in 0..12 {
            let context = format!("seed {seed}, step {step}:\n{text}");
            assert_eq!(tiles_of(&session, &rules), rules.tiles(&pieces), "{context}");
            let moves = rules.moves(&pieces);
            let result = |action: &Action| moves.iter().find(|(own, _)| own == action).map(|(_, after)| after);
            let listed: BTreeSet<_> = session.legal_actions().unwrap().iter().map(result).collect();
            assert_eq!(listed, moves.iter().map(|(_, after)| Some(after)).collect(), "{context}");
            let Some((action, after)) = moves.choose(&mut random) else { break };
            session.apply(action).unwrap_or_else(|why| panic!("{action}: {why}: {context}"));
            pieces = rules.settled(after.clone());
            played += 1;
            cut += usize::from(rules.tiles(&pieces).len() < rules.tiles(after).len());
        }
    }
    assert!(played > 2000 && cut > 20, "the games hardly played: {played} moves, of which {cut} cleared a row");
}

#[test]
fn the_solver_finds_as_few_moves_as_the_model() {
    let (mut solved, mut unsolvable) = (0, 0);
    for seed in 0..120 {
        let (mut random, folder) = (Pcg64Mcg::seed_from_u64(seed), tempfile::tempdir().unwrap());
        let (rules, pieces) = random_game(&mut random, 4, 8);
        let rules = Rules { clears: false, ..rules };
        let (file, text) = rules.write(&pieces, r#"win_when(#{ piece: "hero", at: "bottom right" });"#, &folder);
        let is_won = |pieces: &Pieces| {
            let hero = || pieces.iter().filter(|it| it.0 == "hero").flat_map(|it| &it.1).map(|&at| rules.pos(at));
            hero().any(|at| at.x == rules.size.0 - 1) && hero().any(|at| at.y == rules.size.1 - 1)
        };
        let mut layer = BTreeSet::from([rules.settled(pieces)]);
        let (mut seen, mut moves) = (layer.clone(), 0);
        while !layer.is_empty() && !layer.iter().any(is_won) && seen.len() < 3000 {
            let after = layer.iter().flat_map(|pieces| rules.moves(pieces)).map(|(_, after)| rules.settled(after));
            layer = after.filter(|pieces| seen.insert(pieces.clone())).collect();
            moves += 1;
        }
        if seen.len() >= 3000 || seen.contains(&Pieces::new()) {
            continue;
        }
        let mut solve = Command::new(env!("CARGO_BIN_EXE_tilewright"));
        let output = solve.args(["solve", "--json", "--threads", "1", "--time", "600"]).arg(file).output().unwrap();
        let answer: serde_json::Value = serde_json::from_slice(&output.stdout).unwrap();
        if layer.is_empty() {
            assert_eq!(answer["status"], "unsolvable", "seed {seed}:\n{text}");
            unsolvable += 1;
        } else {
            assert_eq!((&answer["moves"], &answer["optimal"]), (&moves.into(), &true.into()), "seed {seed}:\n{text}");
            solved += usize::from(moves > 1);
        }
    }
    assert!(solved > 15 && unsolvable > 10, "only {solved} took two moves or more, and {unsolvable} had no solution");
}
