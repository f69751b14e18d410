//! Carries out audio commands: positional effects, and loops that cross-fade.

use std::{collections::BTreeMap, sync::Arc, time::Duration};

use glam::Vec3;
use ridgeline_formats::{AssetPath, assets::Assets, audio::Sound};

use super::{
    listener::{Acoustics, Listener},
    placed_loops::{PlacedLoop, PlacedLoops},
};
use crate::platform::{self, Bus, Effect, Filter, Loop, SoundOutput, Voice};

const MAX_VOICES: usize = 48;
const CROSS_FADE: Duration = Duration::from_millis(1500);
const GLIDE: Duration = Duration::from_millis(40);
const ACOUSTICS_GLIDE: Duration = Duration::from_millis(350);
const QUIETEST_GAIN: f32 = 0.001;
/// Hertz.
const CUTOFF_IN_AIR: f64 = 20_000.0;
const CUTOFF_UNDER_WATER: f64 = 600.0;
/// Of the weather in a closed room to that in the open.
const SHELTERED_CUTOFF_RATIO: f32 = 0.04;

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum AudioCommand {
    /// A sound effect, which pauses with the level. With no position it is the player's own.
    Effect(AssetPath, Option<Vec3>),
    UiSound(AssetPath),
    /// Sets the loop that a channel plays.
    Loop(LoopChannel, Option<AssetPath>),
    SetListener(Listener),
    /// Replaces those that were set before. One with the same id and sound plays on.
    SetPlacedLoops(Vec<PlacedLoop>),
    SetAcoustics(Acoustics),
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

pub(super) struct Mixer {
    pub(super) output: SoundOutput,
    assets: Arc<Assets>,
    /// How long until everything pauses.
    time_left: Duration,
    /// Each with its length in seconds.
    decoded: BTreeMap<AssetPath, Option<(Effect, f32)>>,
    voices: Vec<(Voice, Option<Vec3>)>,
    loops: [Option<(AssetPath, Option<Loop>)>; 2],
    placed_loops: PlacedLoops,
    listener: Listener,
    /// Cycles through small pitch changes, so that repeated shots don't sound identical.
    pitch_variation: u8,
}

impl Mixer {
    pub(super) fn new(assets: Arc<Assets>) -> Option<Self> {
        Some(Self {
            output: SoundOutput::new(CUTOFF_IN_AIR)?,
            assets,
            time_left: Duration::MAX,
            decoded: BTreeMap::new(),
            voices: Vec::new(),
            loops: [None, None],
            placed_loops: PlacedLoops::default(),
            listener: Listener::default(),
            pitch_variation: 0,
        })
    }

    /// `elapsed` is the time since the last call.
    pub(super) fn count_down(&mut self, elapsed: Duration) {
        self.handle(AudioCommand::PlayFor(self.time_left.saturating_sub(elapsed)));
    }

    pub(super) fn handle(&mut self, command: AudioCommand) {
        match command {
            // They would all be heard at once when it resumes.
            AudioCommand::Effect(..) | AudioCommand::UiSound(_) if self.time_left.is_zero() => {}
            AudioCommand::Effect(path, position) => self.play_effect(&path, position),
            AudioCommand::UiSound(path) => {
                if let Some((effect, _)) = decode(&mut self.decoded, &self.output, &self.assets, &path) {
                    self.output.play(effect, Bus::Menus, self.listener.placement(None), 1.0);
                }
            }
            AudioCommand::Loop(channel, path) => self.play_loop(channel, path),
            AudioCommand::SetListener(listener) => self.set_listener(listener),
            AudioCommand::SetPlacedLoops(loops) => {
                self.placed_loops.wanted = loops;
                self.update_placed_loops();
            }
            AudioCommand::SetAcoustics(acoustics) => self.set_acoustics(acoustics),
            AudioCommand::SetVolumes { music, effects } => {
                for (bus, gain) in [(Bus::Music, music), (Bus::Level, effects), (Bus::Menus, effects)] {
                    self.output.set_volume(bus, gain);
                }
            }
            AudioCommand::Pause(pauses) => self.output.pause_level(pauses),
            AudioCommand::PlayFor(time) => {
                self.time_left = time;
                self.output.suspend(time.is_zero());
            }
            AudioCommand::StopEffects => self.voices.drain(..).for_each(|(voice, _)| voice.stop()),
            AudioCommand::Preload(path) => _ = decode(&mut self.decoded, &self.output, &self.assets, &path),
        }
    }

    fn play_effect(&mut self, path: &AssetPath, position: Option<Vec3>) {
        let placement = self.listener.placement(position);
        let decoded = decode(&mut self.decoded, &self.output, &self.assets, path);
        let Some((effect, seconds)) = decoded.filter(|_| placement.gain > QUIETEST_GAIN) else { return };
        self.pitch_variation = (self.pitch_variation + 3) % 7;
        // Speech is left at its pitch.
        let spread = if *seconds < 1.5 { 0.01 } else { 0.0 };
        let rate = 1.0 + (f64::from(self.pitch_variation) - 3.0) * spread;
        self.voices.retain(|(voice, _)| !voice.has_ended());
        if self.voices.len() >= MAX_VOICES {
            self.voices.remove(0).0.stop();
        }
        self.voices.extend(self.output.play(effect, Bus::Level, placement, rate).map(|voice| (voice, position)));
    }

    fn play_loop(&mut self, channel: LoopChannel, path: Option<AssetPath>) {
        let slot = &mut self.loops[channel as usize];
        if slot.as_ref().map(|(playing, _)| playing) == path.as_ref() {
            return;
        }
        if let Some((_, Some(old))) = slot.take() {
            old.fade_out(CROSS_FADE);
        }
        let bus = if channel == LoopChannel::Music { Bus::Music } else { Bus::Level };
        *slot = path.map(|path| {
            let playing = load_sound(&self.assets, &path).and_then(|it| self.output.play_loop(it, bus, CROSS_FADE));
            (path, playing)
        });
    }

    fn set_listener(&mut self, listener: Listener) {
        if listener.under_water != self.listener.under_water {
            let cutoff = if listener.under_water { CUTOFF_UNDER_WATER } else { CUTOFF_IN_AIR };
            self.output.set_cutoff(Filter::Level, cutoff, GLIDE);
        }
        self.listener = listener;
        for (voice, position) in self.voices.iter_mut().filter(|(_, position)| position.is_some()) {
            voice.move_to(listener.placement(*position), GLIDE);
        }
        self.update_placed_loops();
    }

    fn update_placed_loops(&mut self) {
        let Self { output, assets, decoded, .. } = self;
        self.placed_loops.update(&self.listener, &mut |path, bus, rate| {
            let (effect, _) = decode(decoded, output, assets, path)?;
            output.repeat(effect, bus, rate)
        });
    }

    fn set_acoustics(&mut self, Acoustics { echo, size, shelter }: Acoustics) {
        self.output.set_reverb(echo, size, ACOUSTICS_GLIDE);
        let cutoff = CUTOFF_IN_AIR * f64::from(SHELTERED_CUTOFF_RATIO.powf(shelter));
        self.output.set_cutoff(Filter::Weather, cutoff, ACOUSTICS_GLIDE);
    }
}

fn decode<'a>(
    decoded: &'a mut BTreeMap<AssetPath, Option<(Effect, f32)>>,
    output: &SoundOutput,
    assets: &Assets,
    path: &AssetPath,
) -> Option<&'a (Effect, f32)> {
    let decode = |sound: Arc<Sound>| Some((output.decode(&sound)?, sound.frames() as f32 / sound.rate() as f32));
    decoded.entry(path.clone()).or_insert_with(|| load_sound(assets, path).and_then(decode)).as_ref()
}

