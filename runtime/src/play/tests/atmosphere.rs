//! Emitters and looping sounds in play.

use ridgeline_formats::project::{
    atmosphere::{Emitter, LoopingSound},
    object::ObjectKind,
    story::{Action, Target, TriggerEvent},
};

use super::{fixture::Fixture, harness::Harness};
use crate::{audio::test_backend::tone, play::frame_views};

#[test]
fn triggers_light_a_fire_and_silence_a_hum() {
    let mut fixture = Fixture::new();
    fixture.project.definitions.music = Default::default();
    fixture.assets.insert("hum.wav".into(), tone(3000.0));
    fixture.place("one", ObjectKind::Emitter(Emitter { switchable: true, ..Emitter::default() }), 0.0, 4.0).off = true;
    let fire = Target::Object(fixture.level("one").last_id());
    let hum = LoopingSound { sound: "hum.wav".into(), switchable: true, ..LoopingSound::default() };
    fixture.place("one", ObjectKind::Sound(hum), 0.0, 2.0);
    let hum = Target::Object(fixture.level("one").last_id());
    fixture.trigger("one", TriggerEvent::Timer(1.0), vec![Action::TurnOn(fire), Action::Toggle(hum)]);
    let mut harness = Harness::in_editor(&fixture);
    let mut after = |seconds| {
        harness.wait(seconds);
        let sprites = frame_views::play_view(harness.session(), &harness.view.flow.options, [0; 3]).sprites;
        (
            sprites.iter().filter(|sprite| sprite.texture.is_some()).count() > 10,
            harness.record_after(0.3).rms()[0] > 0.01,
        )
    };
    assert_eq!([after(0.2), after(1.0)], [(false, true), (true, false)]);
}
