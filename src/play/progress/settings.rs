//! The player's preferences.

use std::ops::RangeInclusive;

use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct Settings {
    /// No particles, shaking or sliding panels.
    pub reduced_motion: bool,
    /// In per cent of the usual speed.
    pub animation_speed: u16,
    /// In per cent.
    pub volume: u16,
    /// Of a game's music, in per cent.
    pub music_volume: u16,
    pub full_screen: bool,
}

impl Settings {
    pub const ANIMATION_SPEEDS: RangeInclusive<u16> = 50..=300;
    pub const VOLUMES: RangeInclusive<u16> = 0..=100;

    /// The file can be edited by hand, so its numbers are not taken on trust.
    pub(super) fn within_bounds(self) -> Self {
        let clamp = |value: u16, to: RangeInclusive<u16>| value.clamp(*to.start(), *to.end());
        Self {
            animation_speed: clamp(self.animation_speed, Self::ANIMATION_SPEEDS),
            volume: clamp(self.volume, Self::VOLUMES),
            music_volume: clamp(self.music_volume, Self::VOLUMES),
            ..self
        }
    }
}

impl Default for Settings {
    fn default() -> Self {
        Self { reduced_motion: false, animation_speed: 100, volume: 70, music_volume: 70, full_screen: false }
    }
}
