//! Three pieces in D minor that share one theme: a rise from D through the fifth.
//!
//! A score is words, one to each step of a bar: a note such as `F#4` begins, `-` holds it and `.` rests.
//! Bar lines are only for the reader. A pattern's words are instead numbers that pick notes from the bar's chord.

use super::{instruments::*, sound::*};
use crate::{generator::NamedFn, random::Random};

pub(super) const ALL: &[NamedFn<Sound>] = &[("title.wav", title), ("calm.wav", calm), ("combat.wav", combat)];

type Instrument = fn(&mut Random, f32, f32) -> Sound;
/// The root, the fifth, the octave, the tenth and the twelfth, as MIDI notes.
type Chord = [f32; 5];

const fn chord(root: f32, third: f32) -> Chord {
    [root, root + 7.0, root + 12.0, root + 12.0 + third, root + 19.0]
}

const D_MINOR: Chord = chord(50.0, 3.0);
const G_MINOR: Chord = chord(43.0, 3.0);
const A_MINOR: Chord = chord(45.0, 3.0);
const F_MAJOR: Chord = chord(53.0, 4.0);
const G_MAJOR: Chord = chord(43.0, 4.0);
const A_MAJOR: Chord = chord(45.0, 4.0);
const B_FLAT: Chord = chord(46.0, 4.0);
const C_MAJOR: Chord = chord(48.0, 4.0);

struct Arrangement {
    random: Random,
    /// The seconds in one step.
    step: f32,
    steps_per_bar: usize,
    /// One for each bar.
    chords: &'static [Chord],
    /// What goes through the hall's echo, and what stays close.
    wet: Sound,
    dry: Sound,
}

fn note(word: &str) -> f32 {
    let letter = "C.D.EF.G.A.B".find(&word[..1]).expect("a score's notes begin with A to G");
    let octave = word.as_bytes()[word.len() - 1] - b'0';
    letter as f32 + 12.0 * f32::from(octave + 1) + f32::from(word.contains('#')) - f32::from(word.contains('b'))
}

/// Each word that begins something, with its step and how many steps it lasts.
fn events(score: &str) -> Vec<(&str, usize, usize)> {
    let words: Vec<&str> = score.split_whitespace().filter(|&word| word != "|").collect();
    let held = |from: usize| 1 + words[from + 1..].iter().take_while(|&&word| word == "-").count();
    words
        .iter()
        .enumerate()
        .filter(|(_, word)| !["-", "."].contains(word))
        .map(|(at, &word)| (word, at, held(at)))
        .collect()
}

impl Arrangement {
    fn new(random: Random, step: f32, steps_per_bar: usize, chords: &'static [Chord]) -> Self {
        Self { random, step, steps_per_bar, chords, wet: Sound::default(), dry: Sound::default() }
    }

    /// When a step begins, and how hard it is played: a little unevenly, and harder on the beat.
    fn humanise(&mut self, bar: usize, step: usize) -> (f32, f32) {
        let accent = if step.is_multiple_of(2) { 1.0 } else { 0.82 };
        ((bar * self.steps_per_bar + step) as f32 * self.step, accent * self.random.between(0.88, 1.0))
    }

    fn play(&mut self, instrument: Instrument, gain: f32, note: f32, (bar, step, steps): (usize, usize, usize)) {
        let (time, force) = self.humanise(bar, step);
        let sound = instrument(&mut self.random, pitch(note), steps as f32 * self.step);
        // Echo would muddy the low notes.
        if note < 48.0 { &mut self.dry } else { &mut self.wet }.add(time, gain * force, &sound);
    }

    fn melody(&mut self, instrument: Instrument, gain: f32, transpose: f32, first_bar: usize, score: &str) {
        for (word, step, steps) in events(score) {
            self.play(instrument, gain, note(word) + transpose, (first_bar, step, steps));
        }
    }

