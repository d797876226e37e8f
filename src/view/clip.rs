//! Sound files as samples. A page leaves this to the browser.

use std::io::Cursor;

use symphonia::core::codecs::audio::AudioDecoderOptions;
use symphonia::core::errors::Error;
use symphonia::core::formats::probe::Hint;
use symphonia::core::formats::{FormatOptions, TrackType};
use symphonia::core::io::{MediaSourceStream, MediaSourceStreamOptions};
use symphonia::core::meta::MetadataOptions;

use super::{Sound, music, synth};
use crate::level::music::{TUNE_EXTENSION, Tune};
use crate::level::theme::Asset;
use crate::source::Diagnostic;

/// Ten minutes at 48 kHz. A clip is held whole in memory.
const MOST_FRAMES: usize = 600 * 48_000;

pub(crate) struct Clip {
    /// Frames a second.
    pub rate: u32,
    /// Left and right.
    pub frames: Vec<[i16; 2]>,
}

impl Clip {
    pub fn synthesised(sound: Sound) -> Self {
        Self::mono(synth::render(sound), synth::SAMPLE_RATE)
    }

    fn mono(samples: Vec<f32>, rate: f32) -> Self {
        let frames = samples.into_iter().map(|sample| [(sample * f32::from(i16::MAX)) as i16; 2]);
        Self { rate: rate as u32, frames: frames.collect() }
    }

    pub fn read(Asset { file, place }: &Asset) -> Result<Self, Diagnostic> {
        if file.has_extension(TUNE_EXTENSION) {
            let tune = Tune::read(file).map_err(|error| error.at(place))?;
            return Ok(Self::mono(music::render(&tune), music::SAMPLE_RATE));
        }
        let name = file.file_name();
        let error = match Self::decode(file.read_bytes().map_err(|error| error.at(place))?) {
            Ok(clip) if clip.frames.is_empty() || clip.rate == 0 => {
                Diagnostic::error(format!("{name} has no sound in it"))
            }
            Ok(clip) if clip.frames.len() > MOST_FRAMES => Diagnostic::error(format!(
                "{name} is past the limit of {MOST_FRAMES} samples, or ten minutes at 48 kHz"
            )),
            Ok(clip) => return Ok(clip),
            Err(cause) => Diagnostic::error(format!("{name} cannot be played: {cause}"))
                .help("save it as WAV (PCM), MP3 or Ogg Vorbis"),
        };
        Err(error.at(place))
    }

    fn decode(bytes: Vec<u8>) -> Result<Self, Error> {
        let stream = MediaSourceStream::new(Box::new(Cursor::new(bytes)), MediaSourceStreamOptions::default());
        let mut format = symphonia::default::get_probe().probe(
            &Hint::new(),
            stream,
            FormatOptions::default(),
            MetadataOptions::default(),
        )?;
        let track = format.default_track(TrackType::Audio);
        let track = track.and_then(|track| Some((track.id, track.codec_params.as_ref()?.audio()?)));
        let (id, codec) = track.ok_or(Error::Unsupported("no audio track"))?;
        let mut decoder =
            symphonia::default::get_codecs().make_audio_decoder(codec, &AudioDecoderOptions::default())?;
        let (mut clip, mut samples) = (Self { rate: 0, frames: Vec::new() }, Vec::<i16>::new());
        // A file that is cut short, or has a damaged stretch, plays as far as it can.
        while let Ok(Some(packet)) = format.next_packet()
            && clip.frames.len() <= MOST_FRAMES
        {
            let Some(Ok(audio)) = (packet.track_id == id).then(|| decoder.decode(&packet)) else { continue };
            let channels = audio.spec().channels().count().max(1);
            clip.rate = audio.spec().rate();
            audio.copy_to_vec_interleaved(&mut samples);
            clip.frames.extend(samples.chunks_exact(channels).map(|frame| [frame[0], frame[1.min(channels - 1)]]));
        }
        Ok(clip)
    }
}

#[cfg(test)]
mod tests {
    use std::path::Path;

    use super::*;
    use crate::level::Manifest;
    use crate::source::Location;

    #[test]
    fn wav_mp3_and_ogg_are_heard() {
        let manifest = Manifest::beside(&Location::disk(Path::new("examples/rock-pools/any")));
        for kind in ["wav", "mp3", "ogg"] {
            let track = manifest.theme.tracks().find(|track| track.asset.file.has_extension(kind)).unwrap();
            let clip = Clip::read(&track.asset).unwrap();
            assert!(clip.rate >= 8000 && clip.frames.iter().any(|[left, _]| *left > 1000), "{kind}");
        }
    }
}
