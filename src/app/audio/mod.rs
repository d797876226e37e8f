//! Plays sound effects. With no sound device it does nothing, and says nothing.

mod synth;

use std::sync::Arc;
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::thread;
use std::time::Duration;

use maudio::MaResult;
use maudio::audio::sample_rate::SampleRate;
use maudio::backend::Backend;
use maudio::context::ContextBuilder;
use maudio::device::device_builder::{DeviceBuilder, DeviceBuilderOps};
use rustc_hash::FxHashMap;

use crate::view::Sound;

/// After this long in silence the device is stopped, so that it costs nothing.
const IDLE: Duration = Duration::from_secs(5);
const MOST_VOICES: usize = 16;

pub(super) struct Audio {
    requests: Sender<(Sound, f32)>,
}

impl Audio {
    /// Returns at once: finding a device can be slow, so it is done on the side.
    pub fn start() -> Self {
        let (requests, received) = mpsc::channel();
        // Without the thread, as without a device, requests go nowhere.
        let _ = thread::Builder::new().name("audio".into()).spawn(move || serve(&received));
        Self { requests }
    }

    /// `volume` runs from 0 to 1, in steps that sound even.
    pub fn play(&self, sound: Sound, volume: f32) {
        if volume > 0.0 {
            let _ = self.requests.send((sound, volume * volume));
        }
    }
}

fn serve(requests: &Receiver<(Sound, f32)>) -> MaResult<()> {
    let (voices, new_voices) = mpsc::channel();
    let mut mixer = Mixer::default();
    let context = ContextBuilder::new().preferred_backends(backends()).build()?;
    let mut device = DeviceBuilder::playback()
        .f32()
        .context(&context)
        .playback_channels(1)
        .sample_rate(SampleRate::Sr44100)
        .with_callback(move |_, output| {
            new_voices.try_iter().for_each(|voice| mixer.add(voice));
            mixer.fill(output);
        })?;

    let mut clips: FxHashMap<Sound, Arc<[f32]>> = FxHashMap::default();
    while let Ok(first) = requests.recv() {
        device.device_start()?;
        let mut request: Result<_, RecvTimeoutError> = Ok(first);
        while let Ok((sound, gain)) = request {
            let clip = clips.entry(sound).or_insert_with(|| synth::render(sound).into()).clone();
            let _ = voices.send(Voice { clip, gain, played: 0 });
            request = requests.recv_timeout(IDLE);
        }
        device.device_stop()?;
    }
    Ok(())
}

/// ALSA and JACK complain on standard error when they find nothing, so ALSA is tried only if there
/// is a sound card that we may open, and JACK never.
fn backends() -> Vec<Backend> {
    use Backend::{Alsa, Audio4, CoreAudio, DSound, PulseAudio, Sndio, Wasapi};
    let mut backends = vec![Wasapi, DSound, CoreAudio, Sndio, Audio4, PulseAudio];
    if cfg!(target_os = "linux") && std::fs::File::open("/dev/snd/controlC0").is_ok() {
        backends.push(Alsa);
    }
    backends
}

struct Voice {
    clip: Arc<[f32]>,
    gain: f32,
    played: usize,
}

#[derive(Default)]
struct Mixer {
    voices: Vec<Voice>,
}

impl Mixer {
    fn add(&mut self, voice: Voice) {
        // Ten bombs in one wave are one bang, not a bang ten times as loud.
        let twin = |other: &Voice| other.played == 0 && Arc::ptr_eq(&other.clip, &voice.clip);
        if self.voices.len() < MOST_VOICES && !self.voices.iter().any(twin) {
            self.voices.push(voice);
        }
    }

    fn fill(&mut self, output: &mut [f32]) {
        output.fill(0.0);
        self.voices.retain_mut(|voice| {
            for (mixed, sample) in output.iter_mut().zip(&voice.clip[voice.played..]) {
                *mixed += sample * voice.gain;
            }
            voice.played += output.len();
            voice.played < voice.clip.len()
        });
        // Many voices at once are squeezed gently instead of being clipped.
        for mixed in output {
            *mixed = mixed.tanh();
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_clip_started_twice_at_once_plays_once_and_then_ends() {
        let clip: Arc<[f32]> = [0.5; 3].into();
        let mut mixer = Mixer::default();
        for _ in 0..2 {
            mixer.add(Voice { clip: clip.clone(), gain: 0.5, played: 0 });
        }
        let heard = 0.25_f32.tanh();
        let mut output = [9.0; 2];
        for expected in [[heard, heard], [heard, 0.0], [0.0, 0.0]] {
            mixer.fill(&mut output);
            assert_eq!(output, expected);
        }
    }
}
