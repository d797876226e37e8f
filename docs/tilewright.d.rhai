// Written by `tilewright schema script`.
module static;

/// A value that a level may set under `[params]`, or a player with `--set`. It keeps the type of its default. Options: `help` (text, which may also stand alone in place of the map), `min`, `max`, `choices` (a list of texts).
fn param(name: String, default: ?) -> ?;

/// A value that a level may set under `[params]`, or a player with `--set`. It keeps the type of its default. Options: `help` (text, which may also stand alone in place of the map), `min`, `max`, `choices` (a list of texts).
fn param(name: String, default: ?, options: Map) -> ?;

/// The default size. It returns the size in force, for a level's `size` or `map` wins. Options: `shape` ("square" or "hex"), `sizes` (the least and greatest side, as in `[2, 10]`; the player can then choose in the window).
fn grid(width: int, height: int) -> Size;

/// The default size. It returns the size in force, for a level's `size` or `map` wins. Options: `shape` ("square" or "hex"), `sizes` (the least and greatest side, as in `[2, 10]`; the player can then choose in the window).
fn grid(width: int, height: int, options: Map) -> Size;

/// The number of columns. `size[0]` is the same.
fn get width(size: Size) -> int;

/// The number of rows. `size[1]` is the same.
fn get height(size: Size) -> int;

/// Tiles fall "down", "up", "left" or "right". Options:
/// - `diagonal` (default true) lets them slide into cells that an obstacle cuts off
/// - `rises_with`: a counter of the rows at the bottom that are [under water](elements.md#gravity-that-changes), where tiles float up
/// - `turns_with`: a counter, for each of which gravity turns a quarter clockwise
fn gravity(dir: String);

/// Tiles fall "down", "up", "left" or "right". Options:
/// - `diagonal` (default true) lets them slide into cells that an obstacle cuts off
/// - `rises_with`: a counter of the rows at the bottom that are [under water](elements.md#gravity-that-changes), where tiles float up
/// - `turns_with`: a counter, for each of which gravity turns a quarter clockwise
fn gravity(dir: String, options: Map);

/// New tiles enter. Option: `chance` (default 1) that an empty entry cell gets one, per step.
fn refill();

/// New tiles enter. Option: `chance` (default 1) that an empty entry cell gets one, per step.
fn refill(options: Map);

/// The board takes one step per tick of this length, and does not wait for moves.
fn real_time(milliseconds: int);

/// With no legal action on a resting board: "shuffle", "lose" or "wait" (the default).
fn when_stuck(what: String);

/// A whole number in the state. `score` always exists and may be declared again. Options: `per_move`, `per_tick`, `lose_at`, `label` (its name on the screen), `show` (default true), [`secret`](secrets.md).
fn counter(name: String, start: int);

/// A whole number in the state. `score` always exists and may be declared again. Options: `per_move`, `per_tick`, `lose_at`, `label` (its name on the screen), `show` (default true), [`secret`](secrets.md).
fn counter(name: String, start: int, options: Map);

/// Options: `cascade` (the share of a group's score that each wave after the first adds, as in 0.5), `blasted` (points for each tile that a blast hits), `dropped` (points for each cell that is dropped from a tray), `move_left` (points for each move left at a win).
fn scoring(options: Map);

/// A goal of every level, in one of these forms:
/// - `#{ every: "goal", has: "crate" }`: each cell with the first tile also has the second, on another layer
/// - `#{ piece: "taxi", at: "right" }`: a tile or a piece is at an edge, a corner such as "top left", the middle of an edge such as "bottom centre", or the "centre"
/// - `#{ joined: "spring" }`: every tile with ends is connected to one of these, and no end is loose
/// - `#{ clear: "turf" }`: none of this tile is left
/// - `#{ spread: "moss" }`: every cell has this floor, but for those with an obstacle that never goes
/// - `#{ left: "name" }`: a function `fn name(g)` returns [how much is left](elements.md#a-goal-of-the-scripts-own), and 0 meets it. `label` and `tile` say how it is shown.
fn win_when(options: Map);

/// What `is_won` asks for, in a few words that stand beside the board. Without it they are the first sentence of the script's opening comment. Option: `tile`, which is shown with them.
fn goal_text(text: String);

/// What `is_won` asks for, in a few words that stand beside the board. Without it they are the first sentence of the script's opening comment. Option: `tile`, which is shown with them.
fn goal_text(text: String, options: Map);

/// A list in the state, with these items at the start. An item is a whole number, a text, a cell, `true` or `false`. Option: [`secret`](secrets.md).
fn list(name: String, items: Array);

/// A list in the state, with these items at the start. An item is a whole number, a text, a cell, `true` or `false`. Option: [`secret`](secrets.md).
fn list(name: String, items: Array, options: Map);

/// A value in every cell, of a kind that a list can hold. It stays with its cell when tiles move. Options: `show` [draws it](pieces.md#text-in-cells) wherever it is not `start`, as large "text" or as pencil "marks". `ink` is its colour, or a list of them for the numbers from 1 on. One that is not shown can be [`secret`](secrets.md).
fn cell_value(name: String, start: ?);

