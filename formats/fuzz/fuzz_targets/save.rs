#![no_main]

use ridgeline_formats::{
    io::{pack, source::Files},
    player::{
        save_slots::{ResumePoint, SaveLabel, SaveSlot},
        storage::PlayerFolder,
    },
    text,
};
use ridgeline_formats_fuzz::game::{self, FOLDER, WORLD};
use ridgeline_sim::{Save, State};
use xxhash_rust::xxh3::xxh3_64;

fn seeds() -> Vec<Vec<u8>> {
    let moment = |ticks| {
        let state = game::state_after(ticks);
        let resume = text::write("", &ResumePoint::Moment(state.to_save(&WORLD)), 0).unwrap();
        [[b"S", &*text::write("", &state, 0).unwrap()].concat(), [b"F", &*resume].concat()]
    };
    [0, 45, 100, 200].into_iter().flat_map(moment).collect()
}

/// Its checksum is made right, as someone who edits saves would make it.
fn with_snapshot(state: &[u8]) -> Option<Save> {
    let snapshot = format!("(checksum: {}, text: r####\"{}\"####)", xxh3_64(state), str::from_utf8(state).ok()?);
    Some(Save { snapshot: text::read("", snapshot.as_bytes()).ok()?, ..game::state_after(0).to_save(&WORLD) })
}

fn through_a_slot(resume: &[u8]) -> Option<Save> {
    let label = text::write("", &SaveLabel::default(), 0).unwrap();
    let files = Files::from([("label.ron".into(), label), ("resume.ron".into(), resume.into())]);
    std::fs::create_dir_all(FOLDER.path().join("saves")).unwrap();
    std::fs::write(FOLDER.path().join(SaveSlot::Quick.file_name()), pack::write(&files).unwrap()).unwrap();
    match SaveSlot::Quick.read(&PlayerFolder::new(FOLDER.path())).ok()?.resume {
        ResumePoint::Moment(save) => Some(save),
        ResumePoint::Start(_) => None,
    }
}

libfuzzer_sys::fuzz_target!(init: game::write_seeds(seeds()), |data: &[u8]| {
    let Some((&kind, text)) = data.split_first() else { return };
    let Some(save) = (if kind == b'F' { through_a_slot(text) } else { with_snapshot(text) }) else { return };
    // What a save that no longer fits begins the level with.
    game::play(&WORLD, &mut State::new(&WORLD, save.progress.clone().into()), 2);
    if let Ok(mut state) = State::from_save(&WORLD, &save) {
        game::play(&WORLD, &mut state, 40);
        std::hint::black_box((state.player(&WORLD), state.characters(&WORLD).count(), state.hash()));
    }
});
