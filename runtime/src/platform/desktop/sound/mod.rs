//! Mixes through kira.

mod decoding;
pub(crate) mod device;

use std::{convert::Infallible, sync::Arc, time::Duration};

use kira::{
    AudioManager, AudioManagerSettings, Decibels, Easing, Mix, Tween,
    effect::{
        compressor::CompressorBuilder,
        filter::{FilterBuilder, FilterHandle},
        reverb::{ReverbBuilder, ReverbHandle},
    },
    sound::{
        PlaybackState,
        static_sound::{StaticSoundData, StaticSoundHandle},
        streaming::StreamingSoundHandle,
    },
    track::{MainTrackBuilder, TrackBuilder, TrackHandle, TrackPlaybackState},
};
use ridgeline_formats::audio::Sound;

use self::device::{MixSource, Output, Stream};
use crate::platform::{Bus, Filter, Placement};

/// An effect, decoded whole.
pub(crate) type Effect = StaticSoundData;

pub(crate) struct SoundOutput {
    manager: AudioManager<Output>,
    /// The parent of the buses.
    game_track: TrackHandle,
    buses: [TrackHandle; 4],
    filters: [FilterHandle; 2],
    reverb: ReverbHandle,
    is_suspended: bool,
}

impl SoundOutput {
    /// `cutoff` is that of the filters, in hertz.
    pub(crate) fn new(cutoff: f64) -> Option<Self> {
        let limiter = CompressorBuilder::new().threshold(-8.0).ratio(8.0).attack_duration(Duration::from_micros(50));
        let main_track_builder = MainTrackBuilder::new().with_effect(limiter);
        let mut manager = AudioManager::new(AudioManagerSettings { main_track_builder, ..Default::default() }).ok()?;
        let mut game_track = manager.add_sub_track(TrackBuilder::new()).ok()?;
        let (mut level, mut weather) = (TrackBuilder::new(), TrackBuilder::new());
        let reverb = level.add_effect(ReverbBuilder::new().damping(0.45).mix(Mix::DRY));
        let filters = [&mut level, &mut weather].map(|track| track.add_effect(FilterBuilder::new().cutoff(cutoff)));
        let mut bus = |track| game_track.add_sub_track(track).ok();
        let mut level = bus(level)?;
        let weather = level.add_sub_track(weather).ok()?;
        let buses = [level, bus(TrackBuilder::new())?, bus(TrackBuilder::new())?, weather];
        Some(Self { manager, game_track, buses, filters, reverb, is_suspended: false })
    }

    /// `elapsed` is the time since the last call.
    pub(crate) fn update(&mut self, elapsed: Duration) {
        self.update_device(elapsed, device::open_default_device);
    }

    pub(crate) fn update_device(&mut self, elapsed: Duration, open: impl FnOnce(MixSource) -> Option<Stream>) {
        self.manager.backend_mut().update(elapsed, open);
    }

    /// Pauses every bus.
    pub(crate) fn suspend(&mut self, suspends: bool) {
        let was_suspended = std::mem::replace(&mut self.is_suspended, suspends);
        // kira loses a pause that closely follows a resume, so its own state decides.
        if suspends && self.game_track.state() == TrackPlaybackState::Playing {
            self.game_track.pause(Tween::default());
        } else if was_suspended && !suspends {
            self.game_track.resume(Tween::default());
        }
    }

    pub(crate) fn pause_level(&mut self, pauses: bool) {
        let level = &mut self.buses[Bus::Level as usize];
        if pauses { level.pause(Tween::default()) } else { level.resume(Tween::default()) }
    }

    pub(crate) fn set_volume(&mut self, bus: Bus, gain: f32) {
        self.buses[bus as usize].set_volume(decibels(gain), Tween::default());
    }

    pub(crate) fn set_cutoff(&mut self, filter: Filter, hertz: f64, glide: Duration) {
        self.filters[filter as usize].set_cutoff(hertz, tween(glide, Easing::Linear));
    }

    /// `size` is from 0, for a cupboard, to 1, for a hall.
    pub(crate) fn set_reverb(&mut self, gain: f32, size: f32, glide: Duration) {
        // kira mixes by power.
        self.reverb.set_mix(Mix(gain * gain), tween(glide, Easing::Linear));
        self.reverb.set_feedback(0.5 + 0.38 * f64::from(size), tween(glide, Easing::Linear));
    }

    pub(crate) fn decode(&self, sound: &Arc<Sound>) -> Option<Effect> {
        Some(decoding::decode_effect(sound))
    }

    pub(crate) fn play(&mut self, effect: &Effect, bus: Bus, placement: Placement, rate: f64) -> Option<Voice> {
        let sound = effect.volume(decibels(placement.gain)).panning(placement.panning).playback_rate(rate);
        self.buses[bus as usize].play(sound).ok().map(Voice)
    }

    /// Plays it over and over. It is silent until it is moved.
    pub(crate) fn repeat(&mut self, effect: &Effect, bus: Bus, rate: f64) -> Option<Voice> {
        // kira would go round a loop of no length for ever.
        let looped = (effect.num_frames() > 0).then(|| effect.loop_region(..))?;
        self.play(&looped, bus, Placement { gain: 0.0, panning: 0.0 }, rate)
    }

    pub(crate) fn play_loop(&mut self, sound: Arc<Sound>, bus: Bus, fade: Duration) -> Option<Loop> {
        // Fades run in decibels: this curve and that of the fade out keep two loops audible through the middle.
        let stream = decoding::stream_loop(sound).fade_in_tween(tween(fade, Easing::OutPowi(4)));
        self.buses[bus as usize].play(stream).ok().map(Loop)
    }
}

/// An effect that is playing.
pub(crate) struct Voice(StaticSoundHandle);

impl Voice {
    pub(crate) fn move_to(&mut self, placement: Placement, glide: Duration) {
        self.0.set_volume(decibels(placement.gain), tween(glide, Easing::Linear));
        self.0.set_panning(placement.panning, tween(glide, Easing::Linear));
    }

    pub(crate) fn stop(mut self) {
        self.0.stop(Tween::default());
    }

    pub(crate) fn has_ended(&self) -> bool {
        self.0.state() == PlaybackState::Stopped
    }
}

/// Music or ambience that is playing.
pub(crate) struct Loop(StreamingSoundHandle<Infallible>);

impl Loop {
    pub(crate) fn fade_out(mut self, fade: Duration) {
        self.0.stop(tween(fade, Easing::InPowi(4)));
    }
}

fn tween(duration: Duration, easing: Easing) -> Tween {
    Tween { duration, easing, ..Default::default() }
}

fn decibels(gain: f32) -> Decibels {
    Decibels((20.0 * gain.log10()).max(Decibels::SILENCE.0))
}
