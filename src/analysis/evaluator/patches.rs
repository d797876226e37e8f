//! Patches: cells of one main tile that touch.

use crate::grid::{Board, Grid, Offset, Pos, Tile};

/// The label of a cell with no tile, or one that has been counted.
const BLANK: u16 = 0;

/// A copy of the board's tiles with a blank border, in which a neighbour is one addition away.
#[derive(Default)]
pub(super) struct Patches {
    labels: Vec<u16>,
    /// By index: the cell's place in `labels`.
    places: Vec<u32>,
    /// What to add to a place for each neighbour, with wrapping.
    steps: Vec<u32>,
    stack: Vec<u32>,
}

impl Patches {
    pub fn count(&mut self, board: &Board) -> u32 {
        self.copy(board);
        let mut patches = 0;
        for at in 0..self.places.len() {
            patches += u32::from(self.erase(self.places[at]) > 0);
        }
        patches
    }

    /// The size of the largest patch of any of these tiles.
    pub fn largest(&mut self, board: &Board, tiles: &[Tile]) -> u32 {
        self.copy(board);
        let mut largest = 0;
        // The commonest tile goes first: its patch is often larger than all there is of the others.
        let commonest = tiles.iter().copied().max_by_key(|&tile| board.count(tile));
        for tile in commonest.into_iter().chain(tiles.iter().copied().filter(|&tile| Some(tile) != commonest)) {
            let (mut left, mut from) = (board.count(tile), 0);
            while left > largest
                && let Some(skipped) = self.labels[from..].iter().position(|&other| other == label(tile))
            {
                from += skipped;
                let size = self.erase(from as u32);
                (largest, left) = (largest.max(size), left - size);
            }
        }
        largest
    }

    fn copy(&mut self, board: &Board) {
        if self.places.is_empty() {
            self.lay_out(board.grid());
        }
        for (&place, piece) in self.places.iter().zip(board.words().as_flattened()) {
            self.labels[place as usize] = piece.tile().map_or(BLANK, label);
        }
    }

    #[cold]
    fn lay_out(&mut self, grid: Grid) {
        // On hexagons, the rows of offsets slant upwards.
        let (stride, rise) = (grid.width + 1, -grid.topology.offset_of(Pos::new(grid.width - 1, 0)).r);
        let delta = |Offset { q, r }| r * stride + q;
        self.labels = vec![BLANK; (stride * (rise + grid.height + 2) + 1) as usize];
        self.places = vec![0; grid.slots()];
        for (at, pos) in grid.indices().zip(grid.positions()) {
            self.places[at] = delta(grid.topology.offset_of(pos) + Offset::new(1, rise + 1)) as u32;
        }
        self.steps = grid.topology.around().map(|offset| delta(offset).cast_unsigned()).collect();
        self.stack = vec![0; grid.area() + 1];
    }

    /// Blanks the patch at a place, and gives its size.
    #[inline]
    fn erase(&mut self, first: u32) -> u32 {
        let label = std::mem::replace(&mut self.labels[first as usize], BLANK);
        let (mut size, mut done) = (usize::from(label != BLANK), 0);
        self.stack[0] = first;
        while done < size {
            let from = self.stack[done];
            // Whether a neighbour is alike cannot be predicted, so nothing branches on it.
            for next in self.steps.iter().map(|&step| from.wrapping_add(step)) {
                let other = &mut self.labels[next as usize];
                let is_alike = *other == label;
                *other *= u16::from(!is_alike);
                self.stack[size] = next;
                size += usize::from(is_alike);
            }
            done += 1;
        }
        size as u32
    }
}

fn label(tile: Tile) -> u16 {
    tile.number() as u16 + 1
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::analysis::testing::scripted;
    use crate::host::with_large_stack;

    /// The size of each patch, by the board's own neighbours.
    fn sizes(board: &Board) -> Vec<u32> {
        let (mut left, mut sizes): (Vec<_>, _) = (board.indices().collect(), Vec::new());
        while let Some(first) = left.pop() {
            let mut patch = vec![first];
            let touches = |patch: &[usize], at| board.grid().neighbours(at).any(|next| patch.contains(&next));
            while let Some(next) = left.iter().position(|&at| board.are_alike(first, at) && touches(&patch, at)) {
                patch.push(left.swap_remove(next));
            }
            sizes.push(patch.len() as u32);
        }
        sizes
    }

    #[test]
    fn patches_are_those_of_the_board_on_squares_and_hexagons() {
        let tiles =
            r#"tile("a", #{ weight: 3 }); tile("b", #{ weight: 2 }); tile("c", #{ weight: 1 }); fn on_tap(g, at) {}"#;
        for shape in
            ["1, 1", "7, 4", "1, 5", "6, 5", "5, 1"].map(|size| ["square", "hex"].map(|shape| (size, shape))).concat()
        {
            let shape = format!("grid({}, #{{ shape: \"{}\" }})", shape.0, shape.1);
            let level = scripted(&format!("{shape}; {tiles}"), "");
            with_large_stack(|| {
                let (mut game, mut patches) = (level.new_game().unwrap(), Patches::default());
                for seed in 0..30 {
                    game.start(seed).unwrap();
                    let (board, all) = (&game.state().board, [0, 1, 2].map(Tile::new));
                    assert_eq!(patches.count(board) as usize, sizes(board).len(), "{shape}");
                    assert_eq!(Some(patches.largest(board, &all)), sizes(board).into_iter().max(), "{shape}");
                }
            });
        }
    }
}
