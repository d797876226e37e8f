//! `tilewright schema`

use clap::{Args, ValueEnum};

use super::output::print;
use super::{Done, Output, Verdict};
use crate::level::{Words, schema};
use crate::script;

/// Print what an editor needs to complete and check levels and scripts
#[derive(Args)]
#[command(
    after_help = "Examples:\n  tilewright schema level > level.schema.json\n  tilewright schema script > tilewright.d.rhai"
)]
pub(super) struct Schema {
    #[arg(value_enum, default_value_t = Kind::Level)]
    kind: Kind,
}

#[derive(Clone, Copy, ValueEnum)]
enum Kind {
    /// The JSON Schema of a level, for Taplo and VS Code
    Level,
    /// That of a game's tilewright.toml
    Game,
    /// That of a pack.toml
    Pack,
    /// Every word that players see, as a table to copy and translate
    Words,
    /// The definitions of a script's functions, as a .d.rhai file
    Script,
    /// The script reference, in Markdown
    Reference,
}

impl Schema {
    pub fn run(self, output: Output) -> Done {
        match self.kind {
            Kind::Level => print(format!("{:#}", schema::of_level())),
            Kind::Game => print(format!("{:#}", schema::of_game())),
            Kind::Pack => print(format!("{:#}", schema::of_pack())),
            Kind::Words => output.show_text(&Words::template()),
            Kind::Script => output.show_text(&script::definitions()),
            Kind::Reference => output.show_text(&script::reference()),
        }?;
        Ok(Verdict::Passed)
    }
}