/// A value in every cell, of a kind that a list can hold. It stays with its cell when tiles move. Options: `show` [draws it](pieces.md#text-in-cells) wherever it is not `start`, as large "text" or as pencil "marks". `ink` is its colour, or a list of them for the numbers from 1 on. One that is not shown can be [`secret`](secrets.md).
fn cell_value(name: String, start: ?, options: Map);

/// A kind of tile. A name such as `red:row` matches as `red`, and goals, pairs and queries know it as `red` and as `row` too. Options:
/// - `key`: its map character
/// - `weight`: its share of random tiles (default 0); `deal_weight` and `refill_weight` set the two apart
/// - `at_most`: no more are drawn while the board holds this many
/// - `layer`: "floor", "main" (the default) or "cover". A cover takes a hit in place of the tile under it; a floor is hit when the tile on it clears.
/// - `colour`: the name of the tile that it matches as, or `false` to match nothing
/// - `sprite`: a bundled sprite's name or an SVG or PNG file beside the script, or a list of up to 16, bottom first. By default, the bundled one of its name, or else a shape and colour of its own.
/// - `looks_like`: the tile that players, hints and bots [see in its place](secrets.md)
/// - `sprite_in_place`: drawn as well while it is where `win_when` wants it, or is a given
/// - `tint`: a colour such as "#ff8800" that multiplies the sprite, which is then a plain block by default
/// - `label`: text on the tile
/// - `ink`: the colour of that text, which is made darker or lighter where it could not be read
/// - `help`: a sentence for [the legend](teaching.md#the-legend), in place of what follows from its other options
/// - `points`: scored when it is hit, picked up or made by merging
/// - `fixed`: does not fall, and only a conveyor moves it. It matches only if its name or `colour` gives it another tile's colour.
/// - `swappable`: `false` for a tile that falls but cannot be swapped
/// - `holds`: a cover that keeps the tile under it from moving
/// - `hit_by`: a list of "match", "blast" and "beside" (a match next to it); by default the first two
/// - `hit_by_colour`: only matches and blasts of [this colour](elements.md#blockers-of-one-colour) hit it
/// - `lasts`: a hit leaves it as it is
/// - `gives`: a tile, or a list of tiles, that each hit on it [collects](elements.md#generators)
/// - `adds_to`: a counter that each hit on it adds 1 to
/// - `unlocks`: a tile, or a list of tiles. Each hit on it [hits the nearest of those](elements.md#keys-and-chests), whatever that is `hit_by`.
/// - `on_hit`: the name of a function `fn name(g, hit)` that runs for [each hit](elements.md#a-hook-for-a-hit) on it
/// - `spreads_by`: a list of "match" and "blast", which [carry this floor](elements.md#a-floor-that-spreads) to the other cells that they hit. It is then `hit_by` nothing by default.
/// - `layers`: how many hits it takes. It declares `name`, `name:2` and so on; `{layer}` in a sprite is the number, and `key` has a character for each.
/// - `becomes`: the tile that a hit leaves in its place
/// - `blast`: what it clears when it is cleared: a blast, a drawn shape, or the name of a function `fn name(g, at)` that returns cells, in which `g.firing` is the tile
/// - `fires`: a list of further things that set it off: "tap", "swap", "rest" (coming to rest)
/// - `stops_lines`: row and column blasts end at it
/// - `exits`: it is collected when it rests on an exit
/// - `spreads`: after a move that destroyed none of it, it takes a neighbour
/// - `countdown`: the number that it starts with. Each move lowers it, and at 0 the game is lost.
/// - `solid`: a floor or cover that nothing walks or is pushed onto
/// - `pushable`: the walker, or `g.push`, can push it
/// - `pickup`: walking onto it collects it, and adds 1 to the counter of this name
/// - `opens_with`: walking into it removes it, for 1 of the counter of this name
/// - `merges_into`: what two of it make in `g.tilt`
/// - `piece`: cells of it that are joined are one [piece](pieces.md). Its `key` may list several characters, as in "B-Z".
/// - `shape`: rows drawn with `X` and `.`: the cells that it takes in a tray, for `g.place`, and as a piece in a map
/// - `joins`: "ends" gives it ends that are drawn as a pipe, and the `key` "─" or "━" is then every light or heavy box-drawing character. "alike" draws it as one with like neighbours.
/// - `faces`: it keeps the side that it faces, and its sprite, which is drawn facing right, turns with it
/// - `body`: a picture of a whole piece, drawn facing right, or a list of which it has the one nearest to its proportions
/// - `tints`: a list of tints that the pieces of a map take in turn
/// - `tint_in_place`: its tint while it is where `win_when` wants it, or is a given
fn tile(name: String);

