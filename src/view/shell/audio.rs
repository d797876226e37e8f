//! What is to be heard, and how loudly.

use super::Shell;
use crate::level::theme::Asset;
use crate::view::Sound;

impl Shell {
    /// The theme's file for a sound, unless it is one of ours, and its gain.
    pub fn effect(&self, sound: Sound) -> (Option<&Asset>, f32) {
        let track = self.skin().theme.track(sound);
        (track.map(|track| &track.asset), gain(self.settings().volume) * track.map_or(1.0, |track| track.volume))
    }

    /// The music of the screen on show, and its gain, which is none while the player is away.
    pub fn music(&self) -> Option<(&Asset, f32)> {
        let track = self.skin().theme.music.as_ref()?;
        let volume = if self.focused == Some(false) { 0 } else { self.settings().music_volume };
        Some((&track.asset, gain(volume) * track.volume))
    }
}

/// Squared, so that the steps of a slider sound even.
fn gain(percent: u16) -> f32 {
    (f32::from(percent) / 100.0).powi(2)
}
