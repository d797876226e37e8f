//! Gestures, as inputs and the actions that they come to.

use super::{Gestures, Intent};
use crate::grid::Board;
use crate::view::board::Camera;
use crate::view::board::tests::Folder;
use crate::view::{Button, InputEvent, Key, Modifiers, Point, Rect};

const CELL: f32 = 60.0;
const DOTS: &str = "rules = 'dots'\nmap = '''\nRRG\nRRB\nGBB\n'''";

struct Hands {
    gestures: Gestures,
    board: Board,
    camera: Camera,
    meant: Vec<String>,
}

impl Hands {
    fn on(level: &str) -> Self {
        Self::with_script(level, "")
    }

    fn with_script(level: &str, script: &str) -> Self {
        let puzzle = Folder::with(level, script).load().puzzle.clone();
        let size = Camera::size(puzzle.grid(), CELL);
        let camera = Camera::new(puzzle.grid(), Rect::new(0.0, 0.0, size.x, size.y), CELL, Point::ZERO);
        Self { board: puzzle.layout.clone(), gestures: Gestures::new(puzzle), camera, meant: Vec::new() }
    }

    fn note(&mut self, intent: Option<Intent>) {
        match intent {
            Some(Intent::Act(action)) => self.meant.push(action.to_string()),
            Some(Intent::WalkTo(at)) => self.meant.push(format!("walk to {at}")),
            Some(Intent::Handled | Intent::CursorMoved) | None => {}
            Some(other) => self.meant.push(format!("{other:?}")),
        }
    }

    /// Presses at the first spot, moves through the rest, and lets go.
    fn drag_with(mut self, button: Button, spots: &[(f32, f32)]) -> Self {
        let pixels: Vec<Point> = spots.iter().map(|&(x, y)| self.camera.pixel(Point::new(x, y))).collect();
        let moves = pixels[1..].iter().copied().map(InputEvent::PointerMoved);
        let (down, up) =
            (InputEvent::PointerDown(pixels[0], button), InputEvent::PointerUp(pixels[pixels.len() - 1], button));
        for input in [down].into_iter().chain(moves).chain([up]) {
            let intent = self.gestures.pointer(input, &self.camera, &self.board);
            self.note(intent);
        }
        self
    }

    fn drag(self, spots: &[(f32, f32)]) -> Self {
        self.drag_with(Button::Primary, spots)
    }

    fn click(self, x: f32, y: f32) -> Self {
        self.drag(&[(x + 0.5, y + 0.5)])
    }

    /// A capital is the key with Shift.
    fn type_in(mut self, keys: &str) -> Self {
        for typed in keys.chars() {
            let key = match typed {
                ' ' => Key::Space,
                '\t' => Key::Tab,
                '\x1b' => Key::Escape,
                _ => Key::Char(typed.to_ascii_lowercase()),
            };
            let modifiers = Modifiers { shift: typed.is_uppercase(), ..Modifiers::default() };
            let intent = self.gestures.key(key, modifiers, false, &self.board);
            self.note(intent);
        }
        self
    }

    #[track_caller]
    fn means(self, expected: &str) {
        assert_eq!(self.meant.join("; "), expected);
    }
}

#[test]
fn a_drag_swaps_once_after_a_third_of_a_cell_however_far_it_goes() {
    let hands = || Hands::on("rules = 'match3'");
    hands().drag(&[(2.5, 2.5), (2.82, 2.5)]).means("");
    hands().drag(&[(2.5, 2.5), (2.85, 2.5)]).means("swap 2,2 3,2");
    hands().drag(&[(2.5, 2.5), (2.4, 1.5), (6.5, 0.5), (2.5, 2.5)]).means("swap 2,2 2,1");
    hands().drag(&[(0.5, 0.5), (-1.0, 0.5), (1.5, 0.5)]).means("");
}

#[test]
fn two_clicks_swap_only_neighbours() {
    let hands = || Hands::on("rules = 'match3'");
    hands().click(1.0, 1.0).click(4.0, 4.0).click(4.0, 5.0).means("swap 4,4 4,5");
    hands().click(1.0, 1.0).click(1.0, 1.0).click(1.0, 2.0).means("");
}

