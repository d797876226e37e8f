//! What a tool does between a press and its release. The whole stroke is made again as it grows, so a belt can be
//! taken back and a piece can pass over others.

use super::conveyors::stepped;
use super::pieces::{is_shape_of, is_shaped};
use super::transform::Transform;
use super::{Brush, Draft, Edited, Ends, Layout, Links, Mirror, Revision};
use crate::engine::Rules;
use crate::grid::{Dir, Pos, Tile};
use crate::level::Level;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Tool {
    Paint,
    Fill,
    Pick,
    Select,
    Piece,
    Region,
    Clue,
    Conveyor,
    Gravity,
    End(Ends),
    Link(Links),
}

impl Tool {
    pub const ALL: [Self; 13] = [
        Self::Paint,
        Self::Fill,
        Self::Select,
        Self::Pick,
        Self::Piece,
        Self::Clue,
        Self::Region,
        Self::Link(Links::Walls),
        Self::Conveyor,
        Self::Gravity,
        Self::Link(Links::Portals),
        Self::End(Ends::Entries),
        Self::End(Ends::Exits),
    ];

    /// Whether the level's rules have a use for it.
    pub fn suits(self, level: &Level) -> bool {
        let (rules, plan) = (&level.puzzle.rules, &level.puzzle.terrain.plan);
        match self {
            Self::End(Ends::Entries) => rules.refill.is_possible() || plan.entries.is_some(),
            Self::End(Ends::Exits) => rules.tiles.iter().any(|kind| kind.exits) || plan.exits.is_some(),
            Self::Link(Links::Portals) | Self::Gravity => {
                rules.gravity.is_some() || !plan.gravity.is_empty() || !plan.portals.is_empty()
            }
            Self::Link(Links::Walls) => rules.inputs.sliding.is_none() && rules.inputs.answers.is_none(),
            Self::Conveyor => {
                let carries = rules.gravity.is_some() || !rules.patterns.is_empty() || rules.inputs.walking.is_some();
                carries || !plan.conveyors.is_empty()
            }
            Self::Piece => rules.tiles.iter().any(|kind| kind.can_join() || kind.faces),
            Self::Clue | Self::Region => {
                let clues = &level.puzzle.clues;
                rules.inputs.answers.is_some() || !clues.written.is_empty() || !clues.regions.is_empty()
            }
            Self::Paint | Self::Fill | Self::Pick | Self::Select => true,
        }
    }

    pub fn is_mirrored(self) -> bool {
        !matches!(self, Self::Pick | Self::Select | Self::Clue)
    }
}

pub(crate) struct Stroke {
    tool: Tool,
    brush: Brush,
    mirror: Mirror,
    /// It is not made with the button that erases.
    adds: bool,
    /// For a wall or a portal, its two cells.
    path: Vec<Pos>,
    revision: Revision,
}

impl Stroke {
    pub fn new(draft: &Draft, tool: Tool, brush: Brush, mirror: Mirror, adds: bool) -> Self {
        Self { tool, brush, mirror, adds, path: Vec::new(), revision: Revision::of(draft) }
    }

    /// Goes on through more cells. Once something else has changed the draft, it does nothing.
    pub fn extend(&mut self, draft: &mut Draft, level: &Level, cells: &[Pos]) -> Edited {
        let length = self.path.len();
        self.path.extend(cells);
        self.path.dedup();
        if self.path.len() == length { Ok(()) } else { self.make(draft, level, false) }
    }

    /// A stroke that never left its cell is a click, which turns what is there.
    pub fn finish(mut self, draft: &mut Draft, level: &Level) -> Edited {
        let turns = self.adds && matches!(self.tool, Tool::Piece | Tool::Conveyor | Tool::Gravity);
        if turns && self.path.len() == 1 { self.make(draft, level, true) } else { Ok(()) }
    }

    fn make(&mut self, draft: &mut Draft, level: &Level, is_click: bool) -> Edited {
        if !self.revision.is_current(draft) {
            return Ok(());
        }
        let Self { tool, brush, mirror, adds, ref path, ref mut revision } = *self;
        draft.revise(revision, |draft| {
            let Some(layout) = draft.layout(level) else { return Ok(()) };
            let brush = if adds { brush } else { brush.eraser(&level.puzzle.rules) };
            let images = mirror.transforms(layout.grid);
            Pass { draft, level, layout, images, path, adds, is_click }.make(tool, brush)
        })
    }
}