/// A kind of tile. A name such as `red:row` matches as `red`, and goals, pairs and queries know it as `red` and as `row` too. Options:
/// - `key`: its map character
/// - `weight`: its share of random tiles (default 0); `deal_weight` and `refill_weight` set the two apart
/// - `at_most`: no more are drawn while the board holds this many
/// - `layer`: "floor", "main" (the default) or "cover". A cover takes a hit in place of the tile under it; a floor is hit when the tile on it clears.
/// - `colour`: the name of the tile that it matches as, or `false` to match nothing
/// - `sprite`: a bundled sprite's name or an SVG or PNG file beside the script, or a list of up to 16, bottom first. By default, the bundled one of its name, or else a shape and colour of its own.
/// - `looks_like`: the tile that players, hints and bots [see in its place](secrets.md)
/// - `sprite_in_place`: drawn as well while it is where `win_when` wants it, or is a given
/// - `tint`: a colour such as "#ff8800" that multiplies the sprite, which is then a plain block by default
/// - `label`: text on the tile
/// - `ink`: the colour of that text, which is made darker or lighter where it could not be read
/// - `help`: a sentence for [the legend](teaching.md#the-legend), in place of what follows from its other options
/// - `points`: scored when it is hit, picked up or made by merging
/// - `fixed`: does not fall, and only a conveyor moves it. It matches only if its name or `colour` gives it another tile's colour.
/// - `swappable`: `false` for a tile that falls but cannot be swapped
/// - `holds`: a cover that keeps the tile under it from moving
/// - `hit_by`: a list of "match", "blast" and "beside" (a match next to it); by default the first two
/// - `hit_by_colour`: only matches and blasts of [this colour](elements.md#blockers-of-one-colour) hit it
/// - `lasts`: a hit leaves it as it is
/// - `gives`: a tile, or a list of tiles, that each hit on it [collects](elements.md#generators)
/// - `adds_to`: a counter that each hit on it adds 1 to
/// - `unlocks`: a tile, or a list of tiles. Each hit on it [hits the nearest of those](elements.md#keys-and-chests), whatever that is `hit_by`.
/// - `on_hit`: the name of a function `fn name(g, hit)` that runs for [each hit](elements.md#a-hook-for-a-hit) on it
/// - `spreads_by`: a list of "match" and "blast", which [carry this floor](elements.md#a-floor-that-spreads) to the other cells that they hit. It is then `hit_by` nothing by default.
/// - `layers`: how many hits it takes. It declares `name`, `name:2` and so on; `{layer}` in a sprite is the number, and `key` has a character for each.
/// - `becomes`: the tile that a hit leaves in its place
/// - `blast`: what it clears when it is cleared: a blast, a drawn shape, or the name of a function `fn name(g, at)` that returns cells, in which `g.firing` is the tile
/// - `fires`: a list of further things that set it off: "tap", "swap", "rest" (coming to rest)
/// - `stops_lines`: row and column blasts end at it
/// - `exits`: it is collected when it rests on an exit
/// - `spreads`: after a move that destroyed none of it, it takes a neighbour
/// - `countdown`: the number that it starts with. Each move lowers it, and at 0 the game is lost.
/// - `solid`: a floor or cover that nothing walks or is pushed onto
/// - `pushable`: the walker, or `g.push`, can push it
/// - `pickup`: walking onto it collects it, and adds 1 to the counter of this name
/// - `opens_with`: walking into it removes it, for 1 of the counter of this name
/// - `merges_into`: what two of it make in `g.tilt`
/// - `piece`: cells of it that are joined are one [piece](pieces.md). Its `key` may list several characters, as in "B-Z".
/// - `shape`: rows drawn with `X` and `.`: the cells that it takes in a tray, for `g.place`, and as a piece in a map
/// - `joins`: "ends" gives it ends that are drawn as a pipe, and the `key` "─" or "━" is then every light or heavy box-drawing character. "alike" draws it as one with like neighbours.
/// - `faces`: it keeps the side that it faces, and its sprite, which is drawn facing right, turns with it
/// - `body`: a picture of a whole piece, drawn facing right, or a list of which it has the one nearest to its proportions
/// - `tints`: a list of tints that the pieces of a map take in turn
/// - `tint_in_place`: its tint while it is where `win_when` wants it, or is a given
fn tile(name: String, options: Map);

/// A map character for several tiles, bottom first; for an empty cell, `[]`; for a gap, "gap". The list may also say "facing up", "ends left down" or "piece A".
fn key(character: String, tiles: Array);

/// The names of the colours declared so far that have a weight or a key.
fn colours() -> Array;

/// Whether a tile declared so far answers to this name.
fn is_tile(name: String) -> bool;

/// What matches: `line(n)`, `connected(n)`, or a list of rows drawn with `X` and `.`. Matches of one colour that share a cell are one group, which takes the first declared pattern found in it. Options:
/// - `score`: points for the group, or the name of a function `fn name(g, group)` that returns them
/// - `per_extra`: points for each cell beyond the pattern's own
/// - `turn`: `false` keeps a drawn shape from rotating and reflecting
/// - `auto`: `false` makes it clear only when the player taps it, and lets it be dealt
/// - `only`: the colours that it is for
/// - `creates`: the tile that it leaves, where `{colour}` is the group's. A list has one for each axis: across, down, and on hexagons the other slant.
/// - `aim`: which axis picks from that list: "swap" (the default: that of the swap, or in a cascade across the group), "along" or "across" the group
fn pattern(name: String, shape: ?);

/// What matches: `line(n)`, `connected(n)`, or a list of rows drawn with `X` and `.`. Matches of one colour that share a cell are one group, which takes the first declared pattern found in it. Options:
/// - `score`: points for the group, or the name of a function `fn name(g, group)` that returns them
/// - `per_extra`: points for each cell beyond the pattern's own
/// - `turn`: `false` keeps a drawn shape from rotating and reflecting
/// - `auto`: `false` makes it clear only when the player taps it, and lets it be dealt
/// - `only`: the colours that it is for
/// - `creates`: the tile that it leaves, where `{colour}` is the group's. A list has one for each axis: across, down, and on hexagons the other slant.
/// - `aim`: which axis picks from that list: "swap" (the default: that of the swap, or in a cascade across the group), "along" or "across" the group
fn pattern(name: String, shape: ?, options: Map);

