//! The puzzle of the day, and the run of days on which it was won.

use jiff::civil::{Date, date};

use super::library;
use crate::level::Recipe;
use crate::level::catalogue::Pack;
use crate::play::progress::Store;

const PREFIX: &str = "daily:";

/// The name under which a day's result is saved.
pub(super) fn key(day: Date) -> String {
    format!("{PREFIX}{day}")
}

pub(super) fn is_key(key: &str) -> bool {
    key.starts_with(PREFIX)
}

/// The date as a number, such as 20270131.
pub(super) fn seed(day: Date) -> u64 {
    u64::from(day.year().unsigned_abs()) * 10_000 + day.month() as u64 * 100 + day.day() as u64
}

/// The packs take turns, with those of one kind spread out, and so do the recipes of each.
pub(super) fn choose(packs: &[Pack], day: Date) -> Option<(&Pack, &Recipe)> {
    let offering = Vec::from_iter(packs.iter().filter(|pack| !pack.manifest.pack.daily.is_empty()));
    let place = |number: usize| {
        let alike = |packs: &[&Pack]| {
            packs.iter().filter(|it| it.manifest.pack.kind == offering[number].manifest.pack.kind).count()
        };
        (2 * alike(&offering[..number]) + 1) * offering.len() / alike(&offering)
    };
    let mut order = Vec::from_iter(0..offering.len());
    order.sort_by_key(|&number| place(number));
    let days = (day - date(2000, 1, 1)).get_days().unsigned_abs() as usize;
    let pack = offering[order[days.checked_rem(order.len())?]];
    let recipes = &pack.manifest.pack.daily;
    Some((pack, &recipes[days / order.len() % recipes.len()]))
}

/// How many days in a row were won, up to today or, while that is still open, yesterday.
pub(super) fn streak(store: &Store, today: Date) -> usize {
    let is_won = |day: &Date| library::is_won(store, &key(*day));
    let earlier = std::iter::successors(today.yesterday().ok(), |day| day.yesterday().ok());
    usize::from(is_won(&today)) + earlier.take_while(is_won).count()
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use super::*;
    use crate::level::catalogue;
    use crate::play::progress::Record;

    #[test]
    fn the_days_go_through_the_packs_and_no_kind_comes_three_times_running() {
        let packs = catalogue::bundled();
        let offering = packs.iter().filter(|pack| !pack.manifest.pack.daily.is_empty()).count();
        let days = date(2027, 1, 1).series(jiff::Span::new().days(1)).take(offering);
        let chosen = Vec::from_iter(days.map(|day| choose(&packs, day).unwrap().0));
        assert_eq!(BTreeSet::from_iter(chosen.iter().map(|pack| &pack.name)).len(), offering);
        assert!(offering >= 20);
        let kind = |pack: &&Pack| pack.manifest.pack.kind.clone();
        assert!(chosen.windows(3).all(|three| BTreeSet::from_iter(three.iter().map(kind)).len() > 1));
        assert!(choose(&[], date(2027, 1, 1)).is_none());
        assert_eq!((key(date(2027, 1, 31)), seed(date(2027, 1, 31))), ("daily:2027-01-31".to_owned(), 20_270_131));
    }

    #[test]
    fn a_streak_lasts_through_today_and_ends_with_a_day_that_was_missed() {
        let store = Store::in_storage(None);
        for (day, stars) in [(27, 3), (28, 0), (29, 1), (30, 2), (31, 1)] {
            store.add_result(&key(date(2026, 12, day)), Record { stars, ..Record::default() });
        }
        let days = [date(2026, 12, 31), date(2027, 1, 1), date(2027, 1, 2)];
        assert_eq!(days.map(|today| streak(&store, today)), [3, 3, 0]);
    }
}
