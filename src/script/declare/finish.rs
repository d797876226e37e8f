//! The end of the top level: resolving names, and checking the script as a whole.

use super::{Called, Draft, looks};
use crate::engine::{Hook, Input, Rules};
use crate::grid::Grid;
use crate::script::Declared;
use crate::script::api::Entry;
use crate::script::errors::{definition, occurrences};
use crate::script::machine::Program;
use crate::script::words::Words;
use crate::source::{Diagnostic, Diagnostics, Topic, correction, suggestion};

impl Draft {
    /// Prepares a script to be checked without a level, and tells whether it is only a part for others to import.
    /// A part's names are not resolved, since its importer may declare them.
    pub(in crate::script) fn stand_alone(&mut self, program: &Program) -> bool {
        let has_input = self.has_input
            || self.rules.inputs.swaps.is_some()
            || self.rules.inputs.shifts.is_some()
            || program.functions.iter_functions().any(|function| Hook::named(function.name).is_some());
        let is_part = self.grid.is_none() && !has_input;
        if is_part {
            self.deferred.clear();
            self.called.clear();
            self.asked.clear();
        }
        self.script.size.get_or_insert(((8, 8), None));
        is_part
    }

    pub(in crate::script) fn finish(
        &mut self,
        program: &Program,
        words: &Words,
        api: &[Entry],
        found: &mut Diagnostics,
    ) -> Option<Declared> {
        found.append(std::mem::take(&mut self.found));
        for (place, resolve) in std::mem::take(&mut self.deferred) {
            if !found.is_full() {
                found.keep(resolve(&mut self.rules).map_err(|error| error.at(place.as_ref())));
            }
        }
        self.check_settings(found);
        self.find_hooks(program, words, found);
        self.check_gates(found);
        self.check_logic(found);
        let is_of_game = |(name, parameters, _): &&Called| {
            let fits = |entry: &Entry| !entry.is_property() && 1 + entry.parameters().count() == parameters.len();
            api.iter().any(|entry| entry.receiver() == Some("g") && entry.name() == name && fits(entry))
        };
        for (name, parameters, place) in self.called.iter().chain(self.asked.iter().filter(|asked| !is_of_game(asked)))
        {
            if !program
                .functions
                .iter_functions()
                .any(|function| function.name == name && function.params.len() == parameters.len())
            {
                let error =
                    Diagnostic::error(format!("the script has no function `fn {name}({})`", parameters.join(", ")));
                found.push(
                    error.at(place.as_ref()).help("a function that an option names is a plain `fn` of the main script"),
                );
            }
        }

        let mut rules = std::mem::take(&mut self.rules);
        rules.presentation.description = description(&program.source.text);
        rules.presentation.sounds.clone_from(&self.script.assets.sounds);
        rules.presentation.is_replayed = self.files.is_sealed();
        rules.presentation.missing_images = self.missing_images.take().into_iter().collect();
        rules.hook_uses = words.uses;
        if !self.has_score && scores(&rules, words) {
            rules.counters[0].label = Some("Score".to_owned());
        }
        looks::fill_in(&mut rules, &self.script.assets);
        rules.derive_pieces();
        rules.spare_obstacles();
        let of_level =
            self.script.size.as_ref().map(|&((width, height), _)| Grid { width, height, topology: rules.topology });
        let no_size = || {
            Diagnostic::error("the board has no size")
                .at(&program.source.place(0..0))
                .help("add `grid(8, 8);` to the script, or a `size` or `map` to the level")
        };
        let grid = found.keep(self.grid.or(of_level).ok_or_else(no_size))?;
        Some(Declared { rules, grid, params: std::mem::take(&mut self.params) })
    }

    fn check_settings(&self, found: &mut Diagnostics) {
        let names = || self.params.iter().map(|param| &param.name);
        for (name, setting) in self.script.settings.iter().filter(|(name, _)| !names().any(|known| known == *name)) {
            let error = Diagnostic::error(format!("the rules have no param `{name}`, or its `param` call did not run"))
                .about(Topic::UnknownParam);
            found.push(error.at(setting.place.as_ref()).help(suggestion(name, names())));
        }
    }

