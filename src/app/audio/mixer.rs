//! Adding the sounds and the music that are playing into one stream.

use std::sync::Arc;

use crate::view::Clip;

/// Frames a second.
pub(super) const RATE: u32 = 44_100;
const MOST_VOICES: usize = 16;

pub(super) enum Change {
    Effect(Arc<Clip>, f32),
    /// It loops. `None` is silence.
    Music(Option<Arc<Clip>>),
    /// With none, the music waits where it is.
    MusicGain(f32),
}

struct Voice {
    clip: Arc<Clip>,
    /// In the clip's frames.
    position: f64,
}

#[derive(Default)]
pub(super) struct Mixer {
    effects: Vec<(Voice, f32)>,
    music: Option<Voice>,
    music_gain: f32,
}

impl Mixer {
    pub fn apply(&mut self, change: Change) {
        match change {
            Change::Effect(clip, gain) => {
                // Ten bombs in one wave are one bang, not a bang ten times as loud.
                let twin = |(other, _): &(Voice, f32)| other.position == 0.0 && Arc::ptr_eq(&other.clip, &clip);
                if self.effects.len() < MOST_VOICES && !self.effects.iter().any(twin) {
                    self.effects.push((Voice { clip, position: 0.0 }, gain));
                }
            }
            Change::Music(clip) => self.music = clip.map(|clip| Voice { clip, position: 0.0 }),
            Change::MusicGain(gain) => self.music_gain = gain,
        }
    }

    pub fn fill(&mut self, output: &mut [[f32; 2]]) {
        output.fill([0.0; 2]);
        self.effects.retain_mut(|(voice, gain)| voice.add_to(output, *gain, false));
        if let Some(music) = self.music.as_mut().filter(|_| self.music_gain > 0.0) {
            music.add_to(output, self.music_gain, true);
        }
        // Many voices at once are squeezed gently instead of being clipped.
        for mixed in output.as_flattened_mut() {
            *mixed = mixed.tanh();
        }
    }
}

impl Voice {
    /// Tells whether there is more to play.
    fn add_to(&mut self, output: &mut [[f32; 2]], gain: f32, loops: bool) -> bool {
        let (frames, step) = (&self.clip.frames, f64::from(self.clip.rate) / f64::from(RATE));
        for mixed in output {
            if loops {
                self.position %= frames.len() as f64;
            }
            let (index, share) = (self.position as usize, self.position.fract() as f32);
            let Some(this) = frames.get(index) else { return false };
            let next = frames.get(index + 1).unwrap_or(if loops { &frames[0] } else { &[0; 2] });
            for ((mixed, &this), &next) in mixed.iter_mut().zip(this).zip(next) {
                *mixed += (f32::from(this) * (1.0 - share) + f32::from(next) * share) * gain / 32768.0;
            }
            self.position += step;
        }
        true
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn clip(rate: u32, samples: &[i16]) -> Arc<Clip> {
        Arc::new(Clip { rate, frames: samples.iter().map(|&sample| [sample, 0]).collect() })
    }

    fn left<const N: usize>(mixer: &mut Mixer) -> [f32; N] {
        let mut output = [[9.0; 2]; N];
        mixer.fill(&mut output);
        output.map(|[left, _]| left)
    }

    #[test]
    fn a_clip_started_twice_at_once_plays_once_and_then_ends() {
        let (clip, mut mixer) = (clip(RATE, &[16384; 3]), Mixer::default());
        for _ in 0..2 {
            mixer.apply(Change::Effect(clip.clone(), 0.5));
        }
        let heard = 0.25_f32.tanh();
        for expected in [[heard, heard], [heard, 0.0], [0.0, 0.0]] {
            assert_eq!(left(&mut mixer), expected);
        }
    }

    #[test]
    fn music_loops_at_its_own_rate_and_waits_while_it_is_silent() {
        let mut mixer = Mixer::default();
        mixer.apply(Change::Music(Some(clip(RATE / 2, &[0, 16384]))));
        assert_eq!(left(&mut mixer), [0.0; 3]);
        mixer.apply(Change::MusicGain(1.0));
        assert_eq!(left(&mut mixer), [0.0, 0.25, 0.5, 0.25, 0.0, 0.25].map(f32::tanh));
    }
}
