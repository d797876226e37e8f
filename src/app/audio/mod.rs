//! Plays sound effects and music. With no sound device it does nothing, and says nothing.

mod mixer;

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

use self::mixer::{Change, Mixer};
use crate::level::theme::Asset;
use crate::source::Location;
use crate::view::{Clip, Sound};

/// After this long in silence the device is stopped, so that it costs nothing.
const IDLE: Duration = Duration::from_secs(5);

enum Request {
    /// One of ours, unless there is a file for it.
    Effect(Sound, Option<Asset>, f32),
    Music(Option<Asset>),
    MusicGain(f32),
    /// Music takes long to decode, so it has a thread of its own, and comes back by this.
    Decoded(Location, Arc<Clip>),
    ForgetFiles,
}

pub(super) struct Audio {
    requests: Sender<Request>,
    /// As they were last asked for.
    music: Option<Location>,
    music_gain: f32,
}

impl Audio {
    /// Returns at once: finding a device can be slow, so it is done on the side.
    pub fn start() -> Self {
        let (requests, received) = mpsc::channel();
        let again = requests.clone();
        // Without the thread, as without a device, requests go nowhere.
        let _ = thread::Builder::new().name("audio".into()).spawn(move || serve(&received, &again));
        Self { requests, music: None, music_gain: 0.0 }
    }

    pub fn play(&self, sound: Sound, (file, gain): (Option<&Asset>, f32)) {
        if gain > 0.0 {
            let _ = self.requests.send(Request::Effect(sound, file.cloned(), gain));
        }
    }

    pub fn follow_music(&mut self, music: Option<(&Asset, f32)>) {
        let (asset, gain) = music.map_or((None, 0.0), |(asset, gain)| (Some(asset), gain));
        // A level and its menu reach one file by different paths.
        let file = asset.map(|asset| &asset.file);
        if self.music.as_ref() != file {
            let identity = |file: &Location| file.identity().ok_or_else(|| file.clone());
            if self.music.as_ref().map(identity) != file.map(identity) {
                let _ = self.requests.send(Request::Music(asset.cloned()));
            }
            self.music = file.cloned();
        }
        if std::mem::replace(&mut self.music_gain, gain) != gain {
            let _ = self.requests.send(Request::MusicGain(gain));
        }
    }

    /// The theme's files may have changed.
    pub fn forget_files(&mut self) {
        self.music = None;
        let _ = self.requests.send(Request::ForgetFiles);
    }
}

fn serve(requests: &Receiver<Request>, again: &Sender<Request>) -> MaResult<()> {
    let (changes, new_changes) = mpsc::channel();
    let mut mixer = Mixer::default();
    let context = ContextBuilder::new().preferred_backends(backends()).build()?;
    let mut device = DeviceBuilder::playback()
        .f32()
        .context(&context)
        .playback_channels(2)
        .sample_rate(SampleRate::Sr44100)
        .with_callback(move |_, output| {
            new_changes.try_iter().for_each(|change| mixer.apply(change));
            mixer.fill(output.as_chunks_mut().0);
        })?;

    let mut clips = Clips::default();
    while let Ok(first) = requests.recv() {
        device.device_start()?;
        let mut request = Ok(first);
        loop {
            match request {
                Ok(request) => clips.change(request, again).into_iter().for_each(|change| drop(changes.send(change))),
                Err(RecvTimeoutError::Timeout) if clips.is_music_heard => {}
                Err(_) => break,
            }
            request = requests.recv_timeout(clips.longest + IDLE);
        }
        device.device_stop()?;
    }
    Ok(())
}

/// What has been decoded. A file that cannot be is silent; `check` tells why.
#[derive(Default)]
struct Clips {
    ours: FxHashMap<Sound, Arc<Clip>>,
    files: FxHashMap<Location, Option<Arc<Clip>>>,
    /// Of the effects.
    longest: Duration,
    wanted_music: Option<Location>,
    is_music_heard: bool,
}

impl Clips {
    fn change(&mut self, request: Request, again: &Sender<Request>) -> Option<Change> {
        Some(match request {
            Request::Effect(sound, None, gain) => {
                Change::Effect(self.ours.entry(sound).or_insert_with(|| Clip::synthesised(sound).into()).clone(), gain)
            }
            Request::Effect(_, Some(asset), gain) => {
                let read = || Clip::read(&asset).ok().map(Arc::new);
                let clip = self.files.entry(asset.file.clone()).or_insert_with(read).clone()?;
                self.longest = self.longest.max(Duration::from_secs(clip.frames.len() as u64) / clip.rate);
                Change::Effect(clip, gain)
            }
            Request::Music(asset) => {
                self.wanted_music = asset.as_ref().map(|asset| asset.file.clone());
                if let Some((asset, again)) = asset.zip(Some(again.clone())) {
                    let send = move |clip: Clip, file| drop(again.send(Request::Decoded(file, clip.into())));
                    thread::spawn(move || Clip::read(&asset).map(|clip| send(clip, asset.file)));
                }
                Change::Music(None)
            }
            Request::Decoded(file, clip) => Change::Music(Some((self.wanted_music == Some(file)).then_some(clip)?)),
            Request::MusicGain(gain) => {
                self.is_music_heard = gain > 0.0;
                Change::MusicGain(gain)
            }
            Request::ForgetFiles => {
                self.files.clear();
                return None;
            }
        })
    }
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
