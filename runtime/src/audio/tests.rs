//! Files of every kind are heard in the mix, from a project and from a pack.

use std::sync::Arc;

use ridgeline_formats::{
    assets::{AssetKind, Assets},
    export::cook::Cooker,
    io::source::Files,
};
use ridgeline_test_support::{corpus, sounds};

use super::{AudioCommand, LoopChannel, test_backend::TestMixer};

/// The loudest sample in each tenth of a second.
fn peaks(files: &Files, command: AudioCommand, seconds: f32) -> Vec<f32> {
    let mut mixer = TestMixer::new(Arc::new(Assets::new(Arc::new(files.clone()), Default::default())));
    mixer.handle(command);
    (0..(seconds * 10.0) as usize).map(|_| mixer.record(0.1).peak()).collect()
}

fn assert_heard(name: &str, bytes: Vec<u8>, seconds: f32) {
    const AUDIBLE: f32 = 0.02;
    let (project, imports) = (Files::from([(name.into(), bytes)]), Default::default());
    let mut cooker = Cooker::new(Arc::new(project.clone()), &imports, Vec::new());
    cooker.add(AssetKind::Sound, &name.into()).unwrap();
    for files in [project, cooker.finish().0] {
        let effect = peaks(&files, AudioCommand::Effect(name.into(), None), seconds + 0.4);
        let heard = effect.iter().take_while(|&&peak| peak > AUDIBLE).count() as f32 / 10.0;
        assert!((heard - seconds).abs() < 0.15 && effect.last() < Some(&AUDIBLE), "{name}: {effect:?}");
        // The first second is the fade.
        let music = peaks(&files, AudioCommand::Loop(LoopChannel::Music, Some(name.into())), 1.2 + seconds * 2.0);
        assert!(music[10..].iter().all(|&peak| peak > AUDIBLE), "{name}: {music:?}");
    }
}

#[test]
fn awkward_files_play_whole_as_effects_and_loop_as_music() {
    std::thread::scope(|scope| {
        for (name, bytes) in sounds::irregular_files() {
            scope.spawn(move || assert_heard(name, bytes, sounds::SECONDS));
        }
    });
}

#[test]
#[ignore = "needs the corpus"]
fn reported_files_play_whole_as_effects_and_loop_as_music() {
    let corpus = corpus();
    std::thread::scope(|scope| {
        for (name, seconds) in [
            ("sounds/six.flac", 2.0),
            ("sounds/six.ogg", 2.0),
            ("sounds/piped.flac", 2.0),
            ("sounds/vbr.mp3", 5.04),
            ("wav-streamed/piped.wav", 0.4),
            ("wav-streamed/recorded.wav", 0.4),
        ] {
            let bytes = std::fs::read(corpus.join("reported").join(name)).unwrap();
            scope.spawn(move || assert_heard(name, bytes, seconds));
        }
    });
}
