//! Declarations that name the script's functions for the engine to ask: guards, lists and guides.

use rhai::Map;

use super::options::Options;
use super::{Declarer, Draft};
use crate::engine::{Alike, Along, Gate, Guide, Hook, Input, Takes};
use crate::script::api::Api;
use crate::script::values::{self, keyword};
use crate::source::{Diagnostic, Diagnostics};

/// The last is only for taps.
const ALIKE: [(&str, Alike); 5] = [
    ("tile", Alike::Tile),
    ("patch", Alike::Patch),
    ("row", Alike::Row),
    ("column", Alike::Column),
    ("button", Alike::Button),
];

pub(super) fn register(api: &mut Api, declarer: &Declarer) {
    declarer.add(
        api,
        "input(name: String, options: Map)",
        "Says [what is legal](scripts.md#legal-actions) for the input \"swap\", \"direction\", \"tap\", \"alt_tap\", \"shift\", \"path\", \"drag\", \"drop\", \"write\" or \"button\", \
         so that its hook need not be tried. Like a hook, it counts only in the main script. Options:\n\
         - `when`: the name of a function with the hook's arguments, which returns whether the action is legal. It may be one of `g`'s own, such as \"is_empty\".\n\
         - `list`: the name of a function `fn name(g)`, or one of `g`'s own, that returns the legal actions: each is the hook's argument after `g`, or a list of them\n\
         - `alike`: for taps, and drags that are left to the script, which cells are one choice: those with the same \"tile\", those of one \"patch\" of like tiles, \
         or those of one \"row\" or \"column\" as far as no gap parts them. The action is carried out on the first of them in reading order. \"button\" is as \"tile\", but a tap on a tile that a button shows presses that button.",
        Draft::input,
    );
    declarer.add(
        api,
        "guide(options: Map)",
        "[Advice](scripts.md#guiding-bots-and-hints) for bots, hints, the solver and the player. It counts only in the main script. \
         Each option names a function `fn name(g)`:\n\
         - `distance` returns a number that falls as a win comes nearer\n\
         - `hint` returns an action's text, or `#{ action: \"tap 2,3\", why: \"A sentence.\" }`, or `()` to leave the hint to the solver\n\
         - `accept` returns whether the start of a [generated](generating.md#steering) level is fit to keep\n\
         - `outline` returns a list of cells, round which the player sees a line",
        Draft::guide,
    );
}

impl Draft {
    /// The function that an option names. The main script or `g` must have it.
    pub(super) fn function_option(
        &mut self,
        options: &mut Options,
        key: &'static str,
        parameters: &'static [&'static str],
    ) -> Option<String> {
        let values::Function(name) = options.get(key)?;
        self.asked.push((name.clone(), parameters, options.place(key)));
        Some(name)
    }

    fn is_in_main_script(&self) -> bool {
        self.place.as_ref().is_none_or(|place| place.source.location == self.script.location)
    }

    fn input(&mut self, name: &str, options: Map) -> Result<(), Diagnostic> {
        let hooked = Input::ALL.into_iter().filter(|input| input.kind().hook.is_some());
        let input = keyword(name, "an input", &hooked.map(|input| (input.kind().name, input)).collect::<Vec<_>>())?;
        if !self.is_in_main_script() {
            return Ok(());
        }
        if self.rules.inputs.gate(input).is_some() {
            return Err(Diagnostic::error(format!("the input `{name}` is declared twice")));
        }
        let (mut options, takes) = (self.options("input", options), input.kind().takes);
        let guard = self.function_option(&mut options, "when", takes.parameters());
        let list = self.function_option(&mut options, "list", &["g"]);
        let alike = options.parsed("alike", |word: String| match takes {
            Takes::Cell(_) | Takes::Span(_) if list.is_some() => {
                Err(Diagnostic::error("`alike` and `list` do not go together").help("use `when` in place of `list`"))
            }
            Takes::Cell(_) => keyword(&word, "a way to be alike", &ALIKE),
            Takes::Span(_) => keyword(&word, "a way to be alike", &ALIKE[..ALIKE.len() - 1]),
            _ => Err(Diagnostic::error("`alike` is only for \"tap\", \"alt_tap\" and \"drag\"")),
        });
        options.finish(&mut self.found);
        self.rules.inputs.gates.push(Gate { input, guard, list, alike, place: self.place.clone() });
        Ok(())
    }

    fn guide(&mut self, options: Map) -> Result<(), Diagnostic> {
        if self.is_in_main_script() {
            let (mut options, old) = (self.options("guide", options), std::mem::take(&mut self.rules.guide));
            self.rules.guide = Guide {
                distance: self.function_option(&mut options, "distance", &["g"]).or(old.distance),
                hint: self.function_option(&mut options, "hint", &["g"]).or(old.hint),
                accept: self.function_option(&mut options, "accept", &["g"]).or(old.accept),
                outline: self.function_option(&mut options, "outline", &["g"]).or(old.outline),
                place: self.place.clone(),
            };
            options.finish(&mut self.found);
        }
        Ok(())
    }

    /// A gate gives the player no input, so something else must.
    pub(super) fn check_gates(&self, found: &mut Diagnostics) {
        for gate in self.rules.inputs.gates.iter().filter(|gate| !self.rules.all_inputs().has(gate.input)) {
            let hook = Hook::Input(gate.input);
            let error = Diagnostic::error(format!("nothing carries out the input `{}`", gate.input.kind().name));
            let help = match gate.input.needs() {
                Some(declaration) => format!("declare `{declaration}`"),
                None => format!("add `fn {}({})`", hook.name(), hook.parameters().join(", ")),
            };
            found.push(error.at(gate.place.as_ref()).help(help));
        }
        let (inputs, has_hook) = (&self.rules.inputs, self.rules.hooks.inputs.has(Input::Drag));
        let alike = inputs.gate(Input::Drag).filter(|gate| gate.alike.is_some());
        match (inputs.drags, alike) {
            (Some(Along::Script), _) if !has_hook => {
                let error = Diagnostic::error("drags are left to the script, but nothing carries them out");
                found.push(error.at(self.drags_place.as_ref()).help("add `fn on_drag(g, from, to)`"));
            }
            (Some(along), Some(gate)) if along != Along::Script => {
                let error = Diagnostic::error("`alike` is only for drags that are left to the script");
                found.push(error.at(gate.place.as_ref()).help("declare drags(#{ along: \"script\" })"));
            }
            _ => {}
        }
    }
}
