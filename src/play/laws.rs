//! The laws that every game keeps, checked by playing at random.

use std::collections::BTreeSet;
use std::path::Path;
use std::sync::Arc;

use super::{Replay, Session};
use crate::engine::{Action, ActionList, Game, Input, Line, Outcome, Packer, Rejection, Relevance, State, Stream};
use crate::grid::{Board, Dir, Pos, Traits};
use crate::host::with_large_stack;
use crate::level::{Level, Overrides, catalogue};
use crate::source::{Files, Location, Source};

/// On larger boards no stray actions are tried.
const MOST_CELLS: usize = 64 * 64;
/// On boards up to this size, every action is tried at one point of each game.
const MOST_CELLS_SEARCHED: usize = 150;

/// One game played twice: watched and recorded, and as fast as a bot plays it.
struct Twins {
    session: Session,
    unwatched: Game,
    start: State,
    /// The board as the events alone make it.
    shown: Board,
    random: Stream,
    context: String,
}

impl Twins {
    fn new(level: &Arc<Level>, seed: u64) -> Self {
        let context = format!("{} with seed {seed}", level.location);
        let session = Session::watched(level.clone(), seed).unwrap_or_else(|error| panic!("{context}: {error}"));
        let mut unwatched = level.new_game().unwrap();
        unwatched.start(seed).unwrap();
        let mut twins = Self {
            start: session.state().clone(),
            session,
            unwatched,
            shown: level.puzzle.layout.clone(),
            random: Stream::new(seed, u64::MAX),
            context,
        };
        twins.check_events();
        twins.check_twin();
        twins
    }

    fn check_events(&mut self) {
        for event in self.session.take_beats().iter().flat_map(|beat| &beat.events) {
            event.apply(&mut self.shown, &self.session.level().puzzle.rules);
        }
        assert!(self.shown == self.session.state().board, "{}: the events do not rebuild the board", self.context);
    }

    fn check_twin(&self) {
        assert!(self.unwatched.state() == self.session.state(), "{}: watching changed the result", self.context);
        let (board, rules) = (&self.unwatched.state().board, &self.session.level().puzzle.rules);
        let mut counts = vec![0; rules.tiles.len()];
        board.indices().flat_map(|at| board.cell(at).tiles()).for_each(|tile| counts[tile.number()] += 1);
        assert!(
            rules.kinds().all(|(tile, _)| board.count(tile) == counts[tile.number()]),
            "{}: a count is wrong",
            self.context
        );
        for at in board.indices().filter(|&at| rules.is_part(board.cell(at))) {
            let meets_part = |side| board.joined_across(at, side).is_some_and(|it| rules.is_part(board.cell(it)));
            assert!(board.stance(at).joins.iter().all(meets_part), "{}: a piece has a loose join", self.context);
        }
    }

    fn check_at_rest(&self) {
        let (puzzle, board) = (self.session.in_play(), &self.session.state().board);
        let is_open = |next: u32| board.piece(next as usize).is(Traits::OPEN);
        let falls = |at: usize| puzzle.terrain.links.get(at).and_then(|link| link.next).is_some_and(is_open);
        assert!(
            puzzle.rules.real_time.is_some() || !board.having(Traits::LOOSE).any(falls),
            "{}: a tile hangs in the air",
            self.context
        );
    }

