//! Audio. The game sends commands to a thread that opens the device, decodes and mixes, so frames never wait.

mod decoding;
#[cfg(test)]
mod device_tests;
mod mixer;
mod output;
#[cfg(test)]
pub(crate) mod test_backend;
#[cfg(test)]
mod tests;

use std::{
    sync::{
        Arc,
        mpsc::{self, Receiver, RecvTimeoutError, Sender},
    },
    time::{Duration, Instant},
};

pub(crate) use mixer::{AudioCommand, Listener, LoopChannel};
use ridgeline_formats::{AssetPath, assets::Assets};

/// How often the device is checked.
const UPDATE_INTERVAL: Duration = Duration::from_millis(100);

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
    /// The game plays in silence for as long as there is no sound device.
    pub(crate) fn open(assets: Arc<Assets>) -> Self {
        let (audio, commands) = Self::unconnected();
        let _ = std::thread::Builder::new().name("audio".into()).spawn(move || run(assets, &commands));
        audio
    }

    pub(crate) fn unconnected() -> (Self, Receiver<AudioCommand>) {
        let (sender, commands) = mpsc::channel();
        (Self { sender, last_state: Vec::new() }, commands)
    }

    pub(crate) fn send(&self, command: AudioCommand) {
        // A game whose audio thread has failed plays on in silence.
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

fn run(assets: Arc<Assets>, commands: &Receiver<AudioCommand>) {
    let Some(mut mixer) = mixer::Mixer::new(assets) else { return };
    mixer.update(Duration::ZERO, output::open_default_device);
    let mut updated_at = Instant::now();
    loop {
        let command = commands.recv_timeout(UPDATE_INTERVAL);
        let elapsed = updated_at.elapsed();
        if elapsed >= UPDATE_INTERVAL {
            updated_at += elapsed;
            mixer.update(elapsed, output::open_default_device);
        }
        match command {
            Ok(command) => mixer.handle(command),
            Err(RecvTimeoutError::Timeout) => {}
            Err(RecvTimeoutError::Disconnected) => return,
        }
    }
}
