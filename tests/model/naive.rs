//! The rules of resolution, cell by cell and as slowly as they read.

use std::collections::{BTreeMap, BTreeSet};

use rand::Rng;
use rand_pcg::Pcg64Mcg;

/// A cell as `(y, x)`, so that cells sort in reading order.
pub type At = (i32, i32);
/// A tile's number. The last of the rules is the bomb.
pub type Tile = usize;

#[derive(Clone, Debug)]
pub enum Shape {
    Line(usize),
    Drawn(&'static [&'static str], bool),
    Connected(usize),
}

#[derive(Clone, Debug)]
pub struct Rules {
    pub hex: bool,
    pub weights: Vec<usize>,
    pub blast: &'static str,
    /// Each with its score and its points per extra cell.
    pub patterns: Vec<(Shape, i64, i64)>,
    pub gravity: Option<At>,
    pub refill_quarters: u64,
    pub must_match: bool,
    pub with_empty: bool,
    pub real_time: bool,
    pub cascade_halves: i64,
    pub per_blasted: i64,
}

#[derive(Clone)]
pub struct Game {
    pub rules: Rules,
    /// Gaps are absent.
    pub cells: BTreeMap<At, Option<Tile>>,
    pub score: i64,
    wave: i64,
    streams: BTreeMap<At, Pcg64Mcg>,
    shut: BTreeSet<At>,
}

fn stream(seed: u64, purpose: u64) -> Pcg64Mcg {
    let mix = |word: u64| {
        let word = word.wrapping_add(0x9E37_79B9_7F4A_7C15);
        let word = (word ^ word >> 30).wrapping_mul(0xBF58_476D_1CE4_E5B9);
        let word = (word ^ word >> 27).wrapping_mul(0x94D0_49BB_1331_11EB);
        word ^ word >> 31
    };
    let high = mix(mix(seed) ^ purpose);
    Pcg64Mcg::new(u128::from(high) << 64 | u128::from(mix(high)))
}

impl Game {
    pub fn new(rules: Rules, cells: BTreeMap<At, Option<Tile>>, seed: u64) -> Self {
        let mut game = Self { rules, cells, score: 0, wave: 0, streams: BTreeMap::new(), shut: BTreeSet::new() };
        let entries = game.cells.keys().copied().filter(|&at| game.along_gravity(at, -1).is_none());
        game.streams = entries.zip(2..).map(|(at, purpose)| (at, stream(seed, purpose))).collect();
        if !game.rules.real_time {
            game.resolve(game.rules.refill_quarters);
            (game.score, game.wave) = (0, 0);
            game.fill_if_stuck();
        }
        game
    }

    fn tile(&self, at: At) -> Option<Tile> {
        self.cells.get(&at).copied().flatten()
    }

    /// The next cell with or against gravity, across gaps.
    fn along_gravity(&self, (y, x): At, sign: i32) -> Option<At> {
        let (dy, dx) = self.rules.gravity?;
        (1..=20).map(|n| (y + dy * n * sign, x + dx * n * sign)).find(|at| self.cells.contains_key(at))
    }

    /// The next position forwards along each axis.
    fn onwards(&self, (y, x): At) -> Vec<At> {
        let lower = y + x.rem_euclid(2);
        if self.rules.hex { vec![(y + 1, x), (lower, x + 1), (lower - 1, x + 1)] } else { vec![(y, x + 1), (y + 1, x)] }
    }

    fn neighbours(&self, at: At) -> Vec<At> {
        let near = (-1..=1).flat_map(|dy| (-1..=1).map(move |dx| (at.0 + dy, at.1 + dx)));
        near.filter(|&other| self.onwards(at).contains(&other) || self.onwards(other).contains(&at)).collect()
    }