    /// Every short action that a player could try, in every direction, on the board and just off it.
    fn all_actions(&self) -> Vec<Action> {
        let (puzzle, (width, height)) = (&self.session.level().puzzle, self.session.size());
        let (topology, inputs) = (puzzle.grid().topology, &puzzle.rules.inputs);
        let near = |at: Pos| topology.around().map(move |offset| topology.moved(at, offset));
        let mut actions = Vec::from(Dir::ALL.map(Action::Go));
        actions.extend(inputs.buttons.iter().map(|button| Action::Press(button.name.clone())));
        let boost = |cells: &[Pos]| {
            inputs.boosters.iter().map(|booster| Action::Use(booster.name.clone(), cells.to_vec())).collect::<Vec<_>>()
        };
        actions.extend(boost(&[]));
        let cells = || (-1..=height).flat_map(|y| (-1..=width).map(move |x| Pos::new(x, y)));
        for at in cells() {
            actions.extend(cells().take_while(|_| inputs.drags.is_some()).map(|to| Action::Drag(at, to)));
            for tray in &inputs.trays {
                actions.extend((0..=tray.slots.len()).map(|slot| Action::Drop(tray.name.clone(), slot, at)));
            }
            actions.extend([Action::Tap(at), Action::AltTap(at)].into_iter().chain(boost(&[at])));
            if let Some(answers) = &inputs.answers {
                let tiles = answers.tiles.iter().copied().map(Some).chain([None]);
                actions.extend(tiles.map(|tile| Action::write(tile, vec![at], &puzzle.rules)));
            }
            for next in near(at) {
                actions.extend(
                    [Action::Swap(at, next), Action::Path(vec![at, next])].into_iter().chain(boost(&[at, next])),
                );
                let longer = near(next).map(|last| Action::Path(vec![at, next, last]));
                actions.extend(longer.filter(|_| inputs.paths.length == Some(3)));
            }
        }
        actions.extend((-1..=height).flat_map(|y| (1 - width..width).map(move |by| Action::Shift(Line::Row(y), by))));
        actions
            .extend((-1..=width).flat_map(|x| (1 - height..height).map(move |by| Action::Shift(Line::Column(x), by))));
        actions
    }

    /// The state that an action leads to, unless it is refused. The game is left as it was.
    fn result_of(&mut self, action: &Action) -> Option<State> {
        let before = self.session.state().clone();
        let result = match self.session.apply(action) {
            Ok(()) => Some(self.session.state().clone()).inspect(|_| assert!(self.session.undo())),
            Err(Rejection::Refused(_)) => None,
            Err(Rejection::Failed(error)) => panic!("{}: {action}: {error}", self.context),
        };
        assert!(*self.session.state() == before, "{}: {action} left a trace", self.context);
        result
    }

    /// An action is listed if it is accepted, and only then. Its reverse may stand for it where the two do the same.
    fn check_listing(&mut self, action: &Action, legal: &[Action]) {
        let result = self.result_of(action);
        assert!(result.is_some() || !legal.contains(action), "{}: {action} is listed but refused", self.context);
        if result.is_none() || legal.contains(action) {
            return;
        }
        if let Action::Drag(..) = action {
            // It is listed by one of the cells that it could be made by.
            let is_listed = legal.iter().any(|listed| self.result_of(listed) == result);
            return assert!(is_listed, "{}: no listed action does what {action} does", self.context);
        }
        let (width, height) = self.session.size();
        let reverse = match action.clone() {
            Action::Swap(from, to) => Action::Swap(to, from),
            Action::Path(cells) => Action::Path(cells.into_iter().rev().collect()),
            Action::Use(name, cells) => Action::Use(name, cells.into_iter().rev().collect()),
            Action::Shift(line, by) => {
                let gaps = if let Line::Row(_) = line { width } else { height } - line.cells(&self.shown).len() as i32;
                let length = if let Line::Row(_) = line { width } else { height };
                let is_hooked = self.session.level().puzzle.rules.hooks.inputs.has(Input::Shift);
                Action::Shift(line, by.rem_euclid(if is_hooked { length } else { length - gaps }))
            }
            other => other,
        };
        assert!(legal.contains(&reverse), "{}: {action} is accepted but not listed", self.context);
        // A declared swap is listed once, though a special appears where the tile lands.
        let is_declared_swap = match action {
            Action::Swap(..) => self.session.level().puzzle.rules.inputs.swaps.is_some(),
            _ => matches!(action, Action::Use(..)),
        };
        assert!(is_declared_swap || self.result_of(&reverse) == result, "{}: {action} is not {reverse}", self.context);
    }