    fn find_hooks(&mut self, program: &Program, words: &Words, found: &mut Diagnostics) {
        let mut functions: Vec<_> = program.functions.iter_functions().collect();
        functions.sort_by_key(|function| (function.name, function.params.len()));
        for function in functions {
            let (name, place) = (function.name, || definition(&program.source, "fn", function.name));
            let (meant, hooks) = (our_name_for(name), Hook::all().filter(|&hook| hook != Hook::Hit).map(Hook::name));
            let seems_hook = !found.is_full()
                && (name.starts_with("on_") || correction(meant, hooks.clone().filter(is_always_hook)).is_some());
            let lacking = match Hook::named(name) {
                Some(Hook::Input(input)) => input.needs().filter(|_| !(input.kind().is_declared)(&self.rules)),
                _ => None,
            };
            match Hook::named(name).filter(|_| lacking.is_none()) {
                Some(hook) if hook.parameters().len() == function.params.len() => self.rules.hooks.insert(hook),
                Some(hook) => {
                    let error = Diagnostic::error(format!("the hook `{name}` has the wrong arguments"));
                    let help = format!("write `fn {name}({})`", hook.parameters().join(", "));
                    found.push(error.at(place().as_ref()).help(help));
                }
                // A function that is named like a hook, and that nothing calls, was meant to be one.
                None if seems_hook && !words.mentions(name) => {
                    // Release 0.1 took a comment for a call, and such scripts must still load.
                    let is_in_comment = occurrences(&program.source.text, name).nth(1).is_some();
                    let report = if is_in_comment { Diagnostic::warning } else { Diagnostic::error };
                    let mistake = report(format!("`{name}` is not a hook, and nothing calls it"));
                    let help = match lacking {
                        Some(declaration) => format!(
                            "it is one in a script that declares `{declaration}`; `on_path` is for a drag from neighbour to neighbour"
                        ),
                        None if name == Hook::Hit.name() => {
                            "name it in the tiles that it is for, as in tile(\"bell\", #{ on_hit: \"on_hit\" })"
                                .to_owned()
                        }
                        None => suggestion(meant, hooks),
                    };
                    found.push(mistake.at(place().as_ref()).help(help));
                }
                None => {}
            }
        }
    }
}

fn is_always_hook(name: &&str) -> bool {
    !matches!(Hook::named(name), Some(Hook::Input(input)) if input.needs().is_some())
}

/// The hook that other frameworks call so.
fn our_name_for(name: &str) -> &str {
    let hook = match name {
        "on_click" | "on_touch" | "on_select" => Hook::Input(Input::Tap),
        "on_right_click" => Hook::Input(Input::AltTap),
        "on_key" | "on_move" | "on_arrow" | "on_swipe" => Hook::Input(Input::Direction),
        "on_press" => Hook::Input(Input::Button),
        "on_update" | "on_frame" | "on_timer" => Hook::Tick,
        "on_init" | "on_load" | "on_setup" => Hook::Start,
        _ => return name,
    };
    hook.name()
}

/// Whether anything can change the score, which is otherwise kept off the screen.
fn scores(rules: &Rules, words: &Words) -> bool {
    rules.patterns.iter().any(|pattern| pattern.score != 0 || pattern.per_extra != 0 || pattern.score_hook.is_some())
        || rules.tiles.iter().any(|kind| kind.points != 0)
        || (rules.scoring.per_blasted, rules.scoring.per_move_left, rules.scoring.per_dropped) != (0, 0, 0)
        || rules.full_lines.is_some_and(|lines| (lines.score, lines.per_extra) != (0, 0))
        || words.has_text("score")
}

/// The comment at the top of a script, with its lines joined into paragraphs.
pub(in crate::script) fn description(text: &str) -> String {
    let lines = text.trim_start().lines().map_while(|line| line.trim_start().strip_prefix("//"));
    let lines: Vec<&str> = lines.map(|line| line.trim_start_matches(['/', '!']).trim()).collect();
    let paragraphs: Vec<String> = lines.split(|line| line.is_empty()).map(|paragraph| paragraph.join(" ")).collect();
    crate::source::printable(paragraphs.join("\n").trim())
}
