//! Audio. The game sends commands to a thread that opens the device, decodes and mixes, so frames never wait.

mod decoding;
mod mixer;
#[cfg(test)]
pub(crate) mod test_backend;
#[cfg(test)]
mod tests;

use std::sync::{
    Arc,
    mpsc::{self, Receiver, Sender},
};

use kira::DefaultBackend;
pub(crate) use mixer::{AudioCommand, Listener, LoopChannel};
use ridgeline_formats::{AssetPath, assets::Assets};

/// Plays one sound until it is dropped.
pub struct SoundPreview {
    _audio: Audio,
}

impl SoundPreview {
    pub fn new(assets: Arc<Assets>, sound: AssetPath) -> Self {
        let audio = Audio::open(assets);
        audio.send(AudioCommand::UiSound(sound));
        Self { _audio: audio }
    }
}

pub(crate) struct Audio {
    sender: Sender<AudioCommand>,
    last_state: Vec<AudioCommand>,
}

impl Audio {
    /// With no sound device, the game plays on in silence.
    pub(crate) fn open(assets: Arc<Assets>) -> Self {
        let (audio, commands) = Self::unconnected();
        std::thread::spawn(move || {
            if let Some(mut mixer) = mixer::Mixer::<DefaultBackend>::new(assets) {
                commands.into_iter().for_each(|command| mixer.handle(command));
            }
        });
        audio
    }

    pub(crate) fn unconnected() -> (Self, Receiver<AudioCommand>) {
        let (sender, commands) = mpsc::channel();
        (Self { sender, last_state: Vec::new() }, commands)
    }

    pub(crate) fn send(&self, command: AudioCommand) {
        // The receiver is gone when there is no device.
        let _ = self.sender.send(command);
    }

    /// For state that is set on every frame: sends only the commands that differ from the last call's.
    pub(crate) fn send_changed(&mut self, commands: Vec<AudioCommand>) {
        for command in commands.iter().filter(|command| !self.last_state.contains(command)) {
            self.send(command.clone());
        }
        self.last_state = commands;
    }
}