    /// Plays `pattern` in every bar. Each digit of a word is one note of that bar's chord.
    fn accompany(&mut self, instrument: Instrument, gain: f32, transpose: f32, pattern: &str) {
        for (bar, chord) in self.chords.iter().enumerate() {
            for (word, step, steps) in events(pattern) {
                for digit in word.bytes() {
                    self.play(instrument, gain, chord[usize::from(digit - b'0')] + transpose, (bar, step, steps));
                }
            }
        }
    }

    /// Plays `pattern` in each of `bars`; `x` is a full stroke and `o` a light one.
    fn beat(
        &mut self,
        drum: fn(&mut Random) -> Sound,
        gain: f32,
        bars: impl IntoIterator<Item = usize>,
        pattern: &str,
    ) {
        for bar in bars {
            for (word, step, _) in events(pattern) {
                let (time, force) = self.humanise(bar, step);
                self.dry.add(time, gain * force * if word == "x" { 1.0 } else { 0.45 }, &drum(&mut self.random));
            }
        }
    }

    fn finish(self, echo: f32, drive: f32, level: f32) -> Sound {
        let seconds = (self.chords.len() * self.steps_per_bar) as f32 * self.step;
        self.wet.reverb(echo, 2.4).with(0.0, 1.0, self.dry).looped(seconds).overdrive(drive).normalise(level)
    }
}

/// A broad march in six-eight: the horn states the theme, and the flute joins it for the answer.
fn title(random: Random) -> Sound {
    const CHORDS: &[Chord] = &[
        D_MINOR, C_MAJOR, B_FLAT, F_MAJOR, G_MINOR, D_MINOR, B_FLAT, A_MAJOR, //
        D_MINOR, C_MAJOR, B_FLAT, F_MAJOR, G_MINOR, B_FLAT, A_MAJOR, D_MINOR,
    ];
    const CALL: &str = "D4 - - A4 - - | G4 - F4 E4 - C4 | D4 - F4 Bb4 - C5 | A4 - - - - . | \
                        Bb4 - A4 G4 - Bb4 | A4 - F4 D4 - E4 | F4 - G4 F4 - D4 | E4 - - - . A3";
    const ANSWER: &str = "D4 - - A4 - - | C5 - Bb4 G4 - E4 | F4 - Bb4 D5 - E5 | F5 - - C5 - - | \
                          D5 - C5 Bb4 - G4 | F4 - Bb4 D5 - - | C#5 - A4 G4 - E4 | D4 - - - - .";
    let mut piece = Arrangement::new(random, 0.28, 6, CHORDS);
    piece.melody(horn, 0.5, 0.0, 0, CALL);
    piece.melody(horn, 0.5, 0.0, 8, ANSWER);
    piece.melody(flute, 0.17, 12.0, 8, ANSWER);
    piece.accompany(guitar, 0.26, 0.0, "0 1 2 3 2 1");
    piece.accompany(strings, 0.12, 0.0, "234 - - - - -");
    piece.accompany(bass, 0.36, -12.0, "0 - - 0 - 1");
    piece.beat(|random| drum(random, 73.4), 0.42, 0..16, "x . . o . o");
    piece.beat(snare, 0.17, 8..15, ". . o x . o");
    piece.beat(snare, 0.2, [7], "o . o x x x");
    piece.beat(|random| cymbal(random, 0.4), 0.12, [0, 8, 12], "x");
    piece.finish(0.26, 0.7, 0.8)
}