    /// Whatever a player can do, a solver's candidates do too, also from a state that was packed.
    fn check_candidates(&mut self) {
        let (puzzle, state) = (self.session.level().puzzle.clone(), self.session.state().clone());
        let (mut packer, mut unpacked) = (Packer::new(&puzzle, &self.start), self.start.clone());
        let key = packer.pack(&state).to_vec();
        packer.unpack(&key, state.ledger.moves, &mut unpacked);
        let (mut candidates, mut reached) = (ActionList::default(), BTreeSet::new());
        let mut future = |state: &State| (state.ledger.outcome.to_string(), packer.pack(state).to_vec());
        self.unwatched.load(&unpacked);
        self.unwatched.candidates(Relevance::of(&puzzle).scope(true), &mut candidates).unwrap();
        for candidate in candidates.iter() {
            self.unwatched.load(&unpacked);
            if self.unwatched.advance_candidate(&candidate).is_ok() {
                reached.insert(future(self.unwatched.state()));
            }
        }
        self.unwatched.load(&state);
        let legal = self.session.legal_actions().unwrap();
        for action in self.all_actions() {
            self.check_listing(&action, &legal);
            let is_reached = self.result_of(&action).is_none_or(|result| reached.contains(&future(&result)));
            assert!(is_reached, "{}: no candidate does what {action} does", self.context);
        }
    }

    /// A stroke leaves what its taps would, if they are those that are accepted of cells like the first.
    fn check_stroke(&mut self) {
        let cells = Vec::from_iter(self.session.level().puzzle.grid().positions());
        let stroke = Vec::from_iter((0..3).filter_map(|_| self.random.pick(&cells)));
        let Some(painted) = self.result_of(&Action::Paint(stroke.clone())) else { return };
        let is_made_by_taps = (1..8).any(|chosen: u8| {
            let taps = stroke.iter().zip(0..).filter(|(_, place)| chosen >> place & 1 == 1);
            let made = taps.filter(|&(&at, _)| self.session.apply(&Action::Tap(at)).is_ok()).count();
            let is_same = *self.session.state() == painted;
            (0..made).all(|_| self.session.undo()) && is_same
        });
        assert!(is_made_by_taps, "{}: no taps do what painting {stroke:?} does", self.context);
    }

    /// Plays one action, and tells whether there was any.
    fn step(&mut self) -> bool {
        let before = self.session.state().clone();
        let mut legal = self.session.legal_actions().unwrap_or_else(|error| panic!("{}: {error}", self.context));
        assert!(*self.session.state() == before, "{}: listing the actions changed the game", self.context);
        assert!(
            self.session.outcome() == Outcome::Playing || legal.is_empty(),
            "{}: a finished game has actions",
            self.context
        );
        let mut listed = ActionList::default();
        self.unwatched.legal_actions(&mut listed).unwrap();
        assert!((0..=listed.len()).map(|number| listed.get(number)).eq(listed.iter().map(Some).chain([None])));

        if self.session.level().puzzle.grid().area() <= MOST_CELLS {
            let all = self.all_actions();
            let wild = &all[self.random.below(all.len())];
            self.check_listing(wild, &legal);
        }
        if self.session.level().puzzle.rules.inputs.paints.is_some() {
            self.check_stroke();
        }

        if self.session.level().puzzle.needs_clock()
            && self.session.outcome() == Outcome::Playing
            && (legal.is_empty() || self.random.below(2) == 0)
        {
            legal = vec![Action::Tick(1 + self.random.below(4) as u32)];
        }
        let Some(action) = legal.get(self.random.below(legal.len())) else { return false };
        assert_eq!(action.to_string().parse::<Action>().ok().as_ref(), Some(action));
        self.session.apply(action).unwrap_or_else(|error| panic!("{}: {action}: {error}", self.context));
        self.check_events();
        self.check_at_rest();
        assert!(
            self.session.undo() && *self.session.state() == before,
            "{}: undoing {action} does not restore the game",
            self.context
        );
        self.check_events();
        self.session.redo().unwrap();
        self.unwatched.advance(action).unwrap();
        self.check_twin();
        true
    }

    /// Plays up to `most` actions, and tells how many there were.
    fn play(mut self, most: usize) -> usize {
        let start = self.session.checksum();
        let mut played = (0..most / 4).take_while(|_| self.step()).count();
        if self.session.outcome() == Outcome::Playing
            && self.session.level().puzzle.grid().area() <= MOST_CELLS_SEARCHED
        {
            self.check_candidates();
        }
        played += (played..most).take_while(|_| self.step()).count();
        let text = Replay::of(&self.session).to_string();
        let replay = Replay::parse(&Source::new(Location::bundled("replay"), text), Path::new("nowhere")).unwrap();
        let again = replay.reproduce().unwrap_or_else(|errors| panic!("{}: {errors}", self.context));
        assert!(again.state() == self.session.state(), "{}: the replay ends elsewhere", self.context);
        self.session.restart();
        self.check_events();
        assert_eq!(self.session.checksum(), start, "{}: a restart does not restore the deal", self.context);
        played
    }
}