/// Two tiles, each a name or a list of names, that combine and are both used up. The first declared pair that fits is taken. Options: `by` (a list of "swap", the default: they swap without a match, and "tap": a tap that would fire one [combines it](elements.md#tapped-groups-and-specials) with a neighbour), `blast` (fires at the landing cell, or the tapped one), `carry` (the second tile fires from every cell that the blast hits), `leaves` (a tile left at the landing cell).
fn pair(first: ?, second: ?, options: Map);

/// So many in a straight line, along any axis.
fn line(length: int) -> Shape;

/// Any group of at least so many touching tiles.
fn connected(count: int) -> Shape;

/// The row, or so many rows. On hexagons, both slanting lines.
fn row() -> Blast;

/// The row, or so many rows. On hexagons, both slanting lines.
fn row(width: int) -> Blast;

/// The column, or so many columns.
fn column() -> Blast;

/// The column, or so many columns.
fn column(width: int) -> Blast;

/// The lines along every axis.
fn cross() -> Blast;

/// The lines along every axis.
fn cross(width: int) -> Blast;

/// A square: `area(1)` is 3x3. On hexagons, a hexagon.
fn area(radius: int) -> Blast;

/// Every cell within so many steps.
fn diamond(radius: int) -> Blast;

/// Every cell.
fn whole_board() -> Blast;

/// Every tile of one colour: in a pair that of the second tile, and otherwise the commonest.
fn one_colour() -> Blast;

/// So many cells, chosen at random: those that a goal needs, then obstacles, then any.
fn seek(count: int) -> Blast;

/// The player swaps two neighbours. Options: `must_match` (default true), `with_empty` (also with an empty cell), `cursor` (1, or 2 for a keyboard cursor over two cells side by side).
fn swaps();

/// The player swaps two neighbours. Options: `must_match` (default true), `with_empty` (also with an empty cell), `cursor` (1, or 2 for a keyboard cursor over two cells side by side).
fn swaps(options: Map);

/// The player rotates rows and columns. Option: `must_match` (default true).
fn shifts();

/// The player rotates rows and columns. Option: `must_match` (default true).
fn shifts(options: Map);

/// Which dragged paths reach `on_path`. Options: `same_colour` allows only those over one colour. `length` (2 to 4) allows only those of so many cells, and all of them are then listed as legal. `between` names a tile, and allows only those from one of it, over empty cells, to another like it. Without either, or a `list` of the `input`, [only some are](scripts.md#legal-actions).
fn paths(options: Map);

/// Arrows and taps slide these tiles into the one empty cell, until they are in this order. They start shuffled, and always solvable. Options: `order` is a start in reading order, with each piece by its number from 1 and 0 for the empty cell. `order_param` names the param that `order` comes from, which the Shuffle button empties. `picture_param` names the param that takes a picture that the player loads. By default they are any params called `order` and `picture`.
fn slides(pieces: Array);

/// Arrows and taps slide these tiles into the one empty cell, until they are in this order. They start shuffled, and always solvable. Options: `order` is a start in reading order, with each piece by its number from 1 and 0 for the empty cell. `order_param` names the param that `order` comes from, which the Shuffle button empties. `picture_param` names the param that takes a picture that the player loads. By default they are any params called `order` and `picture`.
fn slides(pieces: Array, options: Map);

/// A picture that takes the board's place at a win, and is cut up over any sliding pieces: a bundled one's name, or a file. Option: `numbers` shows the pieces' labels at the start.
fn picture(name: String);

/// A picture that takes the board's place at a win, and is cut up over any sliding pieces: a bundled one's name, or a file. Option: `numbers` shows the pieces' labels at the start.
fn picture(name: String, options: Map);

/// The directions move this tile. Other main tiles block it, unless they are `pushable` or have `pickup` or `opens_with`. Option: `push`, how many in a row it can push (default 1).
fn walks(tile: String);

/// The directions move this tile. Other main tiles block it, unless they are `pushable` or have `pickup` or `opens_with`. Option: `push`, how many in a row it can push (default 1).
fn walks(tile: String, options: Map);

/// A button that calls `on_button`. Options: `label`, `key` (a character that presses it, or "space"; it wins over the [window's own use](playing.md) of that key), `tile` (shown on it), `free` (pressing it is no move).
fn button(name: String);

/// A button that calls `on_button`. Options: `label`, `key` (a character that presses it, or "space"; it wins over the [window's own use](playing.md) of that key), `tile` (shown on it), `free` (pressing it is no move).
fn button(name: String, options: Map);

/// Help that a level may grant under `[boosters]`; using one is no move. Options: either `blast` (fires where the player points) or `does` ("swap" or "shuffle"); `sprite`, `tint`, `label` and `help` as for a tile.
fn booster(name: String, options: Map);

