//! The level's keys as a form, built from what its script declares.

use std::ops::RangeInclusive;

use egui::{DragValue, TextEdit, Ui};
use toml::Value;

use super::fields::{adder, either, menu, number, param_field, remover, resetter};
use super::widgets::{heading, row, section};
use crate::engine::{MAX_SIDE, MAX_WEIGHT, Rules};
use crate::grid::{Grid, Layer};
use crate::level::Level;
use crate::level::draft::{Draft, Edited, Ends, Tool, names};
use crate::source;

const LIMITS: RangeInclusive<f64> = 1.0..=1e6;
const SCORES: RangeInclusive<f64> = 0.0..=1e12;
const MOST_STARS: usize = 3;

pub(super) struct Form<'a> {
    pub draft: &'a mut Draft,
    pub level: &'a Level,
    /// The size of the map, if it can be changed here.
    pub grid: Option<Grid>,
}

impl<'a> Form<'a> {
    pub fn show(&mut self, ui: &mut Ui) -> Edited {
        heading(ui, "Level");
        self.text(ui, "title", "Title")?;
        self.text(ui, "intro", "A line that teaches what is new")?;
        self.size(ui)?;
        self.optional(ui, "Moves", "The game ends after this many moves", &["moves"], 20, LIMITS)?;
        self.optional(ui, "Seconds", "The game ends after this long", &["seconds"], 60, LIMITS)?;
        match self.draft.get(&["target_moves"]) {
            Some(_) => self.optional(ui, "Target", "The moves that earn three stars", &["target_moves"], 10, LIMITS),
            None => self.optional(ui, "Par", "The fewest moves in which it can be won", &["par"], 10, LIMITS),
        }?;
        self.optional(ui, "Seed", "With a seed, every game has the same deal", &["seed"], 1, 0.0..=1e15)?;
        self.gravity(ui)?;
        for (ends, name) in [(Ends::Entries, "Own entries"), (Ends::Exits, "Own exits")] {
            if self.draft.get(&[ends.key()]).is_some() && row(ui, name, "Without them, the ends of the lanes", remover)
            {
                self.draft.set(&[ends.key()], None)?;
            }
        }
        ui.push_id("goals", |ui| self.goals(ui)).inner?;
        ui.push_id("stars", |ui| self.stars(ui)).inner?;
        ui.push_id("params", |ui| self.params(ui)).inner?;
        ui.push_id("weights", |ui| self.weights(ui)).inner?;
        ui.push_id("boosters", |ui| self.boosters(ui)).inner
    }

