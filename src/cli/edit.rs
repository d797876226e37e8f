//! `tilewright edit`

use std::path::PathBuf;

use clap::Args;

use super::Done;
use super::options::LevelOptions;
#[cfg(feature = "window")]
use crate::level::{Level, catalogue, draft::Draft};

/// Open a level in the editor
#[derive(Args)]
#[command(after_help = "`--seed` and `--set` appear in the editor as a change that is not yet saved.")]
pub(super) struct Edit {
    /// A level's file, or a bundled level's name, of which a copy is saved
    level: PathBuf,
    #[command(flatten)]
    options: LevelOptions,
}

impl Edit {
    #[cfg(feature = "window")]
    pub fn run(self) -> Done {
        use crate::{app::App, play::progress::Store, view::shell::Shell};

        let draft = self.draft()?;
        App::open("Tilewright")?.edit(Shell::new(Store::open()), draft)?;
        Ok(super::Verdict::Passed)
    }

    /// The level with the options written into it, as one step of undo.
    #[cfg(feature = "window")]
    fn draft(&self) -> Result<Draft, crate::source::Diagnostics> {
        let mut draft = Draft::open(&catalogue::locate(&self.level)?)?;
        let overrides = self.options.overrides();
        // Only the script knows each param's type. With none to set, even a broken level opens.
        if !overrides.params.is_empty() {
            let level = Level::load(draft.location(), &overrides, draft.files())?;
            for param in level.params.iter().filter(|param| overrides.params.contains_key(&param.name)) {
                draft.set(&["params", &param.name], Some(param.value.clone()))?;
            }
        }
        if let Some(seed) = self.options.seed {
            draft.set(&["seed"], Some(seed.cast_signed().into()))?;
        }
        draft.end_step();
        Ok(draft)
    }

    #[cfg(not(feature = "window"))]
    pub fn run(self) -> Done {
        let error = format!("this build has no window in which to edit {}", self.level.display());
        let help = "build it with the `window` feature, which is on by default";
        Err(crate::source::Diagnostic::error(error).help(help).into())
    }
}

#[cfg(all(test, feature = "window"))]
mod tests {
    use std::sync::atomic::AtomicBool;
    use std::sync::{Arc, Mutex};

    use clap::Parser;

    use crate::analysis::simulation::Watch;
    use crate::analysis::verdict::{Verdict, judge};
    use crate::cli::playtest::BotOptions;
    use crate::cli::{Cli, Verb};
    use crate::host::with_large_stack;
    use crate::level::Level;

    #[derive(Parser)]
    struct Simulate {
        #[command(flatten)]
        options: BotOptions,
    }

    #[test]
    fn a_level_with_a_seed_has_the_win_rate_that_simulate_gives_it() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("seeded.toml");
        std::fs::write(&path, "rules = 'match3'\nsize = [5, 5]\nseed = 3\nmoves = 3\ngoals.collect.red = 5").unwrap();
        let (level, cancel) = (Arc::new(Level::open(&path).unwrap()), AtomicBool::new(false));
        let simulated = |line: &str| {
            let simulation = Simulate::parse_from(line.split(' ')).options.simulation(&level);
            let run = || simulation.run(&level, Watch { cancel: &cancel, played: &|_| {} });
            with_large_stack(run).unwrap().totals.win_rate()
        };
        let last = Mutex::new(None);
        with_large_stack(|| judge(&level, &cancel, |verdict| *last.lock().unwrap() = Some(verdict)));
        let Some(Verdict::WinRate { rate, skills: Some(_), .. }) = last.into_inner().unwrap() else {
            panic!("no range")
        };
        assert_eq!(rate, simulated("simulate"));
        assert!((rate - simulated("simulate --any-deal")).abs() > 0.1, "this deal is too like any other");
    }

    #[test]
    fn options_are_one_unsaved_change() {
        let arguments = "tilewright edit match3 --seed 7 --set colours=3 --set refill=0.5".split(' ');
        let Some(Verb::Edit(edit)) = Cli::parse_from(arguments).command else { panic!("this is `edit`") };
        let mut draft = edit.draft().unwrap();
        assert_eq!(draft.get(&["seed"]), Some(&7.into()));
        assert_eq!(draft.get(&["params", "colours"]), Some(&3.into()));
        assert_eq!(draft.get(&["params", "refill"]), Some(&0.5.into()));
        assert!(draft.is_unsaved());
        draft.undo();
        assert!(!draft.is_unsaved());
    }
}
