//! What `simulate`, `tune` and `generate` share: the bots' options, the progress bar and failed games.

use clap::{Args, value_parser};
use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};

use super::options::LevelOptions;
use crate::analysis::bot::{Bot, Tester, USUAL_NODES, USUAL_SKILL};
use crate::analysis::curve::Curve;
use crate::analysis::simulation::{FailedGame, Simulation, USUAL_GAMES, USUAL_REACTION_MS};
use crate::level::Level;
use crate::source::Diagnostic;

/// The planner takes about a hundred times as long over a game.
const PLANNER_GAMES: u64 = 100;

#[derive(Args)]
pub(super) struct BotOptions {
    /// Who plays [default: greedy; with --skill, casual]
    #[arg(long, value_name = "NAME", value_enum)]
    bot: Option<Bot>,
    /// The casual bot's skill, from 0 to 1. It is not calibrated on people [default: 0.5]
    #[arg(long, value_name = "S", value_parser = skill)]
    skill: Option<f64>,
    /// How many games to play of each level [default: 1000; in generate, 400; for the planner, 100]
    #[arg(long, value_name = "N", value_parser = value_parser!(u64).range(1..=1_000_000_000_000))]
    games: Option<u64>,
    /// How many threads play; the result is the same [default: one a core]
    #[arg(long, value_name = "N", value_parser = value_parser!(u16).range(1..=1024))]
    threads: Option<u16>,
    /// How many positions the planner tries for a move
    #[arg(long, value_name = "N", default_value_t = USUAL_NODES, value_parser = value_parser!(u32).range(1..))]
    nodes: u32,
    /// The milliseconds that pass before each action, in real-time and timed games
    #[arg(long, value_name = "MS", default_value_t = USUAL_REACTION_MS, value_parser = value_parser!(u32).range(1..))]
    reaction: u32,
    /// Stop a game after so many turns [default: 1000 beyond the level's limit; 500 if it is endless]
    #[arg(long, value_name = "TURNS", value_parser = value_parser!(u64).range(1..=10_000_000))]
    cap: Option<u64>,
    /// Play every game from the one seed, so that only the bot's choices differ
    #[arg(long)]
    same_deal: bool,
    /// Give each game a deal of its own, even if the level sets a seed
    #[arg(long, conflicts_with = "same_deal")]
    any_deal: bool,
    #[command(flatten)]
    pub level: LevelOptions,
}

fn skill(text: &str) -> Result<f64, &'static str> {
    text.trim().parse().ok().filter(|skill| (0.0..=1.0).contains(skill)).ok_or("it must be from 0 to 1, as in 0.5")
}

impl BotOptions {
    /// Refuses options that would have no effect.
    pub fn check(&self) -> Result<(), Diagnostic> {
        match self.bot.filter(|&bot| bot != Bot::Casual && self.skill.is_some()) {
            Some(bot) => {
                Err(Diagnostic::error(format!("the {bot} bot has no skill to set")).help("use `--bot casual`"))
            }
            None => Ok(()),
        }
    }

    pub fn simulation(&self, level: &Level) -> Simulation {
        self.simulation_of(level, USUAL_GAMES)
    }

    /// With so many games, unless the options say otherwise.
    pub fn simulation_of(&self, level: &Level, games: u64) -> Simulation {
        let seed = self.level.seed_for(level);
        let bot = self.bot.or(self.skill.map(|_| Bot::Casual)).unwrap_or_default();
        // The players of a level that sets a seed all get that deal.
        let has_one_deal = level.seed.is_some() && self.level.seed.is_none() && !self.any_deal;
        Simulation {
            tester: Tester { bot, skill: self.skill.unwrap_or(USUAL_SKILL), nodes: self.nodes },
            games: self.games.unwrap_or(if bot == Bot::Planner { PLANNER_GAMES } else { games }),
            seed,
            same_deal: (self.same_deal || has_one_deal).then_some(seed),
            threads: self.threads.map(usize::from),
            reaction_ms: self.reaction,
            cap: self.cap,
            ..Simulation::default()
        }
    }
}

#[derive(Args)]
pub(super) struct CurveOptions {
    /// The share of its games that the bot should win, as in 0.6 or 60%, or from the first level to the last, as in
    /// 0.9..0.4 [default: 0.6]
    #[arg(long, value_name = "SHARE")]
    win_rate: Option<Curve>,
    /// Make every Nth level easier than the curve has it
    #[arg(long, value_name = "N", value_parser = value_parser!(u16).range(2..))]
    breathers: Option<u16>,
}

impl CurveOptions {
    /// `None` if neither option is given.
    pub fn curve(&self) -> Option<Curve> {
        let curve = self.win_rate.or(self.breathers.map(|_| Curve::USUAL))?;
        Some(Curve { breathers: self.breathers.map(usize::from), ..curve })
    }
}

/// A command that meets the error of a failed game again.
pub(super) fn reproduction(level: &Level, simulation: &Simulation, game: &FailedGame) -> String {
    let Some(actions) = &game.actions else {
        let Simulation { tester: Tester { bot, skill, nodes }, reaction_ms, .. } = simulation;
        let bot = if *bot == Bot::Casual { format!("{bot} --skill {skill}") } else { bot.to_string() };
        let games = simulation.same_deal.map_or("1".to_owned(), |_| format!("{} --same-deal", game.number + 1));
        let (game, cap) = (game_arguments(level, game.seed), simulation.turn_cap(&level.puzzle));
        return format!(
            "tilewright simulate {game} --games {games} --bot {bot} --nodes {nodes} --reaction {reaction_ms} --cap {cap}"
        );
    };
    let actions: Vec<String> = actions.iter().map(ToString::to_string).collect();
    run_command(level, game.seed, &actions.join("; "))
}

/// The command that plays these actions.
pub(super) fn run_command(level: &Level, seed: u64, actions: &str) -> String {
    format!("tilewright run {} --actions {}", game_arguments(level, seed), quoted(actions))
}

/// The arguments that name the level, its seed and its params.
pub(super) fn game_arguments(level: &Level, seed: u64) -> String {
    let file = match level.location.on_disk() {
        Some(path) => path.display().to_string(),
        None => level.location.to_string().trim_start_matches("levels/").trim_end_matches(".toml").to_owned(),
    };
    let settings = level.overrides.params.iter().map(|(name, value)| quoted(&format!("{name}={value}")));
    let settings: String = settings.map(|setting| format!(" --set {setting}")).collect();
    format!("{} --seed {seed}{settings}", quoted(&file))
}

/// One word for a shell.
fn quoted(text: &str) -> String {
    let is_plain = !text.is_empty() && text.chars().all(|c| c.is_alphanumeric() || "-_./=:".contains(c));
    match is_plain {
        true => text.to_owned(),
        false if cfg!(windows) => format!("\"{text}\""),
        false => format!("'{}'", text.replace('\'', r"'\''")),
    }
}

/// It shows only on a terminal, and clears itself when it is dropped.
pub(super) fn progress_bar(unit: &str) -> ProgressBar {
    let style = ProgressStyle::with_template(&format!("{{msg:24!}} {{wide_bar}} {{pos}}/{{len}} {unit}, {{eta}} left"));
    ProgressBar::new(0)
        .with_style(style.unwrap_or_else(|_| ProgressStyle::default_bar()))
        .with_finish(ProgressFinish::AndClear)
}

/// Starts the bar afresh.
pub(super) fn announce(bar: &ProgressBar, what: &str, games: u64) {
    bar.reset();
    bar.set_length(games);
    bar.set_message(what.to_owned());
}
