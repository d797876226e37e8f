//! Plays a tune into samples. Each instrument is a few sine waves that die away at their own rates.

use std::f32::consts::TAU;

use rand::Rng as _;
use rand_pcg::Pcg32;
use rustc_hash::FxHashMap;

use crate::level::music::{Instrument, Tune};

/// The instruments are soft, and have nothing that a higher rate would keep.
pub(crate) const SAMPLE_RATE: f32 = 24_000.0;
/// Every tune is brought to this mean level, which leaves room for the effects, or else to the peak.
const LEVEL: f32 = 0.1;
const PEAK: f32 = 0.7;
/// The walls of the room: after how many seconds each sends the sound back, and how loudly.
const ECHOES: [(f32, f32); 4] = [(0.071, 0.16), (0.149, 0.12), (0.263, 0.09), (0.401, 0.06)];

struct Timbre {
    /// Each as its multiple of the pitch, its gain, and how fast it decays in a second.
    partials: &'static [(f32, f32, f32)],
    /// In seconds, at the start of a note and after its end.
    attack: f32,
    release: f32,
}

fn timbre(instrument: Instrument) -> Timbre {
    let (partials, attack, release): (&[_], _, _) = match instrument {
        Instrument::Bell => (&[(1.0, 0.8, 2.2), (2.0, 0.25, 4.0), (3.01, 0.12, 7.0), (4.2, 0.05, 12.0)], 0.003, 1.2),
        Instrument::Marimba => (&[(1.0, 1.1, 5.0), (3.93, 0.3, 18.0), (9.2, 0.05, 40.0)], 0.003, 0.4),
        Instrument::Pluck => {
            (&[(1.0, 0.7, 3.5), (2.0, 0.4, 5.5), (3.0, 0.22, 8.0), (4.0, 0.1, 11.0), (5.0, 0.06, 15.0)], 0.004, 0.3)
        }
        Instrument::Piano => (&[(1.0, 0.7, 1.6), (2.003, 0.28, 2.4), (3.008, 0.1, 3.6), (4.02, 0.05, 5.5)], 0.006, 0.3),
        Instrument::Flute => (&[(1.0, 0.55, 0.25), (2.0, 0.12, 0.4), (3.0, 0.05, 0.8)], 0.05, 0.14),
        // Two pitches that are a little apart beat slowly against each other.
        Instrument::Pad => {
            (&[(0.998, 0.15, 0.1), (1.002, 0.08, 0.1), (2.003, 0.05, 0.15), (3.0, 0.015, 0.2)], 0.3, 0.6)
        }
        // A phone's speaker has only the upper partials.
        Instrument::Bass => (&[(1.0, 0.7, 1.4), (2.0, 0.32, 2.4), (3.0, 0.12, 4.0)], 0.01, 0.12),
        Instrument::Brush => (&[], 0.003, 0.1),
    };
    Timbre { partials, attack, release }
}

/// Mono samples at [`SAMPLE_RATE`].
pub(crate) fn render(tune: &Tune) -> Vec<f32> {
    let at_step = |step: usize| samples(step as f32 * tune.step_seconds);
    let (mut dry, mut played) = (vec![0.0; at_step(tune.steps)], FxHashMap::default());
    for note in &tune.notes {
        let wave = played.entry((note.instrument, note.pitch, note.steps));
        let wave = wave.or_insert_with(|| wave_of(note.instrument, note.pitch, at_step(note.steps)));
        mix(&mut dry, wave, at_step(note.start), note.volume);
    }
    let mut clip = dry.clone();
    ECHOES.into_iter().for_each(|(delay, gain)| mix(&mut clip, &dry, samples(delay), gain));
    while tune.loops && clip.len() > at_step(tune.steps) {
        let ringing = clip.split_off(at_step(tune.steps));
        mix(&mut clip, &ringing, 0, 1.0);
    }
    let level = (clip.iter().map(|sample| sample * sample).sum::<f32>() / clip.len() as f32).sqrt();
    let peak = clip.iter().fold(f32::EPSILON, |peak, sample| sample.abs().max(peak));
    let gain = (LEVEL / level).min(PEAK / peak);
    clip.into_iter().map(|sample| sample * gain).collect()
}

fn samples(seconds: f32) -> usize {
    (seconds * SAMPLE_RATE) as usize
}

fn mix(clip: &mut Vec<f32>, wave: &[f32], start: usize, gain: f32) {
    clip.resize(clip.len().max(start + wave.len()), 0.0);
    clip[start..].iter_mut().zip(wave).for_each(|(sample, added)| *sample += added * gain);
}

/// One note that is held for so many samples.
fn wave_of(instrument: Instrument, pitch: i32, held: usize) -> Vec<f32> {
    let Timbre { partials, attack, release } = timbre(instrument);
    let turn = TAU * 440.0 * ((pitch - 69) as f32 / 12.0).exp2() / SAMPLE_RATE;
    let mut wave = vec![0.0; held + samples(release)];
    for &(multiple, gain, decay) in partials.iter().filter(|(multiple, ..)| multiple * turn < 0.45 * TAU) {
        // A point that spirals inwards costs four products a sample, where a sine and a power cost far more.
        let (shrink, (sin, cos)) = (f64::from(-decay / SAMPLE_RATE).exp(), f64::from(multiple * turn).sin_cos());
        let (mut x, mut y) = (f64::from(gain), 0.0);
        for sample in &mut wave {
            *sample += y as f32;
            (x, y) = (shrink * (x * cos - y * sin), shrink * (x * sin + y * cos));
        }
    }
    if instrument == Instrument::Brush {
        let (mut noise, mut muffled, mut gain) = (Pcg32::new(pitch as u64, 1), 0.0, 0.4 / turn.min(1.0).sqrt());
        for sample in wave.iter_mut().take(samples(0.4)) {
            muffled += turn.min(1.0) * (noise.next_u32() as f32 / u32::MAX as f32 * 2.0 - 1.0 - muffled);
            (*sample, gain) = (muffled * gain, gain * (1.0 - 30.0 / SAMPLE_RATE));
        }
    }
    let (length, attack, release) = (wave.len(), attack * SAMPLE_RATE, release * SAMPLE_RATE);
    for (index, sample) in wave.iter_mut().enumerate() {
        *sample *= (index as f32 / attack).min(1.0) * ((length - index) as f32 / release).min(1.0).powi(2);
    }
    wave
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::level::music::Note;

    fn one_note(instrument: Instrument, loops: bool) -> Vec<f32> {
        let notes = vec![Note { instrument, pitch: 69, start: 0, steps: 2, volume: 1.0 }];
        render(&Tune { step_seconds: 0.5, steps: 2, loops, notes })
    }

    #[test]
    fn every_instrument_is_audible_unclipped_and_free_of_clicks() {
        for (name, instrument) in Instrument::NAMED {
            let clip = one_note(instrument, false);
            let peak = clip.iter().fold(0.0, |peak, sample| sample.abs().max(peak));
            assert!((0.1..0.71).contains(&peak), "{name} peaks at {peak}");
            assert!(clip[0].abs().max(clip[clip.len() - 1].abs()) < 0.001, "{name} clicks");
        }
    }

    #[test]
    fn a4_is_440_hertz_and_a_loop_is_as_long_as_its_steps() {
        let clip = one_note(Instrument::Flute, true);
        let rises = clip.windows(2).filter(|pair| pair[0] < 0.0 && pair[1] >= 0.0).count();
        assert!(clip.len() == SAMPLE_RATE as usize && rises.abs_diff(440) < 5, "{rises} in {}", clip.len());
    }
}
