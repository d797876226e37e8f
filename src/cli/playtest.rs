//! What `simulate` and `tune` share: the bots' options, the progress bar and failed games.

use clap::{Args, value_parser};
use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};

use super::options::LevelOptions;
use crate::analysis::bot::{Bot, USUAL_NODES};
use crate::analysis::simulation::{FailedGame, Simulation, USUAL_GAMES, USUAL_REACTION_MS};
use crate::level::Level;

/// The planner takes about a hundred times as long over a game.
const PLANNER_GAMES: u64 = 100;

#[derive(Args)]
pub(super) struct BotOptions {
    /// Who plays
    #[arg(long, value_name = "NAME", value_enum, default_value_t)]
    bot: Bot,
    /// How many games to play of each level [default: 1000; for the planner, 100]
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
    #[command(flatten)]
    pub level: LevelOptions,
}

impl BotOptions {
    pub fn simulation(&self, level: &Level) -> Simulation {
        let seed = self.level.seed_for(level);
        Simulation {
            bot: self.bot,
            games: self.games.unwrap_or(if self.bot == Bot::Planner { PLANNER_GAMES } else { USUAL_GAMES }),
            seed,
            same_deal: self.same_deal.then_some(seed),
            threads: self.threads.map(usize::from),
            nodes: self.nodes,
            reaction_ms: self.reaction,
            cap: self.cap,
            ..Simulation::default()
        }
    }
}

/// A command that meets the error of a failed game again.
pub(super) fn reproduction(level: &Level, simulation: &Simulation, game: &FailedGame) -> String {
    let Some(actions) = &game.actions else {
        let Simulation { bot, nodes, reaction_ms, .. } = simulation;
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
pub(super) fn progress_bar() -> ProgressBar {
    let style = ProgressStyle::with_template("{msg:24!} {wide_bar} {pos}/{len} games, {eta} left");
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
