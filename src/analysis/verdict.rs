//! How hard a level is, found quickly: the solver's par for a set puzzle, and otherwise how often a bot wins.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::time::Duration;

use super::report::Report;
use super::simulation::{Simulation, USUAL_GAMES, Watch};
use super::skills::SkillRange;
use super::solve::{Answer, Budget, Timed, solve};
use crate::host;
use crate::level::Level;
use crate::logic::Grade;
use crate::play::Session;
use crate::source::Diagnostic;

/// Each figure is shown until a better one comes.
const ROUNDS: [u64; 4] = [20, 100, 400, USUAL_GAMES];
/// No further round follows one that took this long.
const SLOW_ROUND: Duration = Duration::from_secs(3);
/// The range over skills is measured after the round of so many games, with a quarter as many at each skill.
const SKILLS_AFTER: u64 = 400;
const SOLVING_TIME: Duration = Duration::from_secs(5);
const SOLVING_MEMORY: u64 = 256 << 20;

pub(crate) enum Verdict {
    WinRate {
        rate: f64,
        interval: [f64; 2],
        games: u64,
        difficulty: &'static str,
        /// It comes after the first few rounds.
        skills: Option<SkillRange>,
    },
    Par {
        moves: u32,
        is_optimal: bool,
        is_one_deal: bool,
    },
    /// Of a logic puzzle with one solution, or that needs no guess.
    Grade {
        grade: Grade,
        is_one_deal: bool,
    },
    NotUnique,
    NeedsGuess,
    Unsolvable,
    NoSolutionFound,
    NoGoal,
    Failed(Diagnostic),
}

/// Tells of ever better verdicts until it is cancelled or done. The thread needs a large stack.
pub(crate) fn judge(level: &Arc<Level>, cancel: &AtomicBool, tell: impl Fn(Verdict)) {
    if !level.puzzle.can_be_won() {
        return tell(Verdict::NoGoal);
    }
    let judged = match par(level, cancel) {
        Ok(None) => win_rates(level, cancel, &tell),
        solved => solved.map(|verdict| verdict.into_iter().for_each(&tell)),
    };
    judged.unwrap_or_else(|error| tell(Verdict::Failed(error)));
}

/// `None` for a game of chance or of speed.
fn par(level: &Arc<Level>, cancel: &AtomicBool) -> Result<Option<Verdict>, Diagnostic> {
    let (rules, is_seeded) = (&level.puzzle.rules, level.seed.is_some());
    let is_one_deal = !is_seeded && !level.puzzle.dealt.is_empty();
    let is_solved_anyway = rules.inputs.sliding.is_some() || rules.constraints.is_some();
    if rules.refill.is_possible() || rules.real_time.is_some() || is_one_deal && !is_solved_anyway {
        return Ok(None);
    }
    let (start, other) = (Session::new(level.clone(), level.seed.unwrap_or(0))?, Session::new(level.clone(), 1)?);
    let is_alike = |at| start.state().board.at(at) == other.state().board.at(at);
    let is_one_deal = !is_seeded && !level.puzzle.grid().positions().all(is_alike);
    let budget = Budget { memory: SOLVING_MEMORY, ..Budget::default() };
    let timed = Timed { time: SOLVING_TIME, threads: 1, cancel };
    let (solved, _) = solve(level, start.state(), budget, timed).map_err(|fault| fault.error)?;
    let is_one_deal = is_one_deal || !is_seeded && solved.met_chance;
    Ok((is_seeded || !solved.met_chance || rules.constraints.is_some()).then_some(match solved.answer {
        Answer::Solved { .. } if let Some(grade) = solved.reasoned.grade => Verdict::Grade { grade, is_one_deal },
        Answer::Solved { .. } if solved.reasoned.unique == Some(false) && level.puzzle.model().is_some() => {
            Verdict::NotUnique
        }
        Answer::Solved { .. } if solved.reasoned.unique == Some(false) => Verdict::NeedsGuess,
        Answer::Solved { solution, doubt } => {
            Verdict::Par { moves: solution.moves, is_optimal: doubt.is_none(), is_one_deal }
        }
        Answer::Unsolvable => Verdict::Unsolvable,
        Answer::GaveUp(_) => Verdict::NoSolutionFound,
    }))
}

fn win_rates(level: &Level, cancel: &AtomicBool, tell: &impl Fn(Verdict)) -> Result<(), Diagnostic> {
    // One core is left for the window.
    let threads = (host::current().cores() - 1).max(1);
    let (watch, mut skills) = (Watch { cancel, played: &|_| {} }, None);
    for games in ROUNDS {
        let simulation = Simulation { games, threads: Some(threads), overtime: false, ..Simulation::as_played(level) };
        let results = simulation.run(level, watch).map_err(|failure| failure.error)?;
        if cancel.load(Relaxed) {
            break;
        }
        let was_slow = results.elapsed > SLOW_ROUND;
        let Report { win_rate: rate, interval, difficulty, .. } = Report::new(level, &simulation, results);
        let difficulty = difficulty.unwrap_or_default();
        tell(Verdict::WinRate { rate, interval, games, difficulty, skills: skills.clone() });
        if skills.is_none() && (was_slow || games == SKILLS_AFTER) {
            let fewer = Simulation { games: (games / 4).max(ROUNDS[0]), ..simulation };
            skills = SkillRange::measure(level, fewer, watch).map_err(|failure| failure.error)?;
            if skills.is_some() {
                tell(Verdict::WinRate { rate, interval, games, difficulty, skills: skills.clone() });
            }
        }
        if was_slow {
            break;
        }
    }
    Ok(())
}
