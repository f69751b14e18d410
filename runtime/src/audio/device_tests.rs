//! Devices come and go, and the game is left and returned to.

use std::{sync::Arc, time::Duration};

use kira::backend::cpal::cpal::ErrorKind;
use ridgeline_formats::{assets::Assets, io::source::Files};

use super::{
    AudioCommand, LoopChannel,
    test_backend::{TestMixer, tone},
};

const MUSIC_HERTZ: f32 = 300.0;
const SHOT_HERTZ: f32 = 3000.0;

/// Past its fade.
fn playing_music() -> TestMixer {
    let files = Files::from([("music".into(), tone(MUSIC_HERTZ)), ("shot".into(), tone(SHOT_HERTZ))]);
    let mut mixer = TestMixer::new(Arc::new(Assets::new(Arc::new(files), Default::default())));
    mixer.handle(AudioCommand::Loop(LoopChannel::Music, Some("music".into())));
    mixer.record(1.6);
    mixer
}

/// At its full volume, so not begun again, and with no shot from the time that nothing was heard.
#[track_caller]
fn assert_only_music(mixer: &mut TestMixer) {
    let sound = mixer.record(0.1);
    assert!(sound.amplitude_at(MUSIC_HERTZ) > 0.15 && sound.amplitude_at(SHOT_HERTZ) < 0.002);
}

#[test]
fn music_carries_on_when_a_device_is_unplugged_and_another_comes_later() {
    let mut mixer = playing_music();
    mixer.report(ErrorKind::DeviceNotAvailable);
    mixer.handle(AudioCommand::Effect("shot".into(), None));
    mixer.wait(2.9, false);
    assert!(!mixer.has_device());
    mixer.wait(1.0, true);
    assert_only_music(&mut mixer);
}

#[test]
fn a_new_default_device_is_opened_at_once_unless_the_system_has_moved_the_stream() {
    let mut mixer = playing_music();
    [ErrorKind::DeviceChanged, ErrorKind::Xrun].into_iter().for_each(|error| mixer.report(error));
    mixer.wait(1.0, false);
    assert!(mixer.has_device());
    mixer.report(ErrorKind::StreamInvalidated);
    mixer.wait(0.1, true);
    assert_eq!(mixer.devices_opened, 2);
    assert_only_music(&mut mixer);
}

#[test]
fn all_pauses_when_its_time_runs_out_and_resumes_where_it_was() {
    let mut mixer = playing_music();
    mixer.handle(AudioCommand::PlayFor(Duration::from_secs(2)));
    mixer.wait(1.9, true);
    assert_only_music(&mut mixer);
    mixer.wait(0.2, true);
    mixer.handle(AudioCommand::Effect("shot".into(), None));
    mixer.record(0.1);
    assert_eq!(mixer.record(0.1).peak(), 0.0);
    mixer.handle(AudioCommand::PlayFor(Duration::MAX));
    mixer.record(0.1);
    assert_only_music(&mut mixer);
}