/// Says [what is legal](scripts.md#legal-actions) for the input "swap", "direction", "tap", "alt_tap", "shift", "path", "drag", "drop", "write" or "button", so that its hook need not be tried. Like a hook, it counts only in the main script. Options:
/// - `when`: the name of a function with the hook's arguments, which returns whether the action is legal. It may be one of `g`'s own, such as "is_empty".
/// - `list`: the name of a function `fn name(g)`, or one of `g`'s own, that returns the legal actions: each is the hook's argument after `g`, or a list of them
/// - `alike`: for taps, and drags that are left to the script, which cells are one choice: those with the same "tile", those of one "patch" of like tiles, or those of one "row" or "column" as far as no gap parts them. The action is carried out on the first of them in reading order. "button" is as "tile", but a tap on a tile that a button shows presses that button.
fn input(name: String, options: Map);

/// [Advice](scripts.md#guiding-bots-and-hints) for bots, hints, the solver and the player. It counts only in the main script. Each option names a function `fn name(g)`:
/// - `distance` returns a number that falls as a win comes nearer
/// - `hint` returns an action's text, or `#{ action: "tap 2,3", why: "A sentence." }`, or `()` to leave the hint to the solver
/// - `accept` returns whether the start of a [generated](generating.md#steering) level is fit to keep
/// - `outline` returns a list of cells, round which the player sees a line
fn guide(options: Map);

/// The player [drags](pieces.md#dragging) a tile or a piece to another cell. Option: `along` is "routes" (the default: by any free route), "lines" (straight), "length" (straight, the way in which it is longest), "anywhere" (it is lifted, and lands where it fits) or "script" (nothing moves, and `on_drag` does what it likes).
fn drags();

/// The player [drags](pieces.md#dragging) a tile or a piece to another cell. Option: `along` is "routes" (the default: by any free route), "lines" (straight), "length" (straight, the way in which it is longest), "anywhere" (it is lifted, and lands where it fits) or "script" (nothing moves, and `on_drag` does what it likes).
fn drags(options: Map);

/// [Places off the board](pieces.md#trays) for tiles and pieces, which the player drags onto empty cells. Options:
/// - `refill`: "always", "when_empty" or "never" (the default). Tiles are drawn by the refill weights, each in its `shape`.
/// - `turned`: what is drawn is turned at random
/// - `queue`: only the first can be taken, and the rest move up
/// - `drops`: `false` for one that only shows what comes next
/// - `label`: its name on the screen
fn tray(name: String, slots: int);

/// [Places off the board](pieces.md#trays) for tiles and pieces, which the player drags onto empty cells. Options:
/// - `refill`: "always", "when_empty" or "never" (the default). Tiles are drawn by the refill weights, each in its `shape`.
/// - `turned`: what is drawn is turned at random
/// - `queue`: only the first can be taken, and the rest move up
/// - `drops`: `false` for one that only shows what comes next
/// - `label`: its name on the screen
fn tray(name: String, slots: int, options: Map);

/// A tap turns a tile or a piece clockwise about that cell. Option: `both_ways` lets a secondary tap turn it back.
fn turns();

/// A tap turns a tile or a piece clockwise about that cell. Option: `both_ways` lets a secondary tap turn it back.
fn turns(options: Map);

/// A drag taps each cell that it passes, with either button, and one undo takes all of it back. Option: `alike` (default true) skips the cells that show another tile or text than the first one did.
fn paints();

/// A drag taps each cell that it passes, with either button, and one undo takes all of it back. Option: `alike` (default true) skips the cells that show another tile or text than the first one did.
fn paints(options: Map);

/// A row or a column with no empty cell clears, whatever its colours. Options: `rows` and `columns` (both default true), `score` (for each line), `per_extra` (what each line of a wave scores more than the one before it).
fn full_lines();

/// A row or a column with no empty cell clears, whatever its colours. Options: `rows` and `columns` (both default true), `score` (for each line), `per_extra` (what each line of a wave scores more than the one before it).
fn full_lines(options: Map);

/// Whether pointing at an action [lights what it would change](pieces.md#previews). By default it does, unless the game seems to hide something.
fn previews(shown: bool);

/// Declares the tiles "1", "2" and so on, up to 35, and returns their names. Their keys are the digits and then `A` to `Z`.
fn digits(count: int) -> Array;

/// The player writes these tiles in the cells that the level leaves empty. The others are given, and cannot be changed. Options:
/// - `blank`: a further tile, such as a cross, that an empty cell counts as. Without it, every cell must be filled.
/// - `keypad`: they are typed or picked from a keypad, and can be pencil marks. Otherwise a tap goes through them. By default there is a keypad for three or more.
fn answers(tiles: Array);

/// The player writes these tiles in the cells that the level leaves empty. The others are given, and cannot be changed. Options:
/// - `blank`: a further tile, such as a cross, that an empty cell counts as. Without it, every cell must be filled.
/// - `keypad`: they are typed or picked from a keypad, and can be pencil marks. Otherwise a tap goes through them. By default there is a keypad for three or more.
fn answers(tiles: Array, options: Map);

/// Divides the board into regions of this size, unless the level draws its own `regions`.
fn boxes(width: int, height: int);

/// Names the function `fn name(g)` that [states the constraints](logic.md). With `answers`, it sees the level as it is drawn, and the game is won when all hold. With these options, it tells instead what is true of the [hidden tiles](secrets.md#clues-to-hidden-tiles) at each point of play:
/// - `safe`: the hidden tile that hints and bots look for, and tap
/// - `flag`: a cover that the secondary tap puts on a hidden tile, and takes off, for no move
fn constraints(function: String);