#[test]
fn keys_pick_a_tile_and_swap_it() {
    Hands::on("rules = 'match3'").type_in("dds a").means("swap 2,1 1,1");
    Hands::on("rules = 'match3'").type_in(" \x1bdzyrh").means("Undo; Redo; Restart; Hint");
}

#[test]
fn the_cursor_starts_on_a_cell_and_not_in_a_gap() {
    Hands::on("rules = 'match3'\nmap = '''\n##R\nBYG\n'''").type_in(" s").means("swap 2,0 2,1");
}

#[test]
fn the_wide_cursor_swaps_its_two_cells_and_stays_on_the_board() {
    Hands::on("rules = 'arcade'\nsize = [4, 4]").type_in("s ddddd ").means("swap 0,1 1,1; swap 2,1 3,1");
}

#[test]
fn hexagons_swap_along_their_slants() {
    let from = (2.67, 2.5);
    Hands::on("rules = 'hex'").drag(&[from, (3.2, 2.2)]).means("swap 2,2 3,1");
    Hands::on("rules = 'hex'").drag(&[from, (2.1, 2.8)]).means("swap 2,2 1,2");
    Hands::on("rules = 'hex'").type_in("ddss dw ").means("swap 2,2 3,1");
}

#[test]
fn a_path_keeps_to_its_colour_backs_up_and_closes_a_loop() {
    Hands::on(DOTS).drag(&[(0.5, 0.5), (2.5, 0.5)]).means("path 0,0 1,0");
    Hands::on(DOTS).drag(&[(0.5, 0.5), (1.5, 0.5), (0.5, 0.5), (0.5, 1.5)]).means("path 0,0 0,1");
    Hands::on(DOTS).type_in(" dsawd ").means("path 0,0 1,0 1,1 0,1 0,0");
}

#[test]
fn a_line_follows_the_drag_and_shifts_by_the_nearest_whole_cell() {
    let hands = || Hands::on("rules = 'shift'");
    hands().drag(&[(3.5, 2.5), (2.5, 2.6), (1.7, 5.5)]).means("shift row 2 -2");
    hands().drag(&[(3.5, 2.5), (3.5, 2.9)]).means("");
    assert_eq!(hands().type_in("d ss").gestures.shifted(), Some((crate::Line::Column(1), 2.0)));
    hands().type_in("d ss ").means("shift column 1 2");
}

#[test]
fn a_walker_takes_keys_swipes_and_clicks() {
    let hands = || Hands::on("rules = 'sokoban'\nmap = '''\n-@-$.\n-----\n'''");
    hands().type_in("ds").drag(&[(3.5, 1.5), (2.0, 1.2), (0.0, 1.0)]).means("right; down; left");
    hands().click(4.0, 1.0).means("walk to 4,1");
    hands().type_in("SD ").means("walk to 2,1");
}

#[test]
fn boosters_aim_the_next_gesture_only() {
    let hands = || Hands::on("rules = 'saga'\n[boosters]\nhammer = 1\nswap = 1\nshuffle = 1");
    hands().type_in("1").click(2.0, 3.0).click(2.0, 3.0).means("use hammer 2,3");
    hands().type_in("2 d3").means("use swap 0,0 1,0; use shuffle");
    hands().type_in("11 d").means("swap 0,0 1,0");
}

#[test]
fn a_script_with_every_input_gets_each_of_them() {
    let script = r#"grid(4, 4); tile("a", #{ weight: 1 }); button("boom", #{ key: "h" });
        fn on_tap(g, at) {} fn on_alt_tap(g, at) {} fn on_swap(g, from, to) {}
        fn on_path(g, cells) {} fn on_direction(g, dir) {} fn on_button(g, name) {}"#;
    let hands = || Hands::with_script("rules = 'rules.rhai'", script);
    hands().click(1.0, 2.0).drag_with(Button::Secondary, &[(3.5, 0.5)]).means("tap 1,2; alt 3,0");
    hands().type_in("dhDx   s").means("right; press boom; alt 1,0; tap 1,0; swap 1,0 1,1");
    let across = [(0.5, 0.5), (1.5, 0.5)];
    let each = hands().drag(&across).type_in("\t").drag(&across).type_in("\t").drag(&across);
    each.means("swap 0,0 1,0; path 0,0 1,0; right");
}