/// A slow waltz for guitar and flute, with rests in it so that it can stay in the background.
fn calm(random: Random) -> Sound {
    const CHORDS: &[Chord] = &[
        D_MINOR, G_MAJOR, D_MINOR, A_MINOR, B_FLAT, F_MAJOR, G_MINOR, A_MINOR, //
        B_FLAT, C_MAJOR, F_MAJOR, D_MINOR, B_FLAT, G_MINOR, A_MINOR, C_MAJOR,
    ];
    const TUNE: &str = "D5 - - - A5 - | G5 - - - D5 E5 | F5 - - E5 D5 - | E5 - - - - . | \
                        . . D5 - F5 G5 | A5 - - G5 F5 - | D5 - - - Bb4 - | A4 - - - - . | \
                        . . . . . . | . . . . . . | . . A4 - C5 - | D5 - - - A5 - | \
                        F5 - - - D5 - | G5 - - F5 D5 - | E5 - - - - - | . . . . . .";
    let mut piece = Arrangement::new(random, 0.36, 6, CHORDS);
    piece.accompany(guitar, 0.36, 0.0, "0 1 3 2 4 3");
    piece.accompany(strings, 0.075, 0.0, "13 - - - - -");
    piece.accompany(bass, 0.17, -12.0, "0 - - - - -");
    piece.melody(flute, 0.25, 0.0, 0, TUNE);
    piece.melody(|_, pitch, _| bell(pitch), 0.2, 0.0, 8, "D6 . . . F6 . | E6 . . C6 G5 . | A5");
    piece.finish(0.4, 0.3, 0.55)
}

/// A galloping riff under the theme, played at twice the pace.
fn combat(random: Random) -> Sound {
    const CHORDS: &[Chord] = &[
        D_MINOR, D_MINOR, B_FLAT, C_MAJOR, D_MINOR, D_MINOR, G_MINOR, A_MAJOR, //
        D_MINOR, C_MAJOR, B_FLAT, F_MAJOR, G_MINOR, B_FLAT, A_MAJOR, A_MAJOR,
    ];
    const STABS: &str = "D4 - . D4 . . A4 - - - - - . . . . | . . . . . . . . G4 - F4 - E4 - F4 - | \
                         D4 - . D4 . . Bb4 - - - - - . . . . | . . . . . . . . C5 - Bb4 - A4 - G4 - | \
                         A4 - . A4 . . D5 - - - - - . . . . | . . . . . . . . F5 - E5 - D5 - C5 - | \
                         D5 - - - - - Bb4 - - - - - G4 - - - | A4 - - - - - C#5 - - - - - E5 - - -";
    const THEME: &str = "D4 - - - - - A4 - - - - - - - - - | C5 - - - - - G4 - - - - - E4 - - - | \
                         F4 - - - - - Bb4 - - - - - D5 - E5 - | F5 - - - - - C5 - - - - - - - . . | \
                         D5 - - - - - Bb4 - - - - - G4 - A4 - | Bb4 - - - - - D5 - - - - - F5 - - - | \
                         E5 - - - - - C#5 - - - - - A4 - - - | A4 - . A4 . . A4 - . . G4 - F4 - E4 -";
    let mut piece = Arrangement::new(random, 0.1, 16, CHORDS);
    piece.accompany(chug, 0.17, 0.0, "0 - 0 0 0 . 0 - 0 0 0 . 2 - 1 -");
    piece.accompany(bass, 0.38, -12.0, "0 - 0 - . 0 0 - 0 - 0 - 2 - 1 -");
    piece.accompany(|_, pitch, _| marimba(pitch), 0.11, 12.0, "2 4 3 2 4 3 2 4 3 2 4 3 2 3 4 3");
    piece.melody(horn, 0.5, 0.0, 0, STABS);
    piece.melody(horn, 0.5, 0.0, 8, THEME);
    piece.melody(flute, 0.13, 12.0, 8, THEME);
    piece.beat(kick, 0.55, 0..16, "x . . . . . x . x . . o . . . .");
    piece.beat(snare, 0.42, 0..16, ". . . . x . . . . . . . x . . o");
    piece.beat(|random| cymbal(random, 0.018), 0.16, 0..16, "x . x o x . x o x . x o x . x o");
    piece.beat(|random| drum(random, 110.0), 0.4, [3, 7, 11, 15], ". . . . . . . . . . x x . x x o");
    piece.beat(|random| cymbal(random, 0.3), 0.17, [0, 4, 8, 12], "x");
    piece.finish(0.2, 1.1, 0.72)
}