/// Names the function `fn name(g)` that [states the constraints](logic.md). With `answers`, it sees the level as it is drawn, and the game is won when all hold. With these options, it tells instead what is true of the [hidden tiles](secrets.md#clues-to-hidden-tiles) at each point of play:
/// - `safe`: the hidden tile that hints and bots look for, and tap
/// - `flag`: a cover that the secondary tap puts on a hidden tile, and takes off, for no move
fn constraints(function: String, options: Map);

/// A cell, counted from `pos(0, 0)` at the top left. Cells can be compared and sorted, in reading order, added and subtracted, and multiplied and divided by a whole number.
fn pos(x: int, y: int) -> Pos;

/// The column of a cell, from 0 at the left.
fn get x(at: Pos) -> int;

/// The row of a cell, from 0 at the top.
fn get y(at: Pos) -> int;

/// The next cell "up", "down", "left" or "right", or the one so many cells away, on the board or not.
fn step(at: Pos, dir: String) -> Pos;

/// The next cell "up", "down", "left" or "right", or the one so many cells away, on the board or not.
fn step(at: Pos, dir: String, count: int) -> Pos;

/// The number of columns.
fn get width(g: Game) -> int;

/// The number of rows.
fn get height(g: Game) -> int;

/// The number of cells, without the gaps.
fn get area(g: Game) -> int;

/// The moves made. An input hook does not yet see its own.
fn get moves(g: Game) -> int;

/// The ticks that have passed.
fn get ticks(g: Game) -> int;

/// Which of the level's [boards](levels.md#several-boards) is in play, from 1.
fn get board(g: Game) -> int;

/// The tile in the next-piece slot, or "".
fn get next(g: Game) -> String;

/// The value of a counter.
fn counter(g: Game, counter: String) -> int;

/// How many cells have a tile, on any layer: of the board, or of a list. For "", how many cells are empty.
fn count(g: Game, tile: String) -> int;

/// How many cells have a tile, on any layer: of the board, or of a list. For "", how many cells are empty.
fn count(g: Game, tile: String, among: Array) -> int;

/// In a blast function, the tile that fires; "" for a booster.
fn get firing(g: Game) -> String;

/// In an input hook, what the declared part of the input has just done: five lists of maps.
/// - `moved`: the main tiles that moved, as `#{ tile, from, to }`
/// - `pushed`: those of them that the walker pushed, the farthest first
/// - `removed`: the tiles that were cleared, picked up, opened or used up, as `#{ tile, at }`
/// - `fired`: the tiles whose blasts fired, likewise
/// - `dropped`: the tiles that came from a tray, likewise
fn get effect(g: Game) -> Map;

/// Whether this is a cell: on the board, and no gap.
fn contains(g: Game, at: Pos) -> bool;

/// The main tile of a cell, or that of the "floor" or "cover"; "" if there is none.
fn get(g: Game, at: Pos) -> String;

/// The main tile of a cell, or that of the "floor" or "cover"; "" if there is none.
fn get(g: Game, at: Pos, layer: String) -> String;

/// Whether the tile is there, on any layer. False off the board.
fn has(g: Game, at: Pos, tile: String) -> bool;

/// Whether this is a cell with no main tile. False off the board.
fn is_empty(g: Game, at: Pos) -> bool;

/// What the main tile matches as, or "".
fn colour(g: Game, at: Pos) -> String;

/// The number of a cell; 0 unless it was set.
fn number(g: Game, at: Pos) -> int;

/// Whether `g.tilt` would move any tile.
fn can_tilt(g: Game, dir: String) -> bool;

/// Whether the tile is in a pattern that will clear by itself.
fn is_matched(g: Game, at: Pos) -> bool;

/// Every cell, in reading order.
fn cells(g: Game) -> Array;

/// The cells with no main tile, in reading order.
fn empty_cells(g: Game) -> Array;

/// The cells that have a tile, on any layer, in reading order.
fn find(g: Game, tile: String) -> Array;

/// The cells of a row, from the left.
fn row(g: Game, y: int) -> Array;

/// The cells of a column, from the top.
fn column(g: Game, x: int) -> Array;

/// The cells that share a side with this one.
fn neighbours(g: Game, at: Pos) -> Array;

/// The cells that share a side or a corner with this one.
fn around(g: Game, at: Pos) -> Array;

/// The cells beyond this one in a direction, nearest first, up to the edge, a gap or the first that has the tile.
fn ray(g: Game, at: Pos, dir: String) -> Array;

/// The cells beyond this one in a direction, nearest first, up to the edge, a gap or the first that has the tile.
fn ray(g: Game, at: Pos, dir: String, tile: String) -> Array;

/// The cell and all like it that are joined to it, nearest first. Empty cells are alike too.
fn flood(g: Game, at: Pos) -> Array;

/// How many cells `g.flood` would list.
fn flood_size(g: Game, at: Pos) -> int;

/// For each patch of like tiles that touch, its cells, as `g.flood` lists them.
fn patches(g: Game) -> Array;

/// A number from 0 to `bound - 1`.
fn random(g: Game, bound: int) -> int;

/// One item of a list at random, or () if it is empty.
fn pick(g: Game, choices: Array) -> ?;