    /// Every match of one shape among `tiles`.
    fn matches(&self, shape: &Shape, tiles: &BTreeMap<At, Tile>) -> Vec<BTreeSet<At>> {
        let mut found = Vec::new();
        for (&at, colour) in tiles {
            let candidates: Vec<BTreeSet<At>> = match *shape {
                Shape::Line(length) => (0..self.onwards(at).len())
                    .map(|axis| {
                        std::iter::successors(Some(at), |&last| Some(self.onwards(last)[axis])).take(length).collect()
                    })
                    .collect(),
                Shape::Drawn(rows, turn) => (0..if turn { 8 } else { 1 })
                    .map(|symmetry| {
                        let marks = (0..).zip(rows).flat_map(|(y, row)| {
                            (0..).zip(row.chars()).filter(|&(_, c)| c == 'X').map(move |(x, _)| (y, x))
                        });
                        let flip = |value: i32, bit: u8| if symmetry & bit == 0 { value } else { -value };
                        let marks: Vec<At> = marks
                            .map(|(y, x)| if symmetry & 4 == 0 { (y, x) } else { (x, y) })
                            .map(|(y, x)| (flip(y, 1), flip(x, 2)))
                            .collect();
                        marks.iter().map(|mark| (at.0 + mark.0 - marks[0].0, at.1 + mark.1 - marks[0].1)).collect()
                    })
                    .collect(),
                Shape::Connected(least) => {
                    let (mut group, mut waiting) = (BTreeSet::new(), vec![at]);
                    while let Some(next) = waiting.pop() {
                        if tiles.get(&next) == Some(colour) && group.insert(next) {
                            waiting.extend(self.neighbours(next));
                        }
                    }
                    Vec::from_iter((group.len() >= least).then_some(group))
                }
            };
            found.extend(candidates.into_iter().filter(|cells| cells.iter().all(|at| tiles.get(at) == Some(colour))));
        }
        found
    }

    fn tiles(&self) -> BTreeMap<At, Tile> {
        self.cells.iter().filter_map(|(&at, &tile)| Some((at, tile?))).collect()
    }

    fn all_matches(&self, tiles: &BTreeMap<At, Tile>) -> Vec<BTreeSet<At>> {
        self.rules.patterns.iter().flat_map(|(shape, ..)| self.matches(shape, tiles)).collect()
    }

    pub fn has_match(&self) -> bool {
        !self.all_matches(&self.tiles()).is_empty()
    }

    fn is_falling(&self, at: At) -> bool {
        self.tile(at).is_some()
            && self.along_gravity(at, 1).is_some_and(|below| self.tile(below).is_none() || self.is_falling(below))
    }

    fn in_blast(&self, from: At, at: At) -> bool {
        let (dy, dx) = ((at.0 - from.0).abs(), (at.1 - from.1).abs());
        match self.rules.blast {
            "row()" => dy == 0,
            "column()" => dx == 0,
            "cross()" => dx == 0 || dy == 0,
            "area(1)" if self.rules.hex => self.neighbours(from).contains(&at),
            "area(1)" => dx <= 1 && dy <= 1,
            "diamond(2)" => dx + dy <= 2,
            _ => dx == 1 && dy == 1,
        }
    }

    /// Clears the matches among the resting tiles.
    fn clear(&mut self) -> bool {
        let mut resting = self.tiles();
        resting.retain(|&at, _| !self.is_falling(at));
        let mut groups: Vec<BTreeSet<At>> = Vec::new();
        for mut group in self.all_matches(&resting) {
            while let Some(other) = groups.iter().position(|other| !other.is_disjoint(&group)) {
                group.extend(groups.remove(other));
            }
            groups.push(group);
        }
        self.wave += i64::from(!groups.is_empty());
        for group in &groups {
            let own = group.iter().map(|at| (*at, resting[at])).collect();
            let (shape, score, per_extra) =
                self.rules.patterns.iter().find(|(shape, ..)| !self.matches(shape, &own).is_empty()).unwrap();
            let size = match shape {
                Shape::Line(size) | Shape::Connected(size) => *size,
                Shape::Drawn(rows, _) => rows.concat().matches('X').count(),
            };
            let points = score + per_extra * (group.len() - size) as i64;
            self.score += points + points * self.rules.cascade_halves * (self.wave - 1) / 2;
        }
        let mut waiting: Vec<(At, i64)> = groups.iter().flatten().map(|&at| (at, 0)).collect();
        while !waiting.is_empty() {
            let (at, points) = waiting.remove(0);
            let Some(tile) = self.cells.insert(at, None).flatten() else { continue };
            self.score += points;
            if tile == self.rules.weights.len() - 1 {
                waiting.extend(
                    self.cells
                        .keys()
                        .filter(|&&other| self.in_blast(at, other))
                        .map(|&other| (other, self.rules.per_blasted)),
                );
            }
        }
        !groups.is_empty()
    }

