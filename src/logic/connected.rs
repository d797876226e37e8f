//! Cells that must hang together.

use super::constraint::{Broken, Narrowed, Narrowing};
use super::{Values, Why};

/// A cell as a depth-first search found it.
#[derive(Clone, Copy)]
struct Visit {
    order: usize,
    /// The earliest cell that it, or any found from it, touches.
    earliest: usize,
    /// It, or some cell found from it, is sure to be in the region.
    holds_sure: bool,
}

impl Narrowing<'_> {
    /// A glance rules out what is cut off. Depth also fills each cell without which the region would fall apart.
    pub fn connected(&mut self, values: Values, links: &[Vec<usize>], is_deep: bool) -> Narrowed {
        let (cells, domains) = (self.cells, self.domains);
        let is_sure = |place: usize| domains[cells[place]].is_within(values);
        let Some(root) = (0..cells.len()).find(|&place| is_sure(place)) else { return Ok(()) };
        let mut visits: Vec<Option<Visit>> = vec![None; cells.len()];
        let mut found = 0;
        let mut enter = |place: usize, visits: &mut [Option<Visit>]| {
            found += 1;
            let visit = Visit { order: found, earliest: found, holds_sure: is_sure(place) };
            visits[place] = Some(visit);
            (place, visit, links[place].iter())
        };
        let mut path = vec![enter(root, &mut visits)];
        while let Some((_, visit, rest)) = path.last_mut() {
            match rest.find(|&&next| domains[cells[next]].meets(values)).map(|&next| (next, visits[next])) {
                Some((_, Some(seen))) => visit.earliest = visit.earliest.min(seen.order),
                Some((next, None)) => path.push(enter(next, &mut visits)),
                None => {
                    let done = *visit;
                    path.pop();
                    let Some((place, parent, _)) = path.last_mut() else { break };
                    if is_deep && done.holds_sure && done.earliest >= parent.order {
                        self.keep(cells[*place], values, Why::NoWay);
                    }
                    parent.earliest = parent.earliest.min(done.earliest);
                    parent.holds_sure |= done.holds_sure;
                }
            }
        }
        for place in (0..cells.len()).filter(|&place| visits[place].is_none()) {
            if is_sure(place) {
                return Err(Broken);
            }
            self.keep(cells[place], !values, Why::Breaks);
        }
        Ok(())
    }
}
