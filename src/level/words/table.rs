//! Every word of ours that a player sees: its key under `[words]`, and its English.

/// A row is a name, a key and a text, or the texts for one and for several.
macro_rules! words {
    ($($name:ident $key:literal $($text:literal)|+,)*) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
        pub(crate) enum Word {
            $($name),*
        }

        impl Word {
            pub const ALL: &[Self] = &[$(Self::$name),*];

            pub fn key(self) -> &'static str {
                [$($key),*][self as usize]
            }

            pub fn english(self) -> &'static [&'static str] {
                const TEXTS: &[&[&str]] = &[$(&[$($text),+]),*];
                TEXTS[self as usize]
            }
        }
    };
}

words! {
    // The menus.
    Play "play" "Play",
    Continue "continue" "Continue",
    Packs "packs" "Packs",
    Levels "levels" "Levels",
    ByAuthor "by_author" "by {author}",
    LevelNumber "level_number" "{pack} · Level {n}",
    Locked "locked" "Win the level before this one first.",
    HasError "has_error" "Has an error",
    Back "back" "Back",
    Done "done" "Done",
    Settings "settings" "Settings",
    Volume "volume" "Volume",
    Music "music" "Music",
    AnimationSpeed "animation_speed" "Animation speed",
    ReducedMotion "reduced_motion" "Reduced motion",
    FullScreen "full_screen" "Full screen",
    On "on" "On",
    Off "off" "Off",
    Percent "percent" "{n}%",
    About "about" "About",
    MadeWith "made_with" "Made with Tilewright",
    Thousands "thousands" ",",
    // Before and after a game.
    HowToPlay "how_to_play" "How to play",
    HowToPlayText "how_to_play_text" "",
    GotIt "got_it" "Got it",
    Paused "paused" "Paused",
    Resume "resume" "Resume",
    Retry "retry" "Retry",
    NextLevel "next_level" "Next",
    MoveCount "move_count" "{n} move" | "{n} moves",
    SecondCount "second_count" "{n} second" | "{n} seconds",
    LevelComplete "level_complete" "Level complete",
    TwoStars "two_stars" "Well played!",
    ThreeStars "three_stars" "Brilliant!",
    OutOfMoves "out_of_moves" "Out of moves",
    GameOver "game_over" "Game over",
    Best "best" "Best",
    NewBest "new_best" "New best",
    ScoreForStar "score_for_star" "Score {n} for the next star.",
    MovesForStars "moves_for_stars" "Finish in {n} move for three stars." | "Finish in {n} moves for three stars.",
    // Goals.
    GoalScore "goal_score" "Score {n}",
    GoalCounter "goal_counter" "Reach {n} {name}",
    GoalCollect "goal_collect" "Collect {n} {name}",
    GoalClear "goal_clear" "Clear all {name}",
    GoalReach "goal_reach" "Reach the {name}",
    GoalCover "goal_cover" "Get a {name} on every {place}",
    GoalOrder "goal_order" "Put the pieces in order",
    // Round the board.
    Moves "moves" "Moves",
    MovesLeft "moves_left" "Moves left",
    Par "par" "Par",
    ParNote "par_note" "Par {n}",
    Time "time" "Time",
    Score "score" "Score",
    ScoreTarget "score_target" "Goal {n}",
    Goals "goals" "Goal" | "Goals",
    OutOfPlace "out_of_place" "Out of place",
    Reach "reach" "Reach",
    NextTile "next_tile" "Next",
    Boosters "boosters" "Boosters",
    Undo "undo" "Undo",
    Redo "redo" "Redo",
    Restart "restart" "Restart",
    Hint "hint" "Hint",
    Pause "pause" "Pause",
    Numbers "numbers" "Numbers",
    LoadPicture "load_picture" "Load picture",
    Shuffle "shuffle" "Shuffle",
    Smaller "smaller" "Smaller",
    Larger "larger" "Larger",
    DragSwaps "drag_swaps" "Drag: Swap",
    DragJoins "drag_joins" "Drag: Path",
    DragShifts "drag_shifts" "Drag: Shift",
    DragSwipes "drag_swipes" "Drag: Swipe",
    // In play.
    Cheer1 "cheer_1" "Nice!",
    Cheer2 "cheer_2" "Great!",
    Cheer3 "cheer_3" "Superb!",
    Cheer4 "cheer_4" "Dazzling!",
    Cheer5 "cheer_5" "Unstoppable!",
    MovesBonus "moves_bonus" "Moves left +{n}",
    Shuffling "shuffling" "No move left: shuffling",
    TryAction "try_action" "Try: {action}",
    NoHint "no_hint" "No way forward was found",
    NoHintUndo "no_hint_undo" "No way forward was found: try undoing",
    NoUndosLeft "no_undos_left" "There are no undos left",
    NoHintsLeft "no_hints_left" "There are no hints left",
    TooFewMoves "too_few_moves" "Not now: there are not enough moves left",
    NoneLeft "none_left" "Not now: there are none left",
    TakesNoPicture "takes_no_picture" "This game takes no picture.",
    // Trouble.
    LevelChanged "level_changed" "This level has changed since the game was saved. Your moves still fit it.",
    LevelOutdated "level_outdated" "This level has changed. You are playing its old version, which earns no stars.",
    ResultNotKept "result_not_kept" "The level has changed since, so this result is not kept.",
    NotSaved "not_saved" "You can play, but {file} is not being saved: {cause}.",
    SaveDamaged "save_damaged" "A saved file was damaged, so it starts afresh. The old one is kept as {file}.",
    SaveUnreadable "save_unreadable" "The saved game cannot be read",
    CannotPlay "cannot_play" "This level cannot be played",
    GameGoesOn "game_goes_on" "The game goes on. Esc or a tap hides this.",
    NoStorage "no_storage" "This browser is not saving your progress. You can still play.",
    NoWebgl "no_webgl" "This game needs WebGL 2, which this browser lacks or has turned off.",
    OldBrowser "old_browser" "This game needs a newer browser, with JavaScript and WebAssembly turned on.",
    Crashed "crashed" "The game stopped, and has started again.",
    // The controls, in the help.
    Controls "controls" "Controls",
    KeyArrows "key_arrows" "Arrows, WASD",
    KeyShiftArrows "key_shift_arrows" "Shift + arrows",
    KeyControlArrows "key_control_arrows" "Ctrl + arrows",
    KeySpace "key_space" "Space",
    KeySpaceEnter "key_space_enter" "Space, Enter",
    KeySpaceTwice "key_space_twice" "Space twice",
    KeySecondary "key_secondary" "X, right click",
    KeyZoom "key_zoom" "+ − 0, wheel",
    TouchTap "touch_tap" "Tap",
    TouchDrag "touch_drag" "Drag",
    TouchSwipe "touch_swipe" "Swipe",
    TouchHold "touch_hold" "Long press",
    TouchPinch "touch_pinch" "Two fingers",
    DoMove "do_move" "Move",
    DoCursor "do_cursor" "Move the cursor",
    DoSwap "do_swap" "Swap the two cells",
    DoPickPair "do_pick_pair" "Pick a tile, then its neighbour",
    DoPickTile "do_pick_tile" "Pick a tile; an arrow swaps it",
    DoPath "do_path" "Start a path, and end it",
    DoShift "do_shift" "Grab a line, and let it go",
    DoTap "do_tap" "Tap the cell",
    DoPlayCell "do_play_cell" "Play a cell",
    DoWalk "do_walk" "Walk to the cursor",
    DoWalkThere "do_walk_there" "Walk there",
    DoSecondary "do_secondary" "Secondary tap",
    DoChangeDrag "do_change_drag" "Change what dragging does",
    DoShuffle "do_shuffle" "Shuffle, show numbers",
    DoResize "do_resize" "Smaller or larger board",
    DoZoom "do_zoom" "Zoom, and back",
    DoLook "do_look" "Look around (or right drag)",
    DoPinch "do_pinch" "Zoom, and look around",
    // The terminal.
    TerminalMenuKeys "terminal_menu_keys" "Up, Down: level   Left, Right: pack   Enter: play   Q: quit",
    TerminalContinue "terminal_continue" "C continues {title}",
    TerminalKeys "terminal_keys" "Arrows, Space: play   Z: undo   H: hint   R: restart   ?: help   Esc: back",
    TerminalPaused "terminal_paused" "{title} (paused)",
    TerminalAnyKey "terminal_any_key" "Any key goes on.",
    TerminalWon "terminal_won" "You won! {stars}   Enter goes on.",
    TerminalLost "terminal_lost" "You lost. Z takes a move back, and R starts again.",
    TerminalHint "terminal_hint" "Hint: {action}",
    TerminalThinking "terminal_thinking" "Thinking...",
    TerminalInHand "terminal_in_hand" "{n} (in hand)",
    TerminalDone "terminal_done" "done",
    TerminalToGo "terminal_to_go" "{n} to go",
}
