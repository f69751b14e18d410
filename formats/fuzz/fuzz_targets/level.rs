#![no_main]

use ridgeline_formats::{io::source::Files, project::Level};
use ridgeline_formats_fuzz::game::{self, DEFINITIONS, LEVEL};
use ridgeline_sim::{Setup, State};

// A level's text, and after a zero byte, if there is one, the definitions'.
libfuzzer_sys::fuzz_target!(init: game::write_seeds([LEVEL.into(), [LEVEL, b"\0", DEFINITIONS].concat()]), |data: &[u8]| {
    let mut texts = data.splitn(2, |&byte| byte == 0);
    let (text, definitions) = (texts.next().unwrap(), texts.next().unwrap_or(DEFINITIONS));
    let Ok((level, world)) = game::read_world(text, definitions) else { return };
    let old = Files::from([(Level::text_file("a"), text.to_vec())]);
    let edited = Level { title: "Edited".into(), links: Default::default(), ..level };
    assert!(Level::read(&edited.to_files_over(&old, "a").unwrap(), "a").unwrap() == edited);
    let mut state = State::new(&world, Setup::default());
    game::play(&world, &mut state, 40);
    assert_eq!(State::from_save(&world, &state.to_save(&world)).unwrap().hash(), state.hash());
});