/// The list in a random order.
fn shuffled(g: Game, items: Array) -> Array;

/// An empty cell at random, or () if there is none.
fn random_empty(g: Game) -> Pos;

/// A tile at random, by the refill weights.
fn draw(g: Game) -> String;

/// Puts a tile on its layer, in one cell or in each of a list. "" removes the main tile.
fn set(g: Game, at: ?, tile: String);

/// Sets every cell of `g.flood(at)`.
fn fill(g: Game, at: Pos, tile: String);

/// Puts `g.draw()` in `g.random_empty()`, if there is an empty cell.
fn scatter(g: Game);

/// Turns the main tile of each cell into the next of a list, round the end. Any other becomes the first. "" is no tile.
fn cycle(g: Game, at: ?, tiles: Array);

/// Takes away the main tile, or that of another layer. Nothing counts or fires, but it is animated as a clear: to move a tile, use `g.move`.
fn remove(g: Game, at: ?);

/// Takes away the main tile, or that of another layer. Nothing counts or fires, but it is animated as a clear: to move a tile, use `g.move`.
fn remove(g: Game, at: ?, layer: String);

/// Clears cells as a match would: goals count the tiles, layers peel and blasts fire.
fn clear(g: Game, at: ?);

/// Fires a blast, or a drawn shape, from a cell.
fn blast(g: Game, at: Pos, blast: Blast);

/// Gives a cell a number, which is shown unless it is 0. It moves and vanishes with the main tile.
fn set_number(g: Game, at: Pos, number: int);

/// Adds to a counter. With a cell, the amount floats up from there.
fn add(g: Game, counter: String, amount: int);

/// Adds to a counter. With a cell, the amount floats up from there.
fn add(g: Game, counter: String, amount: int, at: Pos);

/// Sets a counter.
fn set_counter(g: Game, counter: String, value: int);

/// In an input hook: this action is not counted as a move, as for a tap that only selects.
fn free_move(g: Game);

/// The game is won when this turn ends.
fn win(g: Game);

/// The game is lost when this turn ends, unless it is won.
fn lose(g: Game);

/// Moves a main tile or its whole piece, in place of any that is there. With two lists, each tile goes to its cell in the second, all at once.
fn move(g: Game, from: ?, to: ?);

/// Exchanges the main tiles of any two cells.
fn swap(g: Game, a: Pos, b: Pos);

/// Moves the run of tiles that starts here one cell on, if it ends at an empty cell. Returns how many moved.
fn slide(g: Game, at: Pos, dir: String) -> int;

/// Moves the tile or the piece here one cell on, pushing what is `pushable` just ahead of it. Returns how many moved.
fn push(g: Game, at: Pos, dir: String) -> int;

/// Slides every tile as far as it goes, merging pairs by `merges_into`. Returns how many moved.
fn tilt(g: Game, dir: String) -> int;

/// The tiles of these cells fly together and become one, which scores its `points`.
fn merge(g: Game, cells: ?, into: Pos, tile: String);

/// Rotates a "row" to the right or a "column" down.
fn shift(g: Game, line: String, number: int, by: int);

/// Closes up empty columns to the left or right, or empty rows up or down. Returns how many lines moved.
fn collapse(g: Game, dir: String) -> int;

/// Lets tiles fall, enter and clear now. In turn-based play that happens after each hook anyway.
fn settle(g: Game);

/// Shows a tile in the next-piece slot; "" empties it.
fn set_next(g: Game, tile: String);

/// Returns the tile of the next-piece slot, and puts `g.draw()` in its place.
fn take_next(g: Game) -> String;

/// Shows a message.
fn say(g: Game, message: String);

/// Plays a sound of the game's `[theme.sounds]`, or a bundled one: click, select, swap, refuse, clear, blast, land, merge, move, collect, shuffle, undo, hint, tick, star, win or lose.
fn sound(g: Game, sound: String);

/// What the hook does next is animated after what it has done so far.
fn pause(g: Game);

/// A copy of the items of a declared list.
fn list(g: Game, list: String) -> Array;

/// Replaces the items of a list.
fn set_list(g: Game, list: String, items: Array);

/// Adds an item at the end of a list.
fn put(g: Game, list: String, item: ?);

/// Removes the first item of a list and returns it, or () if there is none.
fn take(g: Game, list: String) -> ?;

/// A declared value of a cell.
fn cell_value(g: Game, cell_value: String, at: Pos) -> ?;

/// Sets it, in one cell or in each of a list.
fn set_cell_value(g: Game, cell_value: String, at: ?, value: ?);

/// The cell and all that joins lead to from it, nearest first: a piece, or a network of pipes.
fn joined(g: Game, at: Pos) -> Array;

/// For each piece of several cells, the list of them.
fn pieces(g: Game) -> Array;

/// Whether nothing supports the tile or the piece here.
fn is_falling(g: Game, at: Pos) -> bool;

/// The sides on which a tile has an end or is joined, such as "up". Hexagons have "up-left" and the like for "left" and "right".
fn ends(g: Game, at: Pos) -> Array;

/// Gives tiles just these ends. With `[]`, a cell of a piece comes loose from the rest.
fn set_ends(g: Game, at: ?, sides: Array);

/// Joins each cell to the next of the list.
fn join(g: Game, cells: Array);

