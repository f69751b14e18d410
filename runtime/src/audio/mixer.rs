//! Plays audio commands through kira: positional effects, and loops that cross-fade.

use std::{collections::BTreeMap, convert::Infallible, sync::Arc, time::Duration};

use glam::Vec3;
use kira::{
    AudioManager, AudioManagerSettings, Decibels, Easing, Tween,
    effect::{
        compressor::CompressorBuilder,
        filter::{FilterBuilder, FilterHandle},
    },
    sound::{
        PlaybackState,
        static_sound::{StaticSoundData, StaticSoundHandle},
        streaming::StreamingSoundHandle,
    },
    track::{MainTrackBuilder, TrackBuilder, TrackHandle, TrackPlaybackState},
};
use ridgeline_formats::{AssetPath, assets::Assets, audio::Sound};

use super::{
    decoding,
    output::{MixSource, Output, Stream},
};

/// Metres within which a sound is at full volume, and beyond which it is silent.
const FULL_VOLUME_DISTANCE: f32 = 5.0;
const SILENT_DISTANCE: f32 = 160.0;
const MAX_VOICES: usize = 48;
const CROSS_FADE: Duration = Duration::from_millis(1500);
/// Hertz.
const CUTOFF_IN_AIR: f64 = 20_000.0;
const CUTOFF_UNDER_WATER: f64 = 600.0;

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum AudioCommand {
    /// A sound effect, which pauses with the level. With no position it is the player's own.
    Effect(AssetPath, Option<Vec3>),
    UiSound(AssetPath),
    /// Sets the loop that a channel plays.
    Loop(LoopChannel, Option<AssetPath>),
    SetListener(Listener),
    SetVolumes {
        music: f32,
        effects: f32,
    },
    Pause(bool),
    /// Everything pauses after this long, unless another of these comes first.
    PlayFor(Duration),
    /// Stops the level's effects, when another level or a save is loaded.
    StopEffects,
    /// Decodes an effect ahead of its first use.
    Preload(AssetPath),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum LoopChannel {
    Music,
    Ambience,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Listener {
    pub(crate) position: Vec3,
    pub(crate) right: Vec3,
    pub(crate) under_water: bool,
}

impl Listener {
    fn volume_and_panning(&self, position: Option<Vec3>) -> (Decibels, f32) {
        let offset = position.map_or(Vec3::ZERO, |position| position - self.position);
        let distance = offset.length();
        let gain = (FULL_VOLUME_DISTANCE / distance.max(FULL_VOLUME_DISTANCE)).powf(0.8)
            * (1.0 - distance / SILENT_DISTANCE).max(0.0);
        // A very near sound is heard in both ears.
        (decibels(gain), 0.85 * offset.dot(self.right) / distance.max(1.5))
    }
}

struct PlayingLoop {
    path: AssetPath,
    handle: Option<StreamingSoundHandle<Infallible>>,
}

pub(super) struct Mixer {
    manager: AudioManager<Output>,
    assets: Arc<Assets>,
    /// The parent of the other tracks, and how long until it pauses.
    game_track: TrackHandle,
    time_left: Duration,
    level_track: TrackHandle,
    ui_track: TrackHandle,
    music_track: TrackHandle,
    low_pass: FilterHandle,
    decoded: BTreeMap<AssetPath, Option<StaticSoundData>>,
    voices: Vec<(StaticSoundHandle, Option<Vec3>)>,
    loops: [Option<PlayingLoop>; 2],
    listener: Listener,
    /// Cycles through small pitch changes, so that repeated shots don't sound identical.
    pitch_variation: u8,
}

impl Mixer {
    pub(super) fn new(assets: Arc<Assets>) -> Option<Self> {
        let limiter = CompressorBuilder::new().threshold(-8.0).ratio(8.0).attack_duration(Duration::from_micros(50));
        let main_track_builder = MainTrackBuilder::new().with_effect(limiter);
        let mut manager = AudioManager::new(AudioManagerSettings { main_track_builder, ..Default::default() }).ok()?;
        let mut game_track = manager.add_sub_track(TrackBuilder::new()).ok()?;
        let mut level = TrackBuilder::new();
        let low_pass = level.add_effect(FilterBuilder::new().cutoff(CUTOFF_IN_AIR));
        Some(Self {
            level_track: game_track.add_sub_track(level).ok()?,
            ui_track: game_track.add_sub_track(TrackBuilder::new()).ok()?,
            music_track: game_track.add_sub_track(TrackBuilder::new()).ok()?,
            game_track,
            time_left: Duration::MAX,
            manager,
            assets,
            low_pass,
            decoded: BTreeMap::new(),
            voices: Vec::new(),
            loops: [None, None],
            listener: Listener::default(),
            pitch_variation: 0,
        })
    }

    /// `elapsed` is the time since the last call.
    pub(super) fn update(&mut self, elapsed: Duration, open_device: impl FnOnce(MixSource) -> Option<Stream>) {
        self.manager.backend_mut().update(elapsed, open_device);
        self.play_for(self.time_left.saturating_sub(elapsed));
    }

    fn play_for(&mut self, time: Duration) {
        let was_paused = std::mem::replace(&mut self.time_left, time).is_zero();
        // kira loses a pause that closely follows a resume, so its own state decides.
        if time.is_zero() && self.game_track.state() == TrackPlaybackState::Playing {
            self.game_track.pause(Tween::default());
        } else if was_paused && !time.is_zero() {
            self.game_track.resume(Tween::default());
        }
    }

    pub(super) fn handle(&mut self, command: AudioCommand) {
        let tween = Tween::default();
        match command {
            // They would all be heard at once when it resumes.
            AudioCommand::Effect(..) | AudioCommand::UiSound(_) if self.time_left.is_zero() => {}
            AudioCommand::Effect(path, position) => self.play_effect(&path, position),
            AudioCommand::UiSound(path) => drop(self.decode(&path).map(|sound| self.ui_track.play(sound))),
            AudioCommand::Loop(channel, path) => self.play_loop(channel, path),
            AudioCommand::SetListener(listener) => self.set_listener(listener),
            AudioCommand::SetVolumes { music, effects } => {
                self.music_track.set_volume(decibels(music), tween);
                self.level_track.set_volume(decibels(effects), tween);
                self.ui_track.set_volume(decibels(effects), tween);
            }
            AudioCommand::Pause(true) => self.level_track.pause(tween),
            AudioCommand::Pause(false) => self.level_track.resume(tween),
            AudioCommand::PlayFor(time) => self.play_for(time),
            AudioCommand::StopEffects => self.voices.drain(..).for_each(|(mut voice, _)| voice.stop(tween)),
            AudioCommand::Preload(path) => drop(self.decode(&path)),
        }
    }

    fn decode(&mut self, path: &AssetPath) -> Option<StaticSoundData> {
        let decode = || load_sound(&self.assets, path).as_ref().map(decoding::decode_effect);
        self.decoded.entry(path.clone()).or_insert_with(decode).clone()
    }

    fn play_effect(&mut self, path: &AssetPath, position: Option<Vec3>) {
        let (volume, panning) = self.listener.volume_and_panning(position);
        let Some(sound) = self.decode(path).filter(|_| volume > Decibels::SILENCE) else { return };
        self.pitch_variation = (self.pitch_variation + 3) % 7;
        // Speech is left at its pitch.
        let spread = if sound.duration().as_secs_f32() < 1.5 { 0.01 } else { 0.0 };
        let rate = 1.0 + (f64::from(self.pitch_variation) - 3.0) * spread;
        self.voices.retain(|(voice, _)| voice.state() != PlaybackState::Stopped);
        if self.voices.len() >= MAX_VOICES {
            self.voices.remove(0).0.stop(Tween::default());
        }
        let voice = self.level_track.play(sound.volume(volume).panning(panning).playback_rate(rate));
        self.voices.extend(voice.ok().map(|voice| (voice, position)));
    }

    fn play_loop(&mut self, channel: LoopChannel, path: Option<AssetPath>) {
        let slot = &mut self.loops[channel as usize];
        if slot.as_ref().map(|playing| &playing.path) == path.as_ref() {
            return;
        }
        // Fades run in decibels: these curves keep both loops audible through the middle.
        let fade = |easing| Tween { duration: CROSS_FADE, easing, ..Default::default() };
        if let Some(mut old) = slot.take().and_then(|playing| playing.handle) {
            old.stop(fade(Easing::InPowi(4)));
        }
        let track = if channel == LoopChannel::Music { &mut self.music_track } else { &mut self.level_track };
        *slot = path.map(|path| {
            let stream = load_sound(&self.assets, &path).map(decoding::stream_loop);
            let looped = stream.map(|stream| stream.fade_in_tween(fade(Easing::OutPowi(4))));
            PlayingLoop { path, handle: looped.and_then(|looped| track.play(looped).ok()) }
        });
    }

    fn set_listener(&mut self, listener: Listener) {
        let glide = Tween { duration: Duration::from_millis(40), ..Default::default() };
        if listener.under_water != self.listener.under_water {
            self.low_pass.set_cutoff(if listener.under_water { CUTOFF_UNDER_WATER } else { CUTOFF_IN_AIR }, glide);
        }
        self.listener = listener;
        for (voice, position) in self.voices.iter_mut().filter(|(_, position)| position.is_some()) {
            let (volume, panning) = listener.volume_and_panning(*position);
            voice.set_volume(volume, glide);
            voice.set_panning(panning, glide);
        }
    }
}

/// A sound that is missing or broken is named on standard error, and stays silent.
fn load_sound(assets: &Assets, path: &AssetPath) -> Option<Arc<Sound>> {
    assets.sound(path).inspect_err(|error| eprintln!("A sound can't be played. {error}")).ok()
}

fn decibels(gain: f32) -> Decibels {
    Decibels((20.0 * gain.log10()).max(Decibels::SILENCE.0))
}

#[cfg(test)]
mod tests {
    use ridgeline_formats::io::source::Files;

    use super::*;
    use crate::audio::test_backend::{TestMixer, tone};

    fn test_mixer() -> TestMixer {
        let mut files: Files =
            [("low", 300.0), ("high", 3000.0)].map(|(name, hertz)| (name.into(), tone(hertz))).into();
        files.insert("broken".into(), b"RIFF, and no more".to_vec());
        let mut mixer = TestMixer::new(Arc::new(Assets::new(Arc::new(files), Default::default())));
        mixer.handle(AudioCommand::SetListener(Listener { right: Vec3::X, ..Default::default() }));
        mixer
    }

    fn loudness_at(position: Vec3) -> [f32; 2] {
        let mut mixer = test_mixer();
        mixer.handle(AudioCommand::Effect("low".into(), Some(position)));
        mixer.record(0.1).rms()
    }

    #[test]
    fn an_effect_comes_from_its_side_and_fades_with_distance() {
        let [left, right] = loudness_at(Vec3::X * 4.0);
        assert!(right > left * 2.5 && left > 0.0, "{left} {right}");
        let (near, far) = (loudness_at(Vec3::Z * 4.0), loudness_at(Vec3::Z * 40.0));
        assert_eq!(near[0], near[1]);
        assert!(far[0] > 0.0 && far[0] < near[0] / 4.0);
        assert_eq!(loudness_at(Vec3::Z * SILENT_DISTANCE), [0.0, 0.0]);
    }

    #[test]
    fn turning_round_moves_a_playing_sound_to_the_other_ear() {
        let mut mixer = test_mixer();
        mixer.handle(AudioCommand::Effect("low".into(), Some(Vec3::X * 4.0)));
        mixer.handle(AudioCommand::SetListener(Listener { right: -Vec3::X, ..Default::default() }));
        mixer.record(0.1);
        let [left, right] = mixer.record(0.1).rms();
        assert!(left > right * 2.5);
    }

    #[test]
    fn music_cross_fades_and_loops() {
        let mut mixer = test_mixer();
        mixer.handle(AudioCommand::Loop(LoopChannel::Music, Some("low".into())));
        mixer.record(2.0);
        let full = mixer.record(0.1).amplitude_at(300.0);
        assert!(full > 0.15);
        mixer.handle(AudioCommand::Loop(LoopChannel::Music, Some("high".into())));
        mixer.record(0.7);
        let middle = mixer.record(0.1);
        assert!(middle.amplitude_at(300.0) > full / 3.0 && middle.amplitude_at(3000.0) > full / 3.0);
        mixer.record(1.0);
        let end = mixer.record(0.1);
        assert!(end.amplitude_at(300.0) < 0.002 && end.amplitude_at(3000.0) > 0.15);
    }

    #[test]
    fn volumes_pause_and_water_act_on_their_own_part_of_the_mix() {
        let heard = |command: AudioCommand| {
            let mut mixer = test_mixer();
            mixer.handle(AudioCommand::Loop(LoopChannel::Music, Some("low".into())));
            mixer.handle(command);
            mixer.record(1.6);
            mixer.handle(AudioCommand::Effect("high".into(), None));
            let sound = mixer.record(0.1);
            [300.0, 3000.0].map(|hertz| sound.amplitude_at(hertz) > 0.05)
        };
        assert_eq!(heard(AudioCommand::Pause(false)), [true, true]);
        assert_eq!(heard(AudioCommand::Pause(true)), [true, false]);
        assert_eq!(heard(AudioCommand::SetVolumes { music: 0.0, effects: 1.0 }), [false, true]);
        assert_eq!(heard(AudioCommand::SetVolumes { music: 1.0, effects: 0.0 }), [true, false]);
        let diving = Listener { under_water: true, ..Default::default() };
        assert_eq!(heard(AudioCommand::SetListener(diving)), [true, false]);
    }

    #[test]
    fn a_crowd_of_sounds_does_not_clip() {
        let mut mixer = test_mixer();
        (0..10).for_each(|_| mixer.handle(AudioCommand::Effect("low".into(), None)));
        let peak = mixer.record(0.2).peak();
        assert!(peak > 0.3 && peak < 0.99, "{peak}");
    }

    #[test]
    fn a_missing_or_broken_sound_is_silent() {
        let mut mixer = test_mixer();
        for name in ["broken", "missing"] {
            mixer.handle(AudioCommand::Effect(name.into(), None));
            mixer.handle(AudioCommand::Loop(LoopChannel::Ambience, Some(name.into())));
        }
        assert_eq!(mixer.record(0.1).peak(), 0.0);
    }
}
