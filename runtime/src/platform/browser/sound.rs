//! Mixes through Web Audio, which has a thread of its own and so plays on through a slow frame. The decoding is ours,
//! so every browser plays every sound.

use std::{sync::Arc, time::Duration};

use ridgeline_formats::audio::Sound;
use wasm_bindgen::prelude::*;

use crate::platform::{Bus, Filter, Placement, loop_stream::LoopStream};

/// How far ahead a loop is decoded, which must outlast the loading of a level.
const QUEUED_SECONDS: f64 = 6.0;
const BUFFER_SECONDS: f64 = 0.5;

#[wasm_bindgen(raw_module = "./sound.js")]
extern "C" {
    type Speakers;
    #[wasm_bindgen(constructor, catch)]
    fn new(cutoff: f64) -> Result<Speakers, JsValue>;
    #[wasm_bindgen(method)]
    fn suspend(this: &Speakers, suspends: bool);
    #[wasm_bindgen(method, js_name = pauseLevel)]
    fn pause_level(this: &Speakers, pauses: bool);
    #[wasm_bindgen(method, js_name = setVolume)]
    fn set_volume(this: &Speakers, bus: u8, gain: f32);
    #[wasm_bindgen(method, js_name = setCutoff)]
    fn set_cutoff(this: &Speakers, filter: u8, hertz: f64, seconds: f64);
    #[wasm_bindgen(method, js_name = setReverb)]
    fn set_reverb(this: &Speakers, gain: f32, size: f32, seconds: f64);
    #[wasm_bindgen(method)]
    fn repeat(this: &Speakers, effect: &Effect, bus: u8, rate: f64) -> Option<PlayingEffect>;
    #[wasm_bindgen(method)]
    fn play(this: &Speakers, effect: &Effect, bus: u8, gain: f32, panning: f32, rate: f64) -> Option<PlayingEffect>;
    #[wasm_bindgen(method, js_name = playLoop)]
    fn play_loop(this: &Speakers, bus: u8, fade_seconds: f64) -> PlayingLoop;

    pub(crate) type Effect;
    #[wasm_bindgen(catch, js_name = toBuffer)]
    fn to_buffer(left: &[f32], right: &[f32], rate: f64) -> Result<Effect, JsValue>;

    type PlayingEffect;
    #[wasm_bindgen(method, js_name = moveTo)]
    fn move_to(this: &PlayingEffect, gain: f32, panning: f32, seconds: f64);
    #[wasm_bindgen(method)]
    fn stop(this: &PlayingEffect);
    #[wasm_bindgen(method, getter, js_name = hasEnded)]
    fn has_ended(this: &PlayingEffect) -> bool;

    #[derive(Clone)]
    type PlayingLoop;
    #[wasm_bindgen(method, getter)]
    fn rate(this: &PlayingLoop) -> f64;
    /// None once it has faded out.
    #[wasm_bindgen(method, getter, js_name = queuedSeconds)]
    fn queued_seconds(this: &PlayingLoop) -> Option<f64>;
    #[wasm_bindgen(method)]
    fn queue(this: &PlayingLoop, left: &[f32], right: &[f32]);
    #[wasm_bindgen(method, js_name = fadeOut)]
    fn fade_out(this: &PlayingLoop, seconds: f64);
}

pub(crate) struct SoundOutput {
    speakers: Speakers,
    loops: Vec<(PlayingLoop, LoopStream)>,
}

impl SoundOutput {
    pub(crate) fn new(cutoff: f64) -> Option<Self> {
        Some(Self { speakers: Speakers::new(cutoff).ok()?, loops: Vec::new() })
    }

    /// One buffer at a time, so that a new loop costs no frame.
    pub(crate) fn update(&mut self, _: Duration) {
        self.loops.retain_mut(|(playing, stream)| {
            let queued = playing.queued_seconds();
            if queued.is_some_and(|seconds| seconds < QUEUED_SECONDS) {
                // Slow frames need more each, to get ahead.
                let seconds = if queued < Some(QUEUED_SECONDS / 3.0) { BUFFER_SECONDS * 4.0 } else { BUFFER_SECONDS };
                let (left, right) = stream.read((playing.rate() * seconds) as usize);
                playing.queue(&left, &right);
            }
            queued.is_some()
        });
    }

    pub(crate) fn suspend(&mut self, suspends: bool) {
        self.speakers.suspend(suspends);
    }

    pub(crate) fn pause_level(&mut self, pauses: bool) {
        self.speakers.pause_level(pauses);
    }

    pub(crate) fn set_volume(&mut self, bus: Bus, gain: f32) {
        self.speakers.set_volume(bus as u8, gain);
    }

    pub(crate) fn set_cutoff(&mut self, filter: Filter, hertz: f64, glide: Duration) {
        self.speakers.set_cutoff(filter as u8, hertz, glide.as_secs_f64());
    }

    pub(crate) fn set_reverb(&mut self, gain: f32, size: f32, glide: Duration) {
        self.speakers.set_reverb(gain, size, glide.as_secs_f64());
    }

    /// None for a rate that the browser refuses.
    pub(crate) fn decode(&self, sound: &Arc<Sound>) -> Option<Effect> {
        let (left, right): (Vec<_>, Vec<_>) = sound.decoder().flatten().map(|[left, right]| (left, right)).unzip();
        to_buffer(&left, &right, sound.rate().into()).ok()
    }

    pub(crate) fn play(&mut self, effect: &Effect, bus: Bus, placement: Placement, rate: f64) -> Option<Voice> {
        self.speakers.play(effect, bus as u8, placement.gain, placement.panning, rate).map(Voice)
    }

    pub(crate) fn repeat(&mut self, effect: &Effect, bus: Bus, rate: f64) -> Option<Voice> {
        self.speakers.repeat(effect, bus as u8, rate).map(Voice)
    }

    pub(crate) fn play_loop(&mut self, sound: Arc<Sound>, bus: Bus, fade: Duration) -> Option<Loop> {
        let playing = self.speakers.play_loop(bus as u8, fade.as_secs_f64());
        self.loops.push((playing.clone(), LoopStream::new(sound, playing.rate())));
        Some(Loop(playing))
    }
}

pub(crate) struct Voice(PlayingEffect);

impl Voice {
    pub(crate) fn move_to(&mut self, placement: Placement, glide: Duration) {
        self.0.move_to(placement.gain, placement.panning, glide.as_secs_f64());
    }

    pub(crate) fn stop(self) {
        self.0.stop();
    }

    pub(crate) fn has_ended(&self) -> bool {
        self.0.has_ended()
    }
}

pub(crate) struct Loop(PlayingLoop);

impl Loop {
    pub(crate) fn fade_out(self, fade: Duration) {
        self.0.fade_out(fade.as_secs_f64());
    }
}