#[test]
fn a_button_may_have_the_space_bar() {
    let script = r#"grid(2, 2); tile("a", #{ weight: 1 }); button("drop", #{ key: " " }); fn on_button(g, name) {}"#;
    Hands::with_script("rules = 'rules.rhai'", script).type_in(" ").means("press drop");
}

const CAR_PARK: &str = "rules = 'parking'\nmap = ['AA..B', '....B', '.x...', '.....']";

#[test]
fn a_dragged_piece_keeps_to_its_axis_and_stops_at_what_is_in_the_way() {
    let hands = || Hands::on(CAR_PARK);
    hands().drag(&[(0.5, 0.5), (1.2, 2.5)]).means("drag 0,0 1,0");
    hands().drag(&[(1.5, 0.5), (3.5, 0.5), (9.0, 0.5)]).means("drag 1,0 3,0");
    hands().drag(&[(0.5, 0.5), (2.5, 0.5), (0.6, 0.5)]).means("");
    hands().drag(&[(1.5, 2.5), (3.5, 2.5)]).means("");
}

#[test]
fn a_piece_follows_the_pointer_round_a_corner() {
    Hands::on("rules = 'klotski'\nmap = ['BxA', '.x.', '...']")
        .drag(&[(0.5, 0.5), (0.5, 2.5), (2.5, 2.5), (2.5, 0.5)])
        .means("drag 0,0 2,1");
}

#[test]
fn one_tap_chooses_a_piece_and_the_next_says_where_it_goes() {
    let hands = || Hands::on(CAR_PARK);
    hands().click(0.0, 0.0).click(3.0, 0.0).means("drag 0,0 2,0");
    hands().click(0.0, 0.0).click(4.0, 1.0).click(4.0, 3.0).means("drag 4,1 4,3");
    hands().click(0.0, 0.0).click(0.0, 0.0).click(3.0, 0.0).means("");
    hands().click(0.0, 0.0).click(0.0, 3.0).click(3.0, 0.0).means("");
}

#[test]
fn keys_take_a_piece_move_it_and_put_it_down() {
    let hands = || Hands::on(CAR_PARK).type_in("aaaawww");
    hands().type_in(" dsddd ").means("drag 0,0 2,0");
    hands().type_in(" d\x1b d ").means("drag 1,0 2,0");
}

#[test]
fn a_drag_that_is_left_to_the_script_takes_a_whole_column() {
    let hands = || Hands::on("rules = 'sort'\nmap = ['.#.#.', 'R#B#.', 'B#R#.']");
    hands().drag(&[(0.5, 0.5), (2.5, 1.5), (4.5, 2.5)]).means("drag 0,0 4,2");
    hands().click(2.0, 2.0).click(4.0, 0.0).means("drag 2,2 4,0");
    hands().click(4.0, 2.0).click(0.0, 0.0).means("");
    hands().type_in("aawww dd ").means("drag 0,0 4,0");
}

#[test]
fn a_stroke_paints_with_either_button_and_one_cell_is_a_tap() {
    let script = "grid(4, 4); tile(\"a\", #{ weight: 1 }); paints(); fn on_tap(g, at) {} fn on_alt_tap(g, at) {}";
    let hands = || Hands::with_script("rules = 'rules.rhai'", script);
    hands().drag(&[(0.5, 0.5), (2.5, 0.5), (0.5, 0.5)]).means("paint 0,0 1,0 2,0");
    hands().drag_with(Button::Secondary, &[(1.5, 1.5), (1.5, 2.5)]).means("alt_paint 1,1 1,2");
    hands().click(3.0, 3.0).drag_with(Button::Secondary, &[(0.5, 0.5)]).means("tap 3,3; alt 0,0");
    hands().type_in("aaawwwvds vsx").means("paint 0,0 1,0 1,1; alt_paint 1,1 1,2");
}

#[test]
fn a_keypad_writes_in_the_chosen_cell_and_the_pencil_notes() {
    let hands = || Hands::on("rules = 'sudoku'").click(1.0, 2.0);
    hands().means("");
    hands().type_in("5d0").means("write 5 1,2; write . 2,2");
    hands().type_in("n7n7").means("note 7 1,2; write 7 1,2");
}
