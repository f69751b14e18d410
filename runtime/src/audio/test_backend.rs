//! A sound device for tests, which records the mix.

use std::{
    f32::consts::TAU,
    rc::{Rc, Weak},
    sync::Arc,
    time::Duration,
};

use kira::backend::cpal::cpal::ErrorKind;
use ridgeline_formats::assets::Assets;
use ridgeline_test_support::sounds;

use super::mixer::{AudioCommand, Mixer};
use crate::platform::MixSource;

const SAMPLE_RATE: u32 = 24_000;
/// Loops are decoded on kira's own threads, which a test must not outrun.
const DECODING_TIME: Duration = Duration::from_millis(25);

pub(crate) struct TestMixer {
    mixer: Mixer,
    /// Gone once the mixer has closed it.
    device: Weak<MixSource>,
    pub(super) devices_opened: u32,
}

impl TestMixer {
    pub(crate) fn new(assets: Arc<Assets>) -> Self {
        let mut this = Self { mixer: Mixer::new(assets).unwrap(), device: Weak::new(), devices_opened: 0 };
        this.update(Duration::ZERO, true);
        this
    }

    fn update(&mut self, elapsed: Duration, is_plugged_in: bool) {
        self.mixer.output.update_device(elapsed, |source| {
            let device = Rc::new(is_plugged_in.then_some(source)?);
            device.set_sample_rate(SAMPLE_RATE);
            (self.device, self.devices_opened) = (Rc::downgrade(&device), self.devices_opened + 1);
            Some(Box::new(device))
        });
        self.mixer.count_down(elapsed);
    }

    /// Lets time pass, as the audio thread does.
    pub(crate) fn wait(&mut self, seconds: f32, is_plugged_in: bool) {
        for _ in 0..(seconds * 10.0).round() as u32 {
            std::thread::sleep(DECODING_TIME);
            self.update(Duration::from_millis(100), is_plugged_in);
        }
    }

    pub(super) fn has_device(&self) -> bool {
        self.device.strong_count() > 0
    }

    pub(super) fn report(&self, error: ErrorKind) {
        self.device.upgrade().unwrap().on_error(error);
    }

    pub(crate) fn handle(&mut self, command: AudioCommand) {
        self.mixer.handle(command);
    }

    pub(crate) fn record(&mut self, seconds: f32) -> Recording {
        let mut frames = vec![[0.0; 2]; (seconds * SAMPLE_RATE as f32) as usize];
        for chunk in frames.chunks_mut(SAMPLE_RATE as usize / 10) {
            std::thread::sleep(DECODING_TIME);
            self.device.upgrade().unwrap().fill(chunk.as_flattened_mut(), 2);
        }
        Recording(frames)
    }
}

pub(crate) struct Recording(Vec<[f32; 2]>);

impl Recording {
    /// The root mean square of the left and the right.
    pub(crate) fn rms(&self) -> [f32; 2] {
        [0, 1].map(|side| (self.0.iter().map(|frame| frame[side].powi(2)).sum::<f32>() / self.0.len() as f32).sqrt())
    }

    pub(crate) fn peak(&self) -> f32 {
        self.0.as_flattened().iter().fold(0.0, |peak, sample| sample.abs().max(peak))
    }

    /// The amplitude of one pitch in the left channel.
    pub(crate) fn amplitude_at(&self, hertz: f32) -> f32 {
        let turned = self.0.iter().enumerate().map(|(at, frame)| glam::Vec2::from_angle(phase(at, hertz)) * frame[0]);
        turned.sum::<glam::Vec2>().length() * 2.0 / self.0.len() as f32
    }
}

fn phase(frame: usize, hertz: f32) -> f32 {
    TAU * hertz * frame as f32 / SAMPLE_RATE as f32
}

/// A WAV file of one second.
pub(crate) fn tone(hertz: f32) -> Vec<u8> {
    sounds::wav(1, SAMPLE_RATE, &sounds::tone(hertz, SAMPLE_RATE, 1.0))
}
