//! Plays audio commands through kira: positional effects, and loops that cross-fade.

use std::{collections::BTreeMap, convert::Infallible, sync::Arc, time::Duration};

use glam::Vec3;
use kira::{
    AudioManager, AudioManagerSettings, Decibels, Easing, Tween,
    backend::Backend,
    effect::{
        compressor::CompressorBuilder,
        filter::{FilterBuilder, FilterHandle},
    },
    sound::{
        PlaybackState,
        static_sound::{StaticSoundData, StaticSoundHandle},
        streaming::StreamingSoundHandle,
    },
    track::{MainTrackBuilder, TrackBuilder, TrackHandle},
};
use ridgeline_formats::{AssetPath, assets::Assets, sound::Sound};

use super::decoding;

/// Metres within which a sound is at full volume, and beyond which it is silent.
const NEAR: f32 = 5.0;
const FAR: f32 = 160.0;
const MOST_VOICES: usize = 48;
const CROSS_FADE: Duration = Duration::from_millis(1500);
/// Hertz.
const CLEAR: f64 = 20_000.0;
const MUFFLED: f64 = 600.0;

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Cue {
    /// A sound effect, which pauses with the level. With no position it is the player's own.
    Effect(AssetPath, Option<Vec3>),
    Interface(AssetPath),
    /// Sets the loop that a channel plays.
    Loop(Layer, Option<AssetPath>),
    Listen(Ears),
    Volumes {
        music: f32,
        effects: f32,
    },
    Pause(bool),
    /// Stops the level's effects, when another level or a save is loaded.
    Hush,
    /// Decodes an effect ahead of its first use.
    Prepare(AssetPath),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Layer {
    Music,
    Ambience,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Ears {
    pub(crate) position: Vec3,
    pub(crate) right: Vec3,
    pub(crate) under_water: bool,
}

impl Ears {
    fn volume_and_panning(&self, place: Option<Vec3>) -> (Decibels, f32) {
        let offset = place.map_or(Vec3::ZERO, |place| place - self.position);
        let distance = offset.length();
        let gain = (NEAR / distance.max(NEAR)).powf(0.8) * (1.0 - distance / FAR).max(0.0);
        // A very near sound is heard in both ears.
        (decibels(gain), 0.85 * offset.dot(self.right) / distance.max(1.5))
    }
}

struct Playing {
    path: AssetPath,
    handle: Option<StreamingSoundHandle<Infallible>>,
}

pub(super) struct Mixer<B: Backend> {
    #[cfg_attr(not(test), expect(dead_code, reason = "it holds the device open"))]
    pub(super) manager: AudioManager<B>,
    assets: Arc<Assets>,
    level: TrackHandle,
    interface: TrackHandle,
    music: TrackHandle,
    muffle: FilterHandle,
    decoded: BTreeMap<AssetPath, Option<StaticSoundData>>,
    voices: Vec<(StaticSoundHandle, Option<Vec3>)>,
    loops: [Option<Playing>; 2],
    ears: Ears,
    /// Cycles through small pitch changes, so that repeated shots don't sound identical.
    variation: u8,
}

impl<B: Backend<Settings: Default>> Mixer<B> {
    pub(super) fn new(assets: Arc<Assets>) -> Option<Self> {
        let limiter = CompressorBuilder::new().threshold(-8.0).ratio(8.0).attack_duration(Duration::from_micros(50));
        let main_track_builder = MainTrackBuilder::new().with_effect(limiter);
        let mut manager = AudioManager::new(AudioManagerSettings { main_track_builder, ..Default::default() }).ok()?;
        let mut level = TrackBuilder::new();
        let muffle = level.add_effect(FilterBuilder::new().cutoff(CLEAR));
        Some(Self {
            level: manager.add_sub_track(level).ok()?,
            interface: manager.add_sub_track(TrackBuilder::new()).ok()?,
            music: manager.add_sub_track(TrackBuilder::new()).ok()?,
            manager,
            assets,
            muffle,
            decoded: BTreeMap::new(),
            voices: Vec::new(),
            loops: [None, None],
            ears: Ears::default(),
            variation: 0,
        })
    }

    pub(super) fn take(&mut self, cue: Cue) {
        let soon = Tween::default();
        match cue {
            Cue::Effect(path, place) => self.play_effect(&path, place),
            Cue::Interface(path) => drop(self.decode(&path).map(|sound| self.interface.play(sound))),
            Cue::Loop(layer, path) => self.play_loop(layer, path),
            Cue::Listen(ears) => self.listen(ears),
            Cue::Volumes { music, effects } => {
                self.music.set_volume(decibels(music), soon);
                self.level.set_volume(decibels(effects), soon);
                self.interface.set_volume(decibels(effects), soon);
            }
            Cue::Pause(true) => self.level.pause(soon),
            Cue::Pause(false) => self.level.resume(soon),
            Cue::Hush => self.voices.drain(..).for_each(|(mut voice, _)| voice.stop(soon)),
            Cue::Prepare(path) => drop(self.decode(&path)),
        }
    }

    fn decode(&mut self, path: &AssetPath) -> Option<StaticSoundData> {
        let decode = || open(&self.assets, path).as_ref().map(decoding::effect);
        self.decoded.entry(path.clone()).or_insert_with(decode).clone()
    }

    fn play_effect(&mut self, path: &AssetPath, place: Option<Vec3>) {
        let (volume, panning) = self.ears.volume_and_panning(place);
        let Some(sound) = self.decode(path).filter(|_| volume > Decibels::SILENCE) else { return };
        self.variation = (self.variation + 3) % 7;
        // Speech is left at its pitch.
        let spread = if sound.duration().as_secs_f32() < 1.5 { 0.01 } else { 0.0 };
        let rate = 1.0 + (f64::from(self.variation) - 3.0) * spread;
        self.voices.retain(|(voice, _)| voice.state() != PlaybackState::Stopped);
        if self.voices.len() >= MOST_VOICES {
            self.voices.remove(0).0.stop(Tween::default());
        }
        let voice = self.level.play(sound.volume(volume).panning(panning).playback_rate(rate));
        self.voices.extend(voice.ok().map(|voice| (voice, place)));
    }

    fn play_loop(&mut self, layer: Layer, path: Option<AssetPath>) {
        let slot = &mut self.loops[layer as usize];
        if slot.as_ref().map(|playing| &playing.path) == path.as_ref() {
            return;
        }
        // Fades run in decibels: these curves keep both loops audible through the middle.
        let fade = |easing| Tween { duration: CROSS_FADE, easing, ..Default::default() };
        if let Some(mut old) = slot.take().and_then(|playing| playing.handle) {
            old.stop(fade(Easing::InPowi(4)));
        }
        let track = if layer == Layer::Music { &mut self.music } else { &mut self.level };
        *slot = path.map(|path| {
            let stream = open(&self.assets, &path).map(decoding::looped);
            let looped = stream.map(|stream| stream.fade_in_tween(fade(Easing::OutPowi(4))));
            Playing { path, handle: looped.and_then(|looped| track.play(looped).ok()) }
        });
    }

    fn listen(&mut self, ears: Ears) {
        let glide = Tween { duration: Duration::from_millis(40), ..Default::default() };
        if ears.under_water != self.ears.under_water {
            self.muffle.set_cutoff(if ears.under_water { MUFFLED } else { CLEAR }, glide);
        }
        self.ears = ears;
        for (voice, place) in self.voices.iter_mut().filter(|(_, place)| place.is_some()) {
            let (volume, panning) = ears.volume_and_panning(*place);
            voice.set_volume(volume, glide);
            voice.set_panning(panning, glide);
        }
    }
}

/// A sound that is missing or broken is named on standard error, and stays silent.
fn open(assets: &Assets, path: &AssetPath) -> Option<Arc<Sound>> {
    assets.sound(path).inspect_err(|error| eprintln!("A sound can't be played. {error}")).ok()
}

fn decibels(gain: f32) -> Decibels {
    Decibels((20.0 * gain.log10()).max(Decibels::SILENCE.0))
}

#[cfg(test)]
mod tests {
    use ridgeline_formats::source::Files;

    use super::*;
    use crate::audio::capture::{Studio, tone};

    fn studio() -> Studio {
        let mut files: Files =
            [("low", 300.0), ("high", 3000.0)].map(|(name, hertz)| (name.into(), tone(hertz))).into();
        files.insert("broken".into(), b"RIFF, and no more".to_vec());
        let mut studio = Studio::new(Arc::new(Assets::new(Arc::new(files), Default::default())));
        studio.take(Cue::Listen(Ears { right: Vec3::X, ..Default::default() }));
        studio
    }

    fn loudness_at(place: Vec3) -> [f32; 2] {
        let mut studio = studio();
        studio.take(Cue::Effect("low".into(), Some(place)));
        studio.record(0.1).loudness()
    }

    #[test]
    fn an_effect_comes_from_its_side_and_fades_with_distance() {
        let [left, right] = loudness_at(Vec3::X * 4.0);
        assert!(right > left * 2.5 && left > 0.0, "{left} {right}");
        let (near, far) = (loudness_at(Vec3::Z * 4.0), loudness_at(Vec3::Z * 40.0));
        assert_eq!(near[0], near[1]);
        assert!(far[0] > 0.0 && far[0] < near[0] / 4.0);
        assert_eq!(loudness_at(Vec3::Z * FAR), [0.0, 0.0]);
    }

    #[test]
    fn turning_round_moves_a_playing_sound_to_the_other_ear() {
        let mut studio = studio();
        studio.take(Cue::Effect("low".into(), Some(Vec3::X * 4.0)));
        studio.take(Cue::Listen(Ears { right: -Vec3::X, ..Default::default() }));
        studio.record(0.1);
        let [left, right] = studio.record(0.1).loudness();
        assert!(left > right * 2.5);
    }

    #[test]
    fn music_cross_fades_and_loops() {
        let mut studio = studio();
        studio.take(Cue::Loop(Layer::Music, Some("low".into())));
        studio.record(2.0);
        let full = studio.record(0.1).strength(300.0);
        assert!(full > 0.15);
        studio.take(Cue::Loop(Layer::Music, Some("high".into())));
        studio.record(0.7);
        let middle = studio.record(0.1);
        assert!(middle.strength(300.0) > full / 3.0 && middle.strength(3000.0) > full / 3.0);
        studio.record(1.0);
        let end = studio.record(0.1);
        assert!(end.strength(300.0) < 0.002 && end.strength(3000.0) > 0.15);
    }

    #[test]
    fn volumes_pause_and_water_act_on_their_own_part_of_the_mix() {
        let heard = |cue: Cue| {
            let mut studio = studio();
            studio.take(Cue::Loop(Layer::Music, Some("low".into())));
            studio.take(cue);
            studio.record(1.6);
            studio.take(Cue::Effect("high".into(), None));
            let sound = studio.record(0.1);
            [300.0, 3000.0].map(|hertz| sound.strength(hertz) > 0.05)
        };
        assert_eq!(heard(Cue::Pause(false)), [true, true]);
        assert_eq!(heard(Cue::Pause(true)), [true, false]);
        assert_eq!(heard(Cue::Volumes { music: 0.0, effects: 1.0 }), [false, true]);
        assert_eq!(heard(Cue::Volumes { music: 1.0, effects: 0.0 }), [true, false]);
        assert_eq!(heard(Cue::Listen(Ears { under_water: true, ..Default::default() })), [true, false]);
    }

    #[test]
    fn a_crowd_of_sounds_does_not_clip() {
        let mut studio = studio();
        (0..10).for_each(|_| studio.take(Cue::Effect("low".into(), None)));
        let peak = studio.record(0.2).peak();
        assert!(peak > 0.3 && peak < 0.99, "{peak}");
    }

    #[test]
    fn a_missing_or_broken_sound_is_silent() {
        let mut studio = studio();
        for name in ["broken", "missing"] {
            studio.take(Cue::Effect(name.into(), None));
            studio.take(Cue::Loop(Layer::Ambience, Some(name.into())));
        }
        assert_eq!(studio.record(0.1).peak(), 0.0);
    }
}
