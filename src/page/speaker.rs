//! Sounds and music, as clips that the loader is sent once and then told to play.

use std::collections::BTreeSet;

use super::protocol::{Post, ToLoader};
use crate::level::music::{TUNE_EXTENSION, Tune};
use crate::level::theme::Asset;
use crate::view::shell::Shell;
use crate::view::{Sound, music, synth};

pub(super) struct Speaker {
    post: Post,
    sent: BTreeSet<String>,
    music: Option<(String, f32)>,
}

impl Speaker {
    pub fn new(post: Post) -> Self {
        Self { post, sent: BTreeSet::new(), music: None }
    }

    pub fn play(&mut self, sound: Sound, shell: &Shell) {
        let (asset, gain) = shell.effect(sound);
        if gain > 0.0 {
            let name = match asset {
                Some(asset) => self.send_file(asset),
                None => self.send(format!("{sound:?}"), Some(synth::SAMPLE_RATE), || bytes_of(synth::render(sound))),
            };
            (self.post)(&ToLoader::Play { name, gain }, &[]);
        }
    }

    pub fn follow_music(&mut self, shell: &Shell) {
        let music = shell.music().map(|(asset, gain)| (self.send_file(asset), gain));
        if music != self.music {
            let (name, gain) = music.clone().unzip();
            (self.post)(&ToLoader::Music { name, gain: gain.unwrap_or(0.0) }, &[]);
            self.music = music;
        }
    }

    fn send_file(&mut self, Asset { file, .. }: &Asset) -> String {
        if !file.has_extension(TUNE_EXTENSION) {
            return self.send(file.key(), None, || file.read_bytes().unwrap_or_default());
        }
        let samples = || Tune::read(file).map(|tune| music::render(&tune)).unwrap_or_default();
        self.send(file.key(), Some(music::SAMPLE_RATE), || bytes_of(samples()))
    }

    fn send(&mut self, name: String, rate: Option<f32>, bytes: impl FnOnce() -> Vec<u8>) -> String {
        if self.sent.insert(name.clone()) {
            (self.post)(&ToLoader::Clip { name: name.clone(), rate }, &bytes());
        }
        name
    }
}

fn bytes_of(samples: Vec<f32>) -> Vec<u8> {
    samples.into_iter().flat_map(f32::to_le_bytes).collect()
}
