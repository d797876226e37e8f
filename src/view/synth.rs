//! The sound effects, each a few notes worked out from sine waves and noise.

use std::f32::consts::TAU;

use rand::Rng as _;
use rand_pcg::Pcg32;

use crate::view::Sound;

pub(crate) const SAMPLE_RATE: f32 = 44_100.0;
/// Long enough to avoid a click, short enough to sound struck.
const ATTACK_SECONDS: f32 = 0.004;

#[derive(Clone, Copy)]
enum Timbre {
    /// A pure tone.
    Drop,
    /// Bright partials that die before the fundamental.
    Bell,
    /// A marimba's strong fourth partial.
    Wood,
    /// Noise with everything above the pitch muffled.
    Air,
}

#[derive(Clone, Copy)]
struct Note {
    timbre: Timbre,
    /// In semitones above the C above middle C.
    pitch: f32,
    /// How many semitones the pitch moves by the end.
    glide: f32,
    start: f32,
    seconds: f32,
    gain: f32,
}

impl Timbre {
    fn note(self, pitch: f32, seconds: f32, gain: f32) -> Note {
        Note { timbre: self, pitch, glide: 0.0, start: 0.0, seconds, gain }
    }

    /// The same note at each of `pitches`, `gap` seconds apart.
    fn run(self, pitches: &[f32], gap: f32, seconds: f32, gain: f32) -> Vec<Note> {
        let notes = pitches.iter().map(|&pitch| self.note(pitch, seconds, gain));
        notes.enumerate().map(|(index, note)| note.after(index as f32 * gap)).collect()
    }
}

impl Note {
    fn gliding(self, glide: f32) -> Self {
        Self { glide, ..self }
    }

    fn after(self, start: f32) -> Self {
        Self { start, ..self }
    }

    fn add_to(self, clip: &mut Vec<f32>) {
        let first = (self.start * SAMPLE_RATE) as usize;
        let length = (self.seconds * SAMPLE_RATE) as usize;
        clip.resize(clip.len().max(first + length), 0.0);
        let mut noise = Pcg32::new(first as u64, 1);
        let (mut phase, mut muffled) = (0.0_f32, 0.0);
        for (index, sample) in clip[first..first + length].iter_mut().enumerate() {
            let t = index as f32 / length as f32;
            let step = TAU * 523.25 * ((self.pitch + self.glide * t) / 12.0).exp2() / SAMPLE_RATE;
            phase += step;
            let partial = |ratio: f32, decay: f32| (phase * ratio).sin() * (-decay * t).exp();
            let wave = match self.timbre {
                Timbre::Drop => phase.sin(),
                Timbre::Bell => phase.sin() + 0.4 * partial(2.0, 4.0) + 0.2 * partial(3.01, 9.0),
                Timbre::Wood => phase.sin() + 0.45 * partial(3.93, 14.0),
                Timbre::Air => {
                    let white = noise.next_u32() as f32 / u32::MAX as f32 * 2.0 - 1.0;
                    muffled += step.min(1.0) * (white - muffled);
                    2.0 * muffled
                }
            };
            let attack = (index as f32 / (ATTACK_SECONDS * SAMPLE_RATE)).min(1.0);
            *sample += wave * self.gain * attack * (1.0 - t) * (-3.0 * t).exp();
        }
    }
}

/// A step of the major pentatonic scale, on which any notes sound well together.
fn pentatonic(step: u8) -> f32 {
    f32::from(step / 5 * 12 + [0, 2, 4, 7, 9][usize::from(step % 5)])
}

fn notes(sound: Sound) -> Vec<Note> {
    use Timbre::{Air, Bell, Drop, Wood};
    match sound {
        Sound::Click => vec![Wood.note(7.0, 0.07, 0.25)],
        Sound::Select => vec![Drop.note(4.0, 0.08, 0.28).gliding(5.0)],
        Sound::Swap => {
            vec![Air.note(12.0, 0.14, 0.2).gliding(18.0), Drop.note(-5.0, 0.12, 0.2).gliding(7.0)]
        }
        Sound::Refuse => Wood.run(&[-14.0, -17.0], 0.09, 0.14, 0.35),
        Sound::Clear(wave) => {
            let step = wave.min(9);
            let mut notes = Bell.run(&[pentatonic(step), pentatonic(step + 2)], 0.05, 0.42, 0.22);
            notes.push(Drop.note(pentatonic(step) - 12.0, 0.07, 0.25).gliding(12.0));
            notes
        }
        Sound::Blast => vec![Air.note(20.0, 0.55, 0.45).gliding(-48.0), Drop.note(-24.0, 0.4, 0.5).gliding(-20.0)],
        Sound::Land => vec![Wood.note(-20.0, 0.07, 0.2).gliding(-4.0)],
        Sound::Merge => {
            vec![Drop.note(-8.0, 0.1, 0.3).gliding(12.0), Bell.note(7.0, 0.3, 0.2).after(0.06)]
        }
        Sound::Move => vec![Wood.note(-12.0, 0.06, 0.22), Air.note(10.0, 0.05, 0.08)],
        Sound::Collect => Bell.run(&[14.0, 19.0], 0.07, 0.3, 0.2),
        Sound::Shuffle => Air.run(&[20.0, 26.0, 22.0, 28.0, 24.0, 31.0], 0.06, 0.08, 0.22),
        Sound::Undo => vec![Drop.note(4.0, 0.15, 0.25).gliding(-10.0)],
        Sound::Hint => Bell.run(&[16.0, 21.0, 24.0], 0.08, 0.35, 0.1),
        Sound::Tick => vec![Wood.note(16.0, 0.04, 0.22)],
        Sound::Star(index) => {
            let root = [7.0, 12.0, 16.0][usize::from(index.min(2))];
            Bell.run(&[root, root + 7.0, root + 12.0], 0.035, 0.7, 0.16)
        }
        Sound::Win => {
            let mut notes = Wood.run(&[-5.0, 0.0, 4.0, 7.0], 0.1, 0.3, 0.26);
            notes.extend([-12.0, 4.0, 7.0, 12.0].map(|pitch| Bell.note(pitch, 1.3, 0.13).after(0.42)));
            notes
        }
        Sound::Own(_) => Vec::new(),
        Sound::Lose => Wood.run(&[-5.0, -9.0, -12.0, -17.0], 0.18, 0.55, 0.28),
    }
}

/// Mono samples at 44.1 kHz.
pub(crate) fn render(sound: Sound) -> Vec<f32> {
    let mut clip = Vec::new();
    for note in notes(sound) {
        note.add_to(&mut clip);
    }
    clip
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_effect_is_audible_unclipped_and_free_of_clicks() {
        use Sound::*;
        let plain = [Click, Select, Swap, Refuse, Blast, Land, Merge, Move, Collect, Shuffle];
        let others = [Undo, Hint, Tick, Win, Lose, Clear(0), Clear(255), Star(0), Star(255)];
        for sound in plain.into_iter().chain(others) {
            let clip = render(sound);
            let peak = clip.iter().fold(0.0, |peak, sample| sample.abs().max(peak));
            assert!((0.05..1.0).contains(&peak), "{sound:?} peaks at {peak}");
            assert!(clip[0].abs().max(clip[clip.len() - 1].abs()) < 0.001, "{sound:?} clicks");
        }
    }
}
