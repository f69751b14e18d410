//! Chimes that tell the player something. All are in the music's key of D.

use super::{
    instruments::{bell, drum, horn, marimba},
    sound::*,
    weapons::click,
};
use crate::{generator::NamedFn, random::Random};

pub(super) const ALL: &[NamedFn<Sound>] = &[
    ("hit_marker.wav", |_| ring(pitch(93.0), 0.016, &[(1.0, 1.0), (1.5, 0.5)]).one_shot(0.35)),
    ("pickup.wav", |_| arpeggio(marimba, 0.055, &[74, 81, 86]).one_shot(0.5)),
    ("pickup_weapon.wav", pickup_weapon),
    ("key.wav", |_| arpeggio(bell, 0.07, &[81, 86, 88, 93]).one_shot(0.5)),
    ("objective.wav", |_| arpeggio(bell, 0.14, &[69, 74, 81]).one_shot(0.55)),
    ("dialogue.wav", |_| arpeggio(marimba, 0.08, &[69, 74]).one_shot(0.35)),
    ("menu_move.wav", |_| ring(pitch(81.0), 0.022, &[(1.0, 1.0), (4.0, 0.2)]).one_shot(0.25)),
    ("menu_accept.wav", |_| arpeggio(marimba, 0.06, &[74, 81]).one_shot(0.4)),
    ("win.wav", win),
];

pub(super) fn arpeggio(instrument: fn(f32) -> Sound, gap: f32, notes: &[u8]) -> Sound {
    let add =
        |sum: Sound, (index, &note): (usize, &u8)| sum.with(gap * index as f32, 1.0, instrument(pitch(note.into())));
    notes.iter().enumerate().fold(Sound::default(), add)
}

fn pickup_weapon(mut random: Random) -> Sound {
    click(&mut random, 600.0)
        .with(0.09, 1.0, click(&mut random, 950.0))
        .with(0.13, 0.6, arpeggio(marimba, 0.05, &[62, 69, 74, 78]))
        .one_shot(0.6)
}

fn win(mut random: Random) -> Sound {
    let chords =
        [(0.0, 0.13, [58, 65, 70]), (0.17, 0.13, [58, 65, 70]), (0.34, 0.3, [60, 67, 72]), (0.72, 1.1, [62, 69, 78])];
    let mut fanfare = Sound::default();
    for (time, seconds, notes) in chords {
        for note in notes.into_iter().chain([notes[0] - 12]) {
            fanfare.add(time, 0.4, &horn(&mut random, pitch(note as f32), seconds));
        }
        fanfare.add(time, 0.5, &drum(&mut random, 73.0));
    }
    fanfare.with(0.72, 0.2, arpeggio(bell, 0.08, &[74, 78, 81, 86])).reverb(0.25, 1.0).one_shot(0.75)
}