    fn rules(&self) -> &'a Rules {
        &self.level.puzzle.rules
    }

    fn text(&mut self, ui: &mut Ui, key: &str, hint: &str) -> Edited {
        let mut text = self.draft.get(&[key]).and_then(Value::as_str).unwrap_or_default().to_owned();
        // One line, but wrapped.
        let field = TextEdit::multiline(&mut text).desired_rows(1).return_key(None);
        let field = field.id_salt(key).hint_text(hint).margin(egui::vec2(6.0, 4.0));
        match ui.add(field.desired_width(f32::INFINITY)).changed() {
            true => self.draft.set(&[key], (!text.is_empty()).then(|| text.replace('\n', " ").into())),
            false => Ok(()),
        }
    }

    fn size(&mut self, ui: &mut Ui) -> Edited {
        let Some(grid @ Grid { mut width, mut height, .. }) = self.grid else { return Ok(()) };
        row(ui, "Size", "Columns come and go at the right, and rows at the bottom", |ui| {
            // Typing 12 must not cut the map down to 1 on the way.
            let side = |value| DragValue::new(value).range(1..=MAX_SIDE).speed(0.05).update_while_editing(false);
            ui.add(side(&mut height));
            ui.label("×");
            ui.add(side(&mut width));
        });
        if (width, height) == (grid.width, grid.height) { Ok(()) } else { self.draft.resize(self.level, width, height) }
    }

    fn gravity(&mut self, ui: &mut Ui) -> Edited {
        const USUAL: &str = "As the rules";
        if !Tool::Gravity.suits(self.level) {
            return Ok(());
        }
        let dirs =
            Draft::gravity_choices(self.rules().topology).iter().map(|&dir| (Some(dir), names::plain(dir.name())));
        let choices = Vec::from_iter([(None, USUAL.to_owned())].into_iter().chain(dirs));
        let shown = match (self.draft.whole_gravity(), self.draft.get(&["gravity"])) {
            (Some(dir), _) => &names::plain(dir.name()),
            (None, Some(_)) => "Painted",
            (None, None) => USUAL,
        };
        let help = "The way that tiles fall on the whole board. The Gravity tool paints it cell by cell.";
        row(ui, "Gravity", help, |ui| menu(ui, shown, &choices)).map_or(Ok(()), |dir| self.draft.set_whole_gravity(dir))
    }

    /// A number that the level may leave out.
    fn optional(
        &mut self,
        ui: &mut Ui,
        name: &str,
        help: &str,
        path: &[&str],
        first: i64,
        range: RangeInclusive<f64>,
    ) -> Edited {
        let old = self.draft.get(path).cloned();
        let new = row(ui, name, help, |ui| match &old {
            None => ui.button("Add").clicked().then(|| Some(first.into())),
            Some(old) => remover(ui).then_some(None).or(number(ui, old, range).map(Some)),
        });
        new.map_or(Ok(()), |new| self.draft.set(path, new))
    }

    fn goals(&mut self, ui: &mut Ui) -> Edited {
        let (rules, board) = (self.rules(), self.draft.board());
        section(
            ui,
            &if self.draft.board_count() > 1 { format!("Goals of board {}", board + 1) } else { "Goals".into() },
        );
        if board > 0 {
            let mut has_own = !self.draft.shares_goals();
            row(ui, "", "", |ui| either(ui, &mut has_own, &[(false, "Those of board 1"), (true, "Its own")]));
            if has_own == self.draft.shares_goals() {
                self.draft.set_own_goals(has_own)?;
            }
            if !has_own {
                return Ok(());
            }
        }
        self.optional(ui, "Score", "Reach this score", &["goals", "score"], 1000, SCORES)?;
        for (table, range) in [("collect", LIMITS), ("counters", -1e12..=1e12)] {
            for name in self.draft.keys(&["goals", table]) {
                let path = ["goals", table, &name];
                self.optional(ui, &label(rules, &path), "", &path, 1, range.clone())?;
            }
        }
        if let Some(floor) = self.draft.get(&["goals", "spread"]).and_then(Value::as_str)
            && row(ui, &label(rules, &["goals", "spread", floor]), "Spread it over the whole board", remover)
        {
            self.draft.set(&["goals", "spread"], None)?;
        }
        let mut cleared = self.draft.items(&["goals", "clear"]);
        let count = cleared.len();
        cleared.retain(|name| {
            let name = label(rules, &["goals", "clear", name.as_str().unwrap_or("?")]);
            !row(ui, &name, "Leave none on the board", remover)
        });
        let families =
            Vec::from_iter(names::families(rules).into_iter().map(|name| (name, names::family(rules, name))));
        let counters = names::counters(rules);
        let [collect, clear] = ui.horizontal(|ui| ["Collect", "Clear"].map(|verb| adder(ui, verb, &families))).inner;
        let mut floors = families.clone();
        floors.retain(|(name, _)| rules.tile(name).is_ok_and(|tile| rules.kind(tile).is_carried()));
        let adders = |ui: &mut Ui| (adder(ui, "Counter", &counters), adder(ui, "Spread", &floors));
        let (reach, spread) =
            if counters.is_empty() && floors.is_empty() { (None, None) } else { ui.horizontal(adders).inner };
        spread.map_or(Ok(()), |floor| self.draft.set(&["goals", "spread"], Some(floor.into())))?;
        for (table, name) in [("collect", collect), ("counters", reach)] {
            if let Some(name) = name.filter(|name| self.draft.get(&["goals", table, name]).is_none()) {
                self.draft.set(&["goals", table, name], Some(10.into()))?;
            }
        }
        cleared.extend(clear.map(Value::from).filter(|name| !cleared.contains(name)));
        if cleared.len() == count { Ok(()) } else { self.draft.set_items(&["goals", "clear"], cleared) }
    }

    fn stars(&mut self, ui: &mut Ui) -> Edited {
        section(ui, "Stars");
        let (old, mut stars) = (self.draft.items(&["stars"]), Vec::new());
        let help = "The score that a win needs for so many stars";
        for (count, score) in (1..).zip(&old) {
            stars.extend(row(ui, &"★".repeat(count), help, |ui| {
                let is_removed = remover(ui);
                number(ui, score, SCORES).or((!is_removed).then(|| score.clone()))
            }));
        }
        if old.len() < MOST_STARS && row(ui, &"★".repeat(old.len() + 1), help, |ui| ui.button("Add").clicked()) {
            stars
                .push(old.last().and_then(Value::as_integer).map_or(1000, |last| last.saturating_add(last / 2)).into());
        }
        if stars == old { Ok(()) } else { self.draft.set_items(&["stars"], stars) }
    }

    fn params(&mut self, ui: &mut Ui) -> Edited {
        let (params, mut strangers) = (&self.level.params, self.draft.keys(&["params"]));
        strangers.retain(|name| params.iter().all(|param| param.name != *name));
        if !params.is_empty() || !strangers.is_empty() {
            section(ui, "Params");
        }
        for param in params {
            let path = ["params", &param.name];
            let own = self.draft.get(&path).cloned();
            let new = ui.push_id(&param.name, |ui| param_field(ui, param, own.as_ref())).inner;
            new.map_or(Ok(()), |new| self.draft.set(&path, new))?;
        }
        strangers.retain(|name| row(ui, &format!("{name} (unknown)"), "The script has no such param", remover));
        strangers.iter().try_for_each(|name| self.draft.set(&["params", name], None))
    }

    fn weights(&mut self, ui: &mut Ui) -> Edited {
        let own = self.draft.keys(&["weights"]);
        let (rules, mut tiles) = (self.rules(), names::in_order(self.rules()));
        tiles.retain(|&tile| rules.kind(tile).layer == Layer::Main);
        let kinds = || tiles.iter().map(|&tile| (rules.kind(tile), names::tile(rules, tile)));
        let (drawn, others): (Vec<_>, Vec<_>) =
            kinds().partition(|(kind, _)| kind.deal_weight + kind.refill_weight > 0.0 || own.contains(&kind.name));
        let is_dealt = !self.level.puzzle.dealt.is_empty() && self.rules().inputs.sliding.is_none();
        if drawn.is_empty() && own.is_empty() && !is_dealt {
            return Ok(());
        }
        let strangers: Vec<&String> = own.iter().filter(|name| kinds().all(|(kind, _)| kind.name != **name)).collect();
        section(ui, "Weights");
        for (kind, label) in drawn {
            let (name, (deal, refill)) = (kind.name.as_str(), (kind.deal_weight, kind.refill_weight));
            match self.draft.get(&["weights", name]).map_or(deal != refill, Value::is_table) {
                true => [("deal", deal), ("refill", refill)].into_iter().try_for_each(|(part, usual)| {
                    self.weight(ui, &format!("{label}, {part}"), &["weights", name, part], usual)
                })?,
                false => self.weight(ui, &label, &["weights", name], deal)?,
            }
        }
        strangers
            .into_iter()
            .try_for_each(|name| self.weight(ui, &format!("{name} (unknown)"), &["weights", name], 0.0))?;
        let added =
            adder(ui, "Tile", &Vec::from_iter(others.into_iter().map(|(kind, label)| (kind.name.as_str(), label))));
        added.map_or(Ok(()), |name| self.draft.set(&["weights", name], Some(1.into())))
    }

    fn weight(&mut self, ui: &mut Ui, name: &str, path: &[&str], usual: f64) -> Edited {
        let own = self.draft.get(path).cloned();
        let shown = Value::Float(own.as_ref().and_then(source::number).unwrap_or(usual));
        let new = row(ui, name, "Its share of the random tiles", |ui| {
            resetter(ui, own.is_some()).then_some(None).or(number(ui, &shown, 0.0..=MAX_WEIGHT).map(Some))
        });
        new.map_or(Ok(()), |new| self.draft.set(path, new))
    }

    fn boosters(&mut self, ui: &mut Ui) -> Edited {
        let boosters = &self.rules().inputs.boosters;
        if !boosters.is_empty() {
            section(ui, "Boosters");
        }
        boosters.iter().try_for_each(|booster| {
            self.optional(
                ui,
                &names::plain(&booster.name),
                "How many the player is given",
                &["boosters", &booster.name],
                1,
                0.0..=999.0,
            )
        })
    }
}

/// What the form calls the value at a path of keys.
pub(super) fn label(rules: &Rules, path: &[impl AsRef<str>]) -> String {
    match Vec::from_iter(path.iter().map(AsRef::as_ref))[..] {
        ["board", later, ref rest @ ..] => {
            format!("Board {}: {}", later.parse::<usize>().unwrap_or(0) + 2, label(rules, rest))
        }
        ["goals", "counters", name] => format!("Reach: {}", names::counter(rules, name)),
        ["goals", verb, name] => format!("{}: {}", names::plain(verb), names::family(rules, name)),
        [.., last] => names::plain(last),
        [] => String::new(),
    }
}