/// One making of a stroke.
struct Pass<'a> {
    draft: &'a mut Draft,
    level: &'a Level,
    /// As it was before the stroke.
    layout: Layout,
    images: Vec<Transform>,
    /// It is never empty.
    path: &'a [Pos],
    adds: bool,
    is_click: bool,
}

impl<'a> Pass<'a> {
    fn make(mut self, tool: Tool, brush: Brush) -> Edited {
        let (level, start) = (self.level, self.path[0]);
        match tool {
            Tool::Pick | Tool::Select | Tool::Clue => Ok(()),
            Tool::Paint => self.paint(brush, self.path),
            Tool::Fill => self.fill(brush),
            Tool::Piece => self.piece(brush),
            Tool::Gravity => self.gravity(),
            Tool::Conveyor if !self.adds => self.draft.remove_conveyors(&self.mirrored(self.path).concat()),
            Tool::Conveyor if self.is_click => self.draft.reverse_conveyors(&self.mirrored(&[start]).concat()),
            Tool::Conveyor if self.path.len() == 1 => Ok(()),
            Tool::Conveyor => self.conveyor(),
            Tool::Region => self.mirrored(self.path).into_iter().try_for_each(|path| {
                self.draft.paint_region(level, &path, path.first().copied().filter(|_| self.adds))
            }),
            Tool::End(ends) => (self.mirrored(self.path).concat().into_iter().filter(|&at| self.layout.is_cell(at)))
                .try_for_each(|at| self.draft.mark_end(level, ends, at, self.adds)),
            Tool::Link(links) => {
                let mut whole = self.mirrored(self.path);
                whole.retain(|cells| cells.len() == self.path.len() && cells.iter().all(|&at| self.layout.is_cell(at)));
                // Where two portals would lead from one cell, the one that was drawn comes last and stays.
                whole.into_iter().rev().try_for_each(|cells| match cells[..] {
                    [from, to] if self.adds => self.draft.link(links, from, to),
                    _ if self.adds => Ok(()),
                    _ => self.draft.unlink(links, &cells),
                })
            }
        }
    }

