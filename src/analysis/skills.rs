//! How a level's win rate depends on the player's skill.

use serde::Serialize;

use super::bot::{Bot, Tester};
use super::simulation::{Failure, Simulation, Watch};
use crate::level::Level;

pub(crate) const SKILLS: [f64; 5] = [0.0, 0.25, 0.5, 0.75, 1.0];
/// What must be said wherever the casual bot's figures are shown.
pub(crate) const CAVEAT: &str =
    "The casual bot is not calibrated on people: it ranks levels, and predicts no one's wins.";

/// The casual bot's wins at each of [`SKILLS`]. The fields are those of the JSON.
#[derive(Clone, Debug, Serialize)]
pub(crate) struct SkillRange {
    /// At each skill.
    pub games: u64,
    pub win_rates: Vec<AtSkill>,
    pub decided_by: Decider,
}

#[derive(Clone, Copy, Debug, Serialize)]
pub(crate) struct AtSkill {
    pub skill: f64,
    pub win_rate: f64,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Decider {
    Skill,
    Both,
    Luck,
    /// Nearly all games end the same way.
    Neither,
}

impl Decider {
    fn between(unskilled: f64, skilled: f64) -> Self {
        match skilled - unskilled {
            0.5.. => Self::Skill,
            0.25.. => Self::Both,
            _ if unskilled.min(skilled) > 0.85 || unskilled.max(skilled) < 0.1 => Self::Neither,
            _ => Self::Luck,
        }
    }

    /// What follows "decided by".
    pub fn name(self) -> &'static str {
        match self {
            Self::Skill => "skill",
            Self::Both => "skill and luck",
            Self::Luck => "luck",
            Self::Neither => "neither skill nor luck",
        }
    }
}

impl SkillRange {
    /// The games are those of `simulation`, once for each skill. `None` if that was cancelled.
    pub fn measure(level: &Level, simulation: Simulation, watch: Watch<'_>) -> Result<Option<Self>, Failure> {
        let mut win_rates = Vec::new();
        for skill in SKILLS {
            let tester = Tester { skill, ..Bot::Casual.into() };
            let totals = Simulation { tester, overtime: false, heat: false, ..simulation }.run(level, watch)?.totals;
            if totals.games() < simulation.games {
                return Ok(None);
            }
            win_rates.push(AtSkill { skill, win_rate: totals.win_rate() });
        }
        let decided_by = Decider::between(win_rates[0].win_rate, win_rates[SKILLS.len() - 1].win_rate);
        Ok(Some(Self { games: simulation.games, win_rates, decided_by }))
    }

    /// The win rates with no skill and with all.
    pub fn ends(&self) -> [f64; 2] {
        [0, SKILLS.len() - 1].map(|end| self.win_rates[end].win_rate)
    }

    pub fn in_words(&self) -> String {
        let [low, high] = self.ends().map(|rate| 100.0 * rate);
        format!("casual {low:.0}% to {high:.0}%, decided by {}", self.decided_by.name())
    }
}
