//! The signs of a level's terrain: belts, currents, entries, exits, portals and walls.

use std::collections::BTreeMap;
use std::f32::consts::FRAC_PI_2;

use super::art::bundled;
use crate::engine::{GravityChange, Puzzle, Rules, TileKind};
use crate::grid::{Board, Dir, Index, Pos};
use crate::level::Level;
use crate::view::board::camera::{Camera, spot};
use crate::view::{Canvas, Colour, Loader, Look, Picture, Point, theme};

const SPRITES: [&str; 6] =
    ["mark-conveyor", "mark-entry", "mark-exit", "mark-flow", "mark-portal-in", "mark-portal-out"];
const WALL: Colour = Colour::hex(0xf3e7c9);
/// A larger board does not show the way that each of its cells flows.
const MOST_CURRENTS: usize = 64 * 64;

struct Mark {
    at: Pos,
    picture: Picture,
    /// From the way that the picture is drawn.
    turn: f32,
}

#[derive(Default)]
pub(super) struct Marks {
    pictures: BTreeMap<&'static str, Picture>,
    under: Vec<Mark>,
    /// The way that tiles fall.
    currents: Vec<Mark>,
    over: Vec<Mark>,
    walls: Vec<(Pos, Pos)>,
}

impl Marks {
    pub fn new(level: &Level) -> Self {
        let picture = |name: &'static str| match level.manifest.theme.sprites.get(name) {
            Some(sprite) => Some((name, Loader::default().sprite(sprite).ok()?)),
            None => Some((name, bundled(name)?)),
        };
        let mut marks = Self { pictures: SPRITES.into_iter().filter_map(picture).collect(), ..Self::default() };
        marks.lay_out(&level.puzzle);
        marks
    }

    pub fn picture(&self, name: &str) -> Option<Picture> {
        self.pictures.get(name).cloned()
    }

    pub fn lay_out(&mut self, puzzle: &Puzzle) {
        let (grid, terrain, plan) = (puzzle.grid(), &puzzle.terrain, &puzzle.terrain.plan);
        let pictures = std::mem::take(&mut self.pictures);
        let mark = |name: &str, at: Index, turn: f32| {
            Some(Mark { at: grid.pos(at), picture: pictures.get(name)?.clone(), turn })
        };
        let downstream = |name: &str, at: Index| {
            let (x, y) = terrain.gravity(at).unwrap_or(Dir::Down).delta();
            mark(name, at, (y as f32).atan2(x as f32) - FRAC_PI_2)
        };
        let mut marks = Self::default();
        for belt in &plan.conveyors {
            let way = |from: Index, to: Index| {
                let (from, to) = (grid.pos(from), grid.pos(to));
                grid.axis_between(from, to).map(|_| spot(grid.topology, to) - spot(grid.topology, from))
            };
            for (place, &at) in belt.iter().enumerate() {
                let (next, last) = (belt[(place + 1) % belt.len()], belt[place.saturating_sub(1)]);
                let way = way(at, next).or(way(last, at)).unwrap_or(Point::new(1.0, 0.0));
                marks.under.extend(mark("mark-conveyor", at, way.y.atan2(way.x)));
            }
        }
        let turns = puzzle.rules.changing_gravity.is_some_and(|gravity| gravity.change == GravityChange::Turns);
        let is_unusual = turns || !plan.gravity.is_empty() || puzzle.rules.gravity.is_some_and(|dir| dir != Dir::Down);
        if is_unusual && grid.area() <= MOST_CURRENTS {
            let is_portal = |at: Index| plan.portals.iter().any(|&(from, _)| from == at);
            let flowing = puzzle.layout.indices().filter(|&at| terrain.gravity(at).is_some() && !is_portal(at));
            marks.currents.extend(flowing.filter_map(|at| downstream("mark-flow", at)));
        }
        marks.over.extend(plan.entries.iter().flatten().filter_map(|entry| downstream("mark-entry", entry.at)));
        if plan.exits.is_some() || has_tile_that_exits(puzzle) {
            let exits = terrain.links.iter().enumerate().filter(|(_, link)| link.is_exit);
            marks.over.extend(exits.filter_map(|(at, _)| downstream("mark-exit", at)));
        }
        for &(from, to) in &plan.portals {
            marks.over.extend(downstream("mark-portal-in", from).into_iter().chain(downstream("mark-portal-out", to)));
        }
        marks.walls = plan.walls.iter().map(|&(a, b)| (grid.pos(a), grid.pos(b))).collect();
        *self = Self { pictures, ..marks };
    }

    pub fn draw_under(&self, canvas: &mut Canvas, camera: &Camera) {
        draw(&self.under, canvas, camera);
    }

    pub fn draw_over(&self, canvas: &mut Canvas, camera: &Camera, board: &Board, rules: &Rules) {
        let is_open = |mark: &&Mark| !rules.main_kind(board.at(mark.at)).is_some_and(TileKind::is_large_blocker);
        draw(self.currents.iter().filter(is_open), canvas, camera);
        draw(&self.over, canvas, camera);
        let length = if camera.grid.topology.axes().len() == 2 { 0.48 } else { 0.28 } * camera.cell();
        for (colour, width) in [(theme::BACKDROP, 0.15), (WALL, 0.085)] {
            for &(a, b) in &self.walls {
                let (a, b) = (camera.centre(a), camera.centre(b));
                let (middle, half) = (a.lerp(b, 0.5), (b - a).rotated(FRAC_PI_2) * (length / (b - a).length()));
                canvas.line(middle - half, middle + half, camera.cell() * width, colour);
            }
        }
    }
}

fn draw<'a>(marks: impl IntoIterator<Item = &'a Mark>, canvas: &mut Canvas, camera: &Camera) {
    for mark in marks {
        let rect = camera.tile_rect_at(mark.at);
        canvas.picture(&mark.picture, rect, Look::PLAIN.rotated(mark.turn));
    }
}

fn has_tile_that_exits(puzzle: &Puzzle) -> bool {
    let own_weights = puzzle.terrain.entries.iter().filter_map(|entry| entry.weights.as_ref());
    let drawn = [&puzzle.deal, &puzzle.refill].into_iter().chain(own_weights).flat_map(|weights| weights.tiles());
    let placed = puzzle.rules.kinds().map(|(tile, _)| tile).filter(|&tile| puzzle.layout.count(tile) > 0);
    drawn.chain(placed).any(|tile| puzzle.rules.kind(tile).exits)
}