/// A sound that is missing or broken is named in the log, and stays silent.
fn load_sound(assets: &Assets, path: &AssetPath) -> Option<Arc<Sound>> {
    assets.sound(path).inspect_err(|error| platform::log(&format!("A sound can't be played. {error}"))).ok()
}

#[cfg(test)]
mod tests {
    use ridgeline_formats::io::source::Files;

    use super::*;
    use crate::audio::{
        listener::SILENT_DISTANCE,
        test_backend::{TestMixer, tone},
    };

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

    fn placed(id: u32, sound: &str, source: Option<(Vec3, f32)>) -> PlacedLoop {
        PlacedLoop { id: ridgeline_formats::project::Id(id), sound: sound.into(), volume: 1.0, source }
    }

    #[test]
    fn a_placed_sound_loops_from_its_side_fades_with_distance_and_stops() {
        let mut mixer = test_mixer();
        mixer.handle(AudioCommand::SetPlacedLoops(vec![placed(4, "low", Some((Vec3::X * 2.0, 10.0)))]));
        mixer.record(1.2);
        let [left, right] = mixer.record(0.1).rms();
        assert!(right > left * 2.5 && left > 0.0, "{left} {right}");
        let mut after = |command| {
            mixer.handle(command);
            mixer.record(0.2);
            mixer.record(0.1).rms()[1]
        };
        let back = Listener { position: Vec3::X * -6.0, right: Vec3::X, under_water: false };
        let far = after(AudioCommand::SetListener(back));
        assert!(far > 0.0 && far < right / 4.0, "{far}");
        assert!(after(AudioCommand::SetPlacedLoops(Vec::new())) < 1e-5);
    }

    #[test]
    fn of_too_many_placed_sounds_the_nearest_are_heard() {
        let mut mixer = test_mixer();
        let crowd = (1..200).map(|id| placed(id, "low", Some((Vec3::Z * 9.5, 10.0))));
        mixer.handle(AudioCommand::SetPlacedLoops(crowd.chain([placed(400, "high", Some((Vec3::Z, 10.0)))]).collect()));
        mixer.record(0.2);
        assert!(mixer.record(0.1).amplitude_at(3000.0) > 0.05);
    }

    #[test]
    fn shelter_dulls_the_weather_and_nothing_else() {
        let heard = |sound: &str, source, shelter| {
            let mut mixer = test_mixer();
            mixer.handle(AudioCommand::SetPlacedLoops(vec![placed(4, sound, source)]));
            mixer.handle(AudioCommand::SetAcoustics(Acoustics { shelter, ..Default::default() }));
            mixer.record(0.4);
            mixer.record(0.1).rms()[0]
        };
        let open = heard("high", None, 0.0);
        assert!(heard("high", None, 1.0) < open / 5.0);
        assert!(heard("low", None, 1.0) > open / 2.0 && heard("high", Some((Vec3::ZERO, 9.0)), 1.0) > open / 2.0);
    }

    #[test]
    fn a_sound_rings_on_in_a_room_and_longer_in_a_hall() {
        let [open, room, hall] = [(0.0, 0.0), (0.3, 0.2), (0.3, 1.0)].map(|(echo, size)| {
            let mut mixer = test_mixer();
            mixer.handle(AudioCommand::SetAcoustics(Acoustics { echo, size, shelter: 0.0 }));
            mixer.record(0.4);
            mixer.handle(AudioCommand::Effect("low".into(), None));
            mixer.record(1.2);
            mixer.record(0.2).rms()[0]
        });
        assert!(open < 1e-5 && room > 1e-4 && hall > room * 2.0, "{open} {room} {hall}");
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
