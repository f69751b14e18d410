//! Audio. The game sends commands to a mixer that runs in the background, so frames never wait.

#[cfg(test)]
mod device_tests;
mod listener;
mod mixer;
mod placed_loops;
#[cfg(test)]
pub(crate) mod test_backend;
#[cfg(test)]
mod tests;

use std::{
    sync::{
        Arc,
        mpsc::{self, Receiver, Sender},
    },
    time::Duration,
};

pub(crate) use listener::{Acoustics, Listener};
pub(crate) use mixer::{AudioCommand, LoopChannel};
pub(crate) use placed_loops::PlacedLoop;
use ridgeline_formats::{AssetPath, assets::Assets};
use web_time::Instant;

use crate::platform;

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
        platform::run_in_background("audio", (commands, UPDATE_INTERVAL), move || start(assets));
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

fn start(assets: Arc<Assets>) -> Option<impl FnMut(Option<AudioCommand>)> {
    let mut mixer = mixer::Mixer::new(assets)?;
    mixer.output.update(Duration::ZERO);
    let mut updated_at = Instant::now();
    Some(move |command: Option<AudioCommand>| {
        let elapsed = updated_at.elapsed();
        if elapsed >= UPDATE_INTERVAL {
            updated_at += elapsed;
            mixer.output.update(elapsed);
            mixer.count_down(elapsed);
        }
        command.into_iter().for_each(|command| mixer.handle(command));
    })
}
