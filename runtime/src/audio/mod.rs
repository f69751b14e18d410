//! Audio. The game sends commands to a thread that opens the device, decodes and mixes, so frames never wait.

#[cfg(test)]
pub(crate) mod capture;
mod decoding;
mod mixer;
#[cfg(test)]
mod tests;

use std::sync::{
    Arc,
    mpsc::{self, Receiver, Sender},
};

use kira::DefaultBackend;
pub(crate) use mixer::{Cue, Ears, Layer};
use ridgeline_formats::{AssetPath, assets::Assets};

/// Plays one sound until it is dropped.
pub struct Audition {
    _audio: Audio,
}

impl Audition {
    pub fn new(assets: Arc<Assets>, sound: AssetPath) -> Self {
        let audio = Audio::open(assets);
        audio.send(Cue::Interface(sound));
        Self { _audio: audio }
    }
}

pub(crate) struct Audio {
    sender: Sender<Cue>,
    standing: Vec<Cue>,
}

impl Audio {
    /// With no sound device, the game plays on in silence.
    pub(crate) fn open(assets: Arc<Assets>) -> Self {
        let (audio, cues) = Self::unconnected();
        std::thread::spawn(move || {
            if let Some(mut mixer) = mixer::Mixer::<DefaultBackend>::new(assets) {
                cues.into_iter().for_each(|cue| mixer.take(cue));
            }
        });
        audio
    }

    pub(crate) fn unconnected() -> (Self, Receiver<Cue>) {
        let (sender, cues) = mpsc::channel();
        (Self { sender, standing: Vec::new() }, cues)
    }

    pub(crate) fn send(&self, cue: Cue) {
        // The receiver is gone when there is no device.
        let _ = self.sender.send(cue);
    }

    /// For state that is set on every frame: sends only the commands that differ from the last call's.
    pub(crate) fn keep(&mut self, cues: Vec<Cue>) {
        cues.iter().filter(|cue| !self.standing.contains(cue)).for_each(|cue| self.send(cue.clone()));
        self.standing = cues;
    }
}
