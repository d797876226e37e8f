//! What the controls of the menus do.

use std::ops::RangeInclusive;

use crate::level::Word;
use crate::play::progress::Settings;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum MenuAction {
    /// Takes up the game in hand, or else the first level not yet won.
    Continue,
    Daily,
    /// Shows a pack of the library.
    Pack(usize),
    /// Starts a level of the pack on show.
    Level(usize),
    /// Makes a puzzle by one of the recipes of the pack on show.
    New(usize),
    /// Plays the example of this line of the legend.
    Example(usize),
    /// Plays the example on show again.
    Replay,
    Open,
    Settings,
    About,
    Help,
    Quit,
    /// Closes the card on top, or else leaves the pack.
    Back,
    /// Leaves the game for the menu that it came from.
    Leave,
    Edit,
    SaveTest,
    Restart,
    Undo,
    Next,
    Flip(Switch),
    Adjust(Slider),
}

/// A setting that is on or off.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Switch {
    ReducedMotion,
    FullScreen,
}

impl Switch {
    pub fn label(self) -> Word {
        match self {
            Self::ReducedMotion => Word::ReducedMotion,
            Self::FullScreen => Word::FullScreen,
        }
    }

    pub fn value(self, settings: &mut Settings) -> &mut bool {
        match self {
            Self::ReducedMotion => &mut settings.reduced_motion,
            Self::FullScreen => &mut settings.full_screen,
        }
    }
}

/// A setting that is a percentage.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Slider {
    Volume,
    Music,
    AnimationSpeed,
}

impl Slider {
    pub fn label(self) -> Word {
        match self {
            Self::Volume => Word::Volume,
            Self::Music => Word::Music,
            Self::AnimationSpeed => Word::AnimationSpeed,
        }
    }

    pub fn value(self, settings: &mut Settings) -> &mut u16 {
        match self {
            Self::Volume => &mut settings.volume,
            Self::Music => &mut settings.music_volume,
            Self::AnimationSpeed => &mut settings.animation_speed,
        }
    }

    /// How far along its track `value` lies, from 0 to 1.
    pub fn share(self, value: u16) -> f32 {
        let (least, most) = self.range().into_inner();
        f32::from(value - least) / f32::from(most - least)
    }

    /// Moves to the notch nearest to `share` of the track.
    pub fn set(self, settings: &mut Settings, share: f32) {
        let (least, most) = self.range().into_inner();
        let notch = (share.clamp(0.0, 1.0) * Self::NOTCHES).round();
        *self.value(settings) = least + (notch * f32::from(most - least) / Self::NOTCHES) as u16;
    }

    pub fn nudge(self, settings: &mut Settings, notches: f32) {
        let share = self.share(*self.value(settings));
        self.set(settings, share + notches / Self::NOTCHES);
    }

    const NOTCHES: f32 = 10.0;

    fn range(self) -> RangeInclusive<u16> {
        match self {
            Self::Volume | Self::Music => Settings::VOLUMES,
            Self::AnimationSpeed => Settings::ANIMATION_SPEEDS,
        }
    }
}
