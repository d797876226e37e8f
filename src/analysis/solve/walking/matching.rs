//! The cheapest pairing of crates and targets, by the Hungarian method.

use crate::analysis::meter::Meter;
use crate::analysis::route::FAR;

/// The buffers, to use again.
#[derive(Default)]
pub(super) struct Matching {
    row_prices: Vec<i64>,
    /// The last is a spare, from which each new row sets out.
    columns: Vec<Column>,
}

#[derive(Clone, Copy, Default)]
struct Column {
    price: i64,
    row: Option<usize>,
    slack: i64,
    reached_from: usize,
    is_reached: bool,
}

impl Matching {
    /// The least cost of giving each row a column of its own, if that is under [`FAR`].
    pub async fn least(
        &mut self,
        rows: usize,
        spare: usize,
        cost: impl Fn(usize, usize) -> u32,
        meter: &Meter,
    ) -> Option<u32> {
        self.row_prices.clear();
        self.row_prices.resize(rows, 0);
        self.columns.clear();
        self.columns.resize(spare + 1, Column::default());
        for row in 0..rows {
            let rounds = self.assign(row, &cost)?;
            // The whole takes time in the cube of the crates, so it must be able to pause within.
            meter.spend(rounds * (2 + spare as u64 * 2 / 3)).await;
        }
        u32::try_from(-self.columns[spare].price).ok().filter(|&total| total < FAR)
    }

    /// Gives one more row a column, and tells how many times it went over the columns for that.
    fn assign(&mut self, new_row: usize, cost: impl Fn(usize, usize) -> u32) -> Option<u64> {
        let spare = self.columns.len() - 1;
        self.columns.iter_mut().for_each(|column| (column.slack, column.is_reached) = (i64::MAX, false));
        self.columns[spare].row = Some(new_row);
        let (mut at, mut rounds) = (spare, 0);
        while let Some(row) = self.columns[at].row {
            self.columns[at].is_reached = true;
            (at, rounds) = (self.nearest(at, row, &cost)?, rounds + 1);
        }
        while at != spare {
            let from = self.columns[at].reached_from;
            (self.columns[at].row, at) = (self.columns[from].row, from);
        }
        Some(rounds)
    }

    /// Goes on from a column and its row to the cheapest column that is not yet reached.
    #[inline]
    fn nearest(&mut self, from: usize, row: usize, cost: impl Fn(usize, usize) -> u32) -> Option<usize> {
        let Self { row_prices, columns } = self;
        let mut nearest: Option<(usize, i64)> = None;
        for (number, column) in columns.iter_mut().enumerate().filter(|(_, column)| !column.is_reached) {
            let slack = i64::from(cost(row, number)) - row_prices[row] - column.price;
            if slack < column.slack {
                (column.slack, column.reached_from) = (slack, from);
            }
            nearest = nearest.filter(|&(_, least)| least <= column.slack).or(Some((number, column.slack)));
        }
        let (nearest, rise) = nearest?;
        for column in columns.iter_mut() {
            match column.row.filter(|_| column.is_reached) {
                Some(row) => (row_prices[row], column.price) = (row_prices[row] + rise, column.price - rise),
                None => column.slack -= rise,
            }
        }
        Some(nearest)
    }
}