    fn fall_and_roll(&mut self, quarters: u64) -> bool {
        let before = self.cells.clone();
        let moves: Vec<_> = before
            .keys()
            .filter(|&&at| self.is_falling(at))
            .map(|&at| (at, self.along_gravity(at, 1).unwrap()))
            .collect();
        self.cells.extend(moves.iter().map(|&(from, _)| (from, None)));
        self.cells.extend(moves.iter().map(|&(from, to)| (to, before[&from])));
        let mut changed = !moves.is_empty();
        for (&at, stream) in &mut self.streams {
            if quarters == 0 || self.cells[&at].is_some() || self.shut.contains(&at) {
                continue;
            }
            if quarters < 4 && stream.next_u64() >> 62 >= quarters {
                self.shut.insert(at);
                continue;
            }
            let rolls: Vec<Tile> =
                self.rules.weights.iter().enumerate().flat_map(|(tile, &weight)| vec![tile; weight]).collect();
            self.cells.insert(at, Some(rolls[((u128::from(stream.next_u64()) * rolls.len() as u128) >> 64) as usize]));
            changed = true;
        }
        changed
    }

    fn anything_falls(&self) -> bool {
        self.cells.keys().any(|&at| self.is_falling(at))
    }

    fn resolve(&mut self, quarters: u64) {
        while (!self.anything_falls() && self.clear()) | self.fall_and_roll(quarters) {
            while self.fall_and_roll(quarters) {}
        }
    }

    fn fill_if_stuck(&mut self) {
        if !self.shut.is_empty() && self.legal().is_empty() {
            self.shut.clear();
            self.resolve(4);
        }
    }

    pub fn legal(&self) -> BTreeSet<(At, At)> {
        let pairs = self.cells.keys().flat_map(|&a| self.onwards(a).into_iter().map(move |b| (a.min(b), a.max(b))));
        pairs
            .filter(|&(a, b)| self.cells.contains_key(&a) && self.cells.contains_key(&b) && self.allows(a, b))
            .collect()
    }

    fn allows(&self, a: At, b: At) -> bool {
        let tiles = [self.tile(a), self.tile(b)];
        if tiles.iter().flatten().count() < if self.rules.with_empty { 1 } else { 2 } {
            return false;
        }
        // No pattern here reaches further, and a whole board for every swap is too slow.
        let near = self.cells.range((a.0 - 4, 0)..(a.0 + 6, 0)).filter(|(at, _)| (at.1 - a.1).abs() <= 5);
        let swapped = near.filter_map(|(&at, &tile)| {
            Some((
                at,
                if at == a {
                    tiles[1]
                } else if at == b {
                    tiles[0]
                } else {
                    tile
                }?,
            ))
        });
        let swapped: BTreeMap<At, Tile> = swapped.filter(|(_, tile)| tiles.contains(&Some(*tile))).collect();
        !self.rules.must_match
            || tiles[0] != tiles[1]
                && self.all_matches(&swapped).iter().any(|cells| cells.contains(&a) || cells.contains(&b))
    }

    pub fn swap(&mut self, a: At, b: At) {
        let tiles = [self.tile(a), self.tile(b)];
        self.cells.extend([(a, tiles[1]), (b, tiles[0])]);
        self.wave = 0;
        self.shut.clear();
        if !self.rules.real_time {
            self.resolve(self.rules.refill_quarters);
            self.fill_if_stuck();
        }
    }

    pub fn tick(&mut self) {
        let was_falling = self.anything_falls();
        if !self.clear() && !was_falling {
            self.wave = 0;
        }
        self.fall_and_roll(self.rules.refill_quarters);
        self.shut.clear();
    }
}
