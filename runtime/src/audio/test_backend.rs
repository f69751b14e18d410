//! An audio backend for tests, which records the mix.

use std::{f32::consts::TAU, sync::Arc, time::Duration};

use kira::backend::{Backend, Renderer};
use ridgeline_formats::assets::Assets;
use ridgeline_test_support::sounds;

use super::mixer::{AudioCommand, Mixer};

const SAMPLE_RATE: u32 = 24_000;

pub(super) struct TestBackend(Option<Renderer>);

impl Backend for TestBackend {
    type Settings = ();
    type Error = ();

    fn setup((): (), _: usize) -> Result<(Self, u32), ()> {
        Ok((Self(None), SAMPLE_RATE))
    }

    fn start(&mut self, renderer: Renderer) -> Result<(), ()> {
        self.0 = Some(renderer);
        Ok(())
    }
}

pub(crate) struct TestMixer(Mixer<TestBackend>);

impl TestMixer {
    pub(crate) fn new(assets: Arc<Assets>) -> Self {
        Self(Mixer::new(assets).unwrap())
    }

    pub(crate) fn handle(&mut self, command: AudioCommand) {
        self.0.handle(command);
    }

    pub(crate) fn record(&mut self, seconds: f32) -> Recording {
        let mut frames = vec![[0.0; 2]; (seconds * SAMPLE_RATE as f32) as usize];
        for chunk in frames.chunks_mut(SAMPLE_RATE as usize / 10) {
            // Loops are decoded on kira's own threads, which a recording must not outrun.
            std::thread::sleep(Duration::from_millis(25));
            let renderer = self.0.manager.backend_mut().0.as_mut().unwrap();
            renderer.on_start_processing();
            renderer.process(chunk.as_flattened_mut(), 2);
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