    fn rules(&self) -> &'a Rules {
        &self.level.puzzle.rules
    }

    /// The cells themselves, and then each of their images as far as it is on the board.
    fn mirrored(&self, cells: &[Pos]) -> Vec<Vec<Pos>> {
        let image = |image: &Transform| {
            cells.iter().map(|&at| image.cell(at)).filter(|&at| self.layout.grid.contains(at)).collect()
        };
        self.images.iter().map(image).collect()
    }

    fn paint(&mut self, brush: Brush, cells: &[Pos]) -> Edited {
        let (level, rules) = (self.level, self.rules());
        if let Some(tile) = brush.tile().filter(|&tile| is_shaped(rules.kind(tile))) {
            return self.place_shape(tile);
        }
        if brush.is_walker(rules) {
            return self.draft.paint(level, cells, brush);
        }
        let mut painted: Vec<(Vec<Pos>, Brush)> = Vec::new();
        for (cells, image) in self.mirrored(cells).into_iter().zip(&self.images).filter(|(cells, _)| !cells.is_empty())
        {
            // A piece that meets its own image is one piece with it.
            let met = || painted.iter().find(|(earlier, _)| cells.iter().any(|at| earlier.contains(at)));
            let brush = match brush {
                Brush::Whole(slot) => Brush::Whole(image.slot(slot, rules)),
                Brush::Tile(tile) if rules.kind(tile).is_body => match (met(), self.draft.layout(level)) {
                    (Some(&(_, same)), _) => same,
                    (None, layout) => layout.map_or(brush, |layout| layout.brush_for_stroke(brush, cells[0], rules)),
                },
                _ => brush,
            };
            self.draft.paint(level, &cells, brush)?;
            painted.push((cells, brush));
        }
        Ok(())
    }

    /// The piece goes with the pointer. An image that would overlap another, or is not its shape, is left out.
    fn place_shape(&mut self, tile: Tile) -> Edited {
        let (rules, mut taken) = (self.rules(), Vec::new());
        let Some(cells) = self.path.iter().rev().find_map(|&at| self.layout.room_for_shape(tile, at, rules)) else {
            return Ok(());
        };
        let brush = Brush::Piece(tile, self.layout.free_letter(tile, rules));
        for cells in self.mirrored(&cells) {
            if is_shape_of(tile, &cells, rules)
                && cells.iter().all(|at| self.layout.is_cell(*at) && !taken.contains(at))
            {
                taken.extend(cells);
            }
        }
        self.draft.edit_layout(self.level, |layout| {
            layout.remove_pieces(&taken, rules, |_| true);
            taken.iter().for_each(|&at| layout.paint(at, brush, rules));
            Ok(())
        })
    }

    fn fill(&mut self, brush: Brush) -> Edited {
        let (start, rules) = (self.path[0], self.rules());
        match brush.tile() {
            Some(tile) if rules.kind(tile).is_body => self.paint(brush, &self.layout.region(start)),
            _ if brush.is_walker(rules) => self.paint(brush, &[start]),
            _ => {
                let regions = self.mirrored(&[start]).concat().into_iter().flat_map(|at| self.layout.region(at));
                self.draft.paint(self.level, &Vec::from_iter(regions), brush)
            }
        }
    }

    fn piece(&mut self, brush: Brush) -> Edited {
        let (level, rules, start) = (self.level, self.rules(), self.path[0]);
        if !self.adds {
            let cells = self.mirrored(self.path).concat();
            let pieces = Vec::from_iter(cells.iter().filter_map(|&at| self.layout.turnable_at(at, rules)).flatten());
            return self.draft.paint(level, &pieces, Brush::vacating(rules));
        }
        match self.layout.turnable_at(start, rules) {
            Some(piece) if self.is_click => self.draft.turn_piece(level, &piece, start),
            // It stays at the last place that had room for it.
            Some(piece) => {
                let mut ways = self.path.iter().rev().map(|&to| Transform::none(rules.topology).taking(start, to));
                ways.find(|&way| self.draft.move_piece(level, &piece, way).is_ok());
                Ok(())
            }
            None => self.new_piece(brush).map_or(Ok(()), |tile| self.paint(Brush::Tile(tile), self.path)),
        }
    }

    /// The brush's tile if it will do, or else the tile of which the legend has most characters.
    fn new_piece(&self, brush: Brush) -> Option<Tile> {
        let rules = self.rules();
        let will_do = |&tile: &Tile| rules.kind(tile).can_join() || rules.kind(tile).faces;
        let keys =
            |tile| self.layout.legend.entries.iter().filter(|(_, slot)| slot.cell.piece.tile() == Some(tile)).count();
        let tiles = rules.kinds().map(|(tile, _)| tile).filter(will_do);
        brush.tile().filter(will_do).or(tiles.min_by_key(|&tile| std::cmp::Reverse(keys(tile))))
    }

    fn conveyor(&mut self) -> Edited {
        let mut laid: Vec<Pos> = Vec::new();
        for path in self.mirrored(&stepped(self.path)) {
            // An image that began on the belt itself would redraw it.
            if path.first().is_some_and(|start| !laid.contains(start)) {
                self.draft.lay_conveyor(&path, |at| self.layout.is_cell(at))?;
                laid.extend(self.draft.conveyors().into_iter().filter(|belt| belt.contains(&path[0])).flatten());
            }
        }
        Ok(())
    }

    fn gravity(&mut self) -> Edited {
        let (grid, usual, start) = (self.layout.grid, self.rules().gravity, self.path[0]);
        let (choices, path) = (Draft::gravity_choices(grid.topology), stepped(self.path));
        let mut arrows: Vec<(Pos, Option<Dir>)> = Vec::new();
        if !self.adds {
            arrows.extend(self.path.iter().map(|&at| (at, None)));
        } else if self.is_click {
            let old = self.draft.gravity(grid)[grid.ordinal(start)].or(usual);
            let next = choices.iter().position(|&dir| Some(dir) == old).map_or(0, |place| (place + 1) % choices.len());
            arrows.push((start, Some(choices[next])));
        } else {
            for &[from, to] in path.array_windows() {
                let dir = from.dir_to(to).filter(|dir| choices.contains(dir));
                arrows.extend(dir.into_iter().flat_map(|dir| [(from, Some(dir)), (to, Some(dir))]));
            }
        }
        // The script's own direction needs no arrow. The stroke itself comes last, and so wins on the mirror's line.
        let image = |image: &Transform| {
            let dir = |dir: Option<Dir>| dir.map(|dir| image.dir(dir)).filter(|&dir| Some(dir) != usual);
            Vec::from_iter(arrows.iter().map(|&(at, way)| (image.cell(at), dir(way))))
        };
        self.draft.set_gravity(grid, self.images.iter().rev().flat_map(image))
    }
}