/// The side that a tile faces: "right" until it is turned.
fn facing(g: Game, at: Pos) -> String;

/// Makes a tile face a side. Its ends stay.
fn set_facing(g: Game, at: Pos, side: String);

/// Turns a tile or a piece clockwise about this cell, with its ends. Returns 0 if there is no room or nothing changes, and else 1.
fn turn(g: Game, at: Pos) -> int;

/// Turns a tile or a piece clockwise about this cell, with its ends. Returns 0 if there is no room or nothing changes, and else 1.
fn turn(g: Game, at: Pos, times: int) -> int;

/// A piece that is off the board: rows drawn with `X` and `.`, of one tile or of a list with one for each cell. Wherever a piece is asked for, the name of a tile will do, for that tile in its `shape`. Pieces can be compared.
fn piece(g: Game, tiles: ?, shape: Array) -> Piece;

/// The tile of each of its cells, the first one first.
fn tiles_of(g: Game, piece: Piece) -> Array;

/// The piece, turned clockwise.
fn turned(g: Game, piece: Piece) -> Piece;

/// The piece, turned clockwise.
fn turned(g: Game, piece: Piece, times: int) -> Piece;

/// Whether there is room for a piece whose first cell, in reading order, is here.
fn fits(g: Game, at: Pos, piece: Piece) -> bool;

/// Puts it there. It must fit.
fn place(g: Game, at: Pos, piece: Piece);

/// For each slot of a tray, its piece or ().
fn tray(g: Game, tray: String) -> Array;

/// Replaces what a tray holds. A queue then moves up, and a tray that refills does so.
fn set_tray(g: Game, tray: String, pieces: Array);

/// The level's clues of one kind: "left", "right", "top", "bottom", "cells" or "between". Each is a map:
/// - `cells`: its row or column from the left or the top, its one cell, or its two
/// - `at`: the first of those
/// - `text`: all that it says
/// - `numbers`: its words, each as a number if it is one
/// - `number`: the first of those
fn clues(g: Game, kind: String) -> Array;

/// The cells of each region, in reading order.
fn regions(g: Game) -> Array;

/// The cells of the region that this one is in, if any.
fn region(g: Game, at: Pos) -> Array;

/// No answer but the blank is in two of the cells. Given two lists of cells, as in `[g.row(0), g.row(1)]`, the two do not read the same. Like all of these, it counts only in the function that `constraints` names. Hints call it by `name`, and light the `clue`: one of `g.clues`, or a cell.
fn require_different(g: Game, name: String, cells: Array);

/// No answer but the blank is in two of the cells. Given two lists of cells, as in `[g.row(0), g.row(1)]`, the two do not read the same. Like all of these, it counts only in the function that `constraints` names. Hints call it by `name`, and light the `clue`: one of `g.clues`, or a cell.
fn require_different(g: Game, name: String, cells: Array, clue: ?);

/// So many of the cells have the tile. `amount` is a number, or a range such as `0..=1` or `2..`.
fn require_count(g: Game, name: String, cells: Array, tile: String, amount: ?);

/// So many of the cells have the tile. `amount` is a number, or a range such as `0..=1` or `2..`.
fn require_count(g: Game, name: String, cells: Array, tile: String, amount: ?, clue: ?);

/// The cells' numbers add up to this, or to something in this range. A tile's number is its name, as with `digits`; any other tile is 0.
fn require_sum(g: Game, name: String, cells: Array, amount: ?);

/// The cells' numbers add up to this, or to something in this range. A tile's number is its name, as with `digits`; any other tile is 0.
fn require_sum(g: Game, name: String, cells: Array, amount: ?, clue: ?);

/// Each cell's number is less than the next one's.
fn require_order(g: Game, name: String, cells: Array);

/// Each cell's number is less than the next one's.
fn require_order(g: Game, name: String, cells: Array, clue: ?);

/// Along the cells, the tile forms unbroken runs of these lengths, in this order.
fn require_runs(g: Game, name: String, cells: Array, tile: String, lengths: Array);

/// Along the cells, the tile forms unbroken runs of these lengths, in this order.
fn require_runs(g: Game, name: String, cells: Array, tile: String, lengths: Array, clue: ?);

/// Those of the cells that have the tile hang together by their sides, or there are none.
fn require_connected(g: Game, name: String, cells: Array, tile: String);

/// Those of the cells that have the tile hang together by their sides, or there are none.
fn require_connected(g: Game, name: String, cells: Array, tile: String, clue: ?);

/// The cells hold one of the choices, each of which is a list with a tile for each cell. It can state any rule over a few cells.
fn require_one_of(g: Game, name: String, cells: Array, choices: Array);

/// The cells hold one of the choices, each of which is a list with a tile for each cell. It can state any rule over a few cells.
fn require_one_of(g: Game, name: String, cells: Array, choices: Array, clue: ?);

/// This pattern is nowhere on the board, turned or mirrored either. Its rows are drawn with the tiles' keys, and `.` for any cell: `["*.", ".*"]`.
fn forbid(g: Game, name: String, pattern: Array);

/// Gives so many of the cells this tile, at random, and the rest the one that it looks like. It seeks a deal in which a player who taps `first` can find every `safe` tile by the constraints, with no guess, and returns whether it found one.
fn hide(g: Game, tile: String, count: int, cells: Array, first: Pos) -> bool;