fn bundled_levels() -> Vec<Arc<Level>> {
    let listings = catalogue::bundled().into_iter().flat_map(|pack| pack.levels);
    let load = |location: &Location| Level::at(location).unwrap_or_else(|errors| panic!("{errors}"));
    listings.map(|listing| Arc::new(load(&listing.location))).collect()
}

#[test]
fn every_bundled_level_keeps_the_laws() {
    with_large_stack(|| {
        for level in bundled_levels() {
            assert!((0..2).all(|seed| Twins::new(&level, seed).play(30) > 0), "{} cannot be played", level.location);
        }
    });
}

/// These have what no bundled game does: inputs that work one way only, guards, lists, cell values, and pieces that fall,
/// turn or are hit.
#[test]
fn the_cases_of_inputs_memory_and_pieces_keep_the_laws() {
    with_large_stack(|| {
        let folders = ["boards", "finale", "garden", "inputs", "logic", "memory", "pegs", "pieces"]
            .map(|name| Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/cases").join(name));
        let files = folders.iter().flat_map(|folder| Location::disk(folder).children());
        let levels: Vec<Location> = files.filter(|file| file.has_extension("toml")).collect();
        assert!(levels.len() > 10);
        for location in levels {
            let level = Arc::new(Level::at(&location).unwrap());
            assert!((0..4).all(|seed| Twins::new(&level, seed).play(4 * seed as usize + 1) > 0), "{location}");
        }
    });
}

#[test]
#[ignore = "takes minutes; run it before a release"]
fn a_million_actions_keep_the_laws() {
    with_large_stack(|| {
        let (levels, mut played, mut seed) = (bundled_levels(), 0, 100);
        while played < 1_000_000 {
            played += levels.iter().map(|level| Twins::new(level, seed).play(100)).sum::<usize>();
            seed += 1;
        }
    });
}

/// A `saga` level with every element and every kind of terrain, thrown together.
fn jumble(random: &mut Stream) -> String {
    let (width, height) = (4 + random.below(7), 4 + random.below(7));
    let keys: Vec<char> = "????????????????????????jJfFlLcsiathvwz@#.".chars().collect();
    let mut map: Vec<Vec<char>> =
        (0..height).map(|_| (0..width).filter_map(|_| random.pick(&keys)).collect()).collect();
    let mut cell = |random: &mut Stream, right: usize| {
        let (x, y) = (random.below(width - right), random.below(height));
        map[y][x..=x + right].fill('?');
        (format!("{x},{y}"), format!("{},{y}", x + right))
    };
    let (wall, belt, portal) = (cell(random, 1), cell(random, 3), (cell(random, 0).0, cell(random, 0).0));
    let arrows: Vec<String> =
        (0..height).map(|_| (0..width).filter_map(|_| random.pick(&['v', 'v', 'v', 'v', '>'])).collect()).collect();
    let terrain = [
        format!("walls = ['{} {}']", wall.0, wall.1),
        format!("conveyors = ['{} {}']", belt.0, belt.1),
        format!("portals = ['{} {}']", portal.0, portal.1),
        format!("entries = [{{ cells = '{}', weights = {{ red = 1, stone = 1, blue = 1 }} }}, '{}']", wall.0, belt.1),
        format!("gravity = {arrows:?}"),
    ];
    let terrain: Vec<String> = terrain.into_iter().filter(|_| random.below(3) == 0).collect();
    let map: Vec<String> = map.iter().map(|row| row.iter().collect()).collect();
    format!(
        "rules = 'saga'\nmoves = 40\nmap = {map:?}\n{}
        goals = {{ clear = ['jelly', 'frosting'], collect = {{ cherry = 3 }} }}
        params = {{ colours = {}, refill = {}, timer = 30, tap_to_fire = {} }}
        weights = {{ cherry = {}, stone = 0.5, 'red:timer' = {} }}
        boosters = {{ hammer = 1, swap = 1, shuffle = 1 }}
        [legend]
        j = ['jelly', '?']\nJ = ['jelly:2', '?']\nf = 'frosting'\nF = ['jelly', 'frosting:4']\nl = ['?', 'lock']\nL = ['red:row', 'lock']
        c = 'chocolate'\ns = 'stone'\ni = 'cherry'\na = 'acorn'\nt = 'blue:timer'\nh = 'green:row'\nv = 'blue:column'
        w = 'red:wrapped'\nz = 'yellow:fish'\n'@' = 'prism'",
        terrain.join("\n"),
        5 + random.below(2),
        [1.0, 1.0, 0.5, 0.0][random.below(4)],
        random.below(2) == 0,
        random.below(2),
        random.below(2),
    )
}

/// The same with pieces of three kinds among it, which can be dragged and turned, and with a tray of more.
fn jumble_with_pieces(random: &mut Stream) -> String {
    let level = jumble(random).replace("'saga'", "'pieces.rhai'");
    // Enough is left to the deal for a swap.
    let count = level.matches("???").count() / 2;
    let letters = ["111", "444", "777", "222", "555", "888"].into_iter().take(count);
    letters.fold(level, |level, piece| level.replacen("???", piece, 1))
}

/// The same with the garden's elements among it, a second board, and at times gravity that changes.
fn jumble_in_the_garden(random: &mut Stream) -> String {
    let (gravity, changer) = [("steady", "hive"), ("water", "can"), ("wind", "pinwheel")][random.below(3)];
    let level = jumble(random).replace("'saga'", "'garden'");
    let level = level.replace("params = { ", &format!("params = {{ gravity = '{gravity}', "));
    let level = level.replace("clear = ['jelly', 'frosting'], collect = { cherry = 3 }", "score = 1500");
    let (head, legend) = level.split_once("[legend]").unwrap();
    let head = ["?H?", "?k?", "?C?", "m?m", "?p?", "?*?"]
        .into_iter()
        .fold(head.to_owned(), |head, keys| head.replacen("???", keys, 1));
    let map = head.lines().find(|line| line.starts_with("map = ")).unwrap();
    format!(
        "{head}[legend]{legend}
        H = 'hive'\nk = 'key'\nC = 'chest:2'\nm = ['moss', '?']\np = 'red_pot:2'\n'*' = '{changer}'
        [[board]]\n{map}\ngoals = {{ spread = 'moss', collect = {{ honey = 9 }} }}"
    )
}

const PIECES: &str = r#"
    import "saga";
    tile("plank", #{ key: "1-3", piece: true, colour: false, hit_by: ["blast", "beside"], becomes: "stone" });
    tile("beam", #{ key: "4-6", piece: true, colour: "red" });
    tile("girder", #{ key: "7-9", piece: true, colour: false, hit_by: [] });
    tile("hook", #{ piece: true, shape: ["X.", "XX"] });
    drags();
    turns(#{ both_ways: true });
    tray("hand", 2);
    fn on_start(g) { g.set_tray("hand", ["hook", g.piece(["plank", "beam"], ["XX"])]); }
"#;

/// Tells how many actions were played.
fn play_jumbles(count: u64, level: fn(&mut Stream) -> String) -> usize {
    let mut played = 0;
    for seed in 0..count {
        let (location, mut files) = (Location::disk(Path::new("jumble.toml")), Files::default());
        files.supply(location.clone(), level(&mut Stream::new(seed, 0)));
        files.supply(Location::disk(Path::new("pieces.rhai")), PIECES.to_owned());
        match Level::load(&location, &Overrides::default(), files).map(Arc::new) {
            Ok(level) => played += Twins::new(&level, seed).play(25),
            Err(errors) => assert!(errors.iter().all(|error| error.message().contains("loop")), "{errors}"),
        }
    }
    played
}

#[test]
fn jumbles_of_every_element_settle_and_keep_the_laws() {
    let played = play_jumbles(200, jumble);
    assert!(played > 2000, "only {played} actions were played");
}

#[test]
fn jumbles_with_pieces_settle_and_keep_the_laws() {
    let played = play_jumbles(40, jumble_with_pieces);
    assert!(played > 400, "only {played} actions were played");
}

#[test]
fn jumbles_in_the_garden_settle_and_keep_the_laws() {
    let played = play_jumbles(60, jumble_in_the_garden);
    assert!(played > 500, "only {played} actions were played");
}
