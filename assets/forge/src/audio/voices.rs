//! The player and the enemies: a sawtooth filtered by the formants of a vowel.

use super::{
    sound::*,
    weapons::{blast, click, shot, whoosh},
};
use crate::{
    generator::NamedFn,
    maths::{curve, lerp, sine, smoothstep},
    random::Random,
};

pub(super) const ALL: &[NamedFn<Sound>] = &[
    ("player_hurt.wav", |mut r| MAN.cry(&mut r, 0.22, [165.0, 175.0, 110.0], [UH, OO]).one_shot(0.6)),
    ("player_death.wav", |mut r| {
        MAN.cry(&mut r, 0.9, [190.0, 205.0, 75.0], [AH, OO]).with(0.75, 0.7, thump(130.0, 50.0, 0.06)).one_shot(0.7)
    }),
    ("trooper_alert.wav", |mut r| {
        radio(
            MAN.cry(&mut r, 0.13, [140.0, 160.0, 150.0], [UH, AH]).with(
                0.17,
                1.0,
                MAN.cry(&mut r, 0.27, [175.0, 225.0, 160.0], [EH, EE]),
            ),
            &mut r,
        )
    }),
    ("trooper_attack.wav", |mut r| {
        shot(&mut r, 250.0, 0.028).with(0.0, 0.3, zap(1500.0, 0.04)).reverb(0.25, 0.5).one_shot(0.7)
    }),
    ("trooper_pain.wav", |mut r| radio(MAN.cry(&mut r, 0.2, [200.0, 215.0, 130.0], [AH, UH]), &mut r)),
    ("trooper_death.wav", |mut r| {
        radio(MAN.cry(&mut r, 0.7, [210.0, 250.0, 85.0], [AH, OO]), &mut r)
            .with(0.66, 0.5, clatter(&mut r, 330.0))
            .one_shot(0.7)
    }),
    ("stalker_alert.wav", |mut r| {
        BEAST.cry(&mut r, 0.75, [150.0, 430.0, 300.0], [OO, EH]).reverb(0.2, 0.5).one_shot(0.7)
    }),
    ("stalker_attack.wav", |mut r| {
        BEAST
            .cry(&mut r, 0.26, [170.0, 280.0, 140.0], [EH, AH])
            .with(0.24, 1.2, burst(&mut r, 1900.0, 0.009))
            .with(0.24, 0.9, thump(320.0, 110.0, 0.02))
            .one_shot(0.75)
    }),
    ("stalker_pain.wav", |mut r| BEAST.cry(&mut r, 0.22, [520.0, 760.0, 420.0], [EE, EH]).one_shot(0.6)),
    ("stalker_death.wav", |mut r| {
        BEAST.cry(&mut r, 0.85, [560.0, 640.0, 90.0], [EH, OO]).with(0.65, 0.6, thump(140.0, 60.0, 0.05)).one_shot(0.7)
    }),
    ("drone_alert.wav", |_| beeps(&[880.0, 1175.0, 880.0, 1175.0, 1568.0], 0.075).reverb(0.2, 0.3).one_shot(0.45)),
    ("drone_attack.wav", |mut r| {
        zap(2600.0, 0.06).with(0.0, 0.4, burst(&mut r, 3500.0, 0.01)).reverb(0.2, 0.3).one_shot(0.6)
    }),
    ("drone_pain.wav", |mut r| {
        beeps(&[1400.0, 620.0, 990.0], 0.04)
            .with(0.0, 1.2, clang(900.0, 0.05))
            .with(0.0, 0.3, sparks(&mut r, 0.25))
            .one_shot(0.55)
    }),
    ("drone_death.wav", drone_death),
    ("warden_alert.wav", warden_alert),
    ("warden_attack.wav", |mut r| {
        shot(&mut r, 85.0, 0.11)
            .with(0.0, 0.35, clang(140.0, 0.2))
            .with(0.3, 0.3, whoosh(&mut r, 0.5, 4200.0))
            .reverb(0.25, 0.7)
            .one_shot(0.92)
    }),
    ("warden_pain.wav", |mut r| {
        GIANT.cry(&mut r, 0.42, [85.0, 100.0, 58.0], [AH, OO]).with(0.0, 0.7, clang(190.0, 0.12)).one_shot(0.75)
    }),
    ("warden_death.wav", warden_death),
];

/// The first three formants, in hertz.
type Vowel = [f32; 3];
const AH: Vowel = [730.0, 1090.0, 2440.0];
const UH: Vowel = [620.0, 1190.0, 2390.0];
const EH: Vowel = [530.0, 1840.0, 2480.0];
const EE: Vowel = [300.0, 2250.0, 3000.0];
const OO: Vowel = [340.0, 850.0, 2240.0];

struct Voice {
    /// Scales the vowels: a larger throat resonates lower.
    resonance: f32,
    breath: f32,
    /// The rate and depth of a growl.
    rattle: [f32; 2],
}

const MAN: Voice = Voice { resonance: 1.0, breath: 0.3, rattle: [55.0, 0.2] };
const BEAST: Voice = Voice { resonance: 1.2, breath: 0.9, rattle: [34.0, 0.75] };
const GIANT: Voice = Voice { resonance: 0.62, breath: 0.6, rattle: [23.0, 0.6] };

impl Voice {
    /// Passes through three pitches, and from one vowel to another.
    fn cry(&self, random: &mut Random, seconds: f32, [start, peak, end]: [f32; 3], vowels: [Vowel; 2]) -> Sound {
        let wobble = *random;
        let pitch = |time: f32| {
            let unsteady = 1.0 + 0.045 * wobble.noise(glam::vec2(time * 70.0, 0.0));
            curve(time / seconds, &[(0.0, start), (0.3, peak), (1.0, end)]) * unsteady
        };
        let source = sawtooth(seconds, pitch).with(0.0, self.breath, white_noise(random, seconds));
        let source = source.envelope(|time| 1.0 + self.rattle[1] * sine(time * self.rattle[0]));
        let mut voice = source.clone().filter(Filter::Low, 0.7, |_| 260.0).normalise(0.3);
        for (at, gain) in [1.0, 0.6, 0.25].into_iter().enumerate() {
            let centre =
                |time: f32| lerp(vowels[0][at], vowels[1][at], smoothstep(0.2, 1.0, time / seconds)) * self.resonance;
            voice.add(0.0, gain, &source.clone().filter(Filter::Band, 6.0, centre).normalise(1.0));
        }
        voice.overdrive(1.8).faded(0.02, seconds * 0.5)
    }
}

/// As heard through a helmet's loudspeaker.
fn radio(voice: Sound, random: &mut Random) -> Sound {
    let voice = voice.filter(Filter::High, 1.2, |_| 380.0).overdrive(3.0).filter(Filter::Low, 1.4, |_| 2900.0);
    burst(random, 2400.0, 0.008).normalise(0.4).with(0.015, 1.0, voice).one_shot(0.55)
}

fn clatter(random: &mut Random, pitch: f32) -> Sound {
    thump(140.0, 55.0, 0.06).with(0.0, 0.5, clang(pitch, 0.06)).with(0.11, 0.4, click(random, pitch * 1.7)).with(
        0.19,
        0.25,
        click(random, pitch * 1.3),
    )
}

fn zap(from: f32, span: f32) -> Sound {
    sawtooth(span * 5.0, glide(from, from / 11.0, span * 0.8))
        .filter(Filter::Low, 2.0, glide(6000.0, 700.0, span))
        .percussive(span * 1.3)
}

fn beeps(pitches: &[f32], each: f32) -> Sound {
    let beep = |pitch: f32| tone(each, |time| pitch * (1.0 + time)).overdrive(2.5).faded(0.004, 0.015);
    pitches.iter().enumerate().fold(Sound::default(), |sum, (at, &pitch)| sum.with(at as f32 * each, 0.6, beep(pitch)))
}

fn sparks(random: &mut Random, seconds: f32) -> Sound {
    crackle(random, seconds, 240.0).filter(Filter::High, 1.0, |_| 2500.0).percussive(seconds / 3.0)
}

fn drone_death(mut random: Random) -> Sound {
    let whine = sawtooth(0.8, |time| glide(1300.0, 70.0, 0.3)(time) * (1.0 + 0.1 * sine(time * 17.0)));
    let whine = whine.filter(Filter::Low, 1.5, |_| 2400.0).faded(0.01, 0.4).with(0.0, 0.3, sparks(&mut random, 0.7));
    blast(&mut random, 0.35).with(0.03, 0.45, whine).with(0.78, 0.5, clatter(&mut random, 520.0)).one_shot(0.75)
}

fn warden_alert(mut random: Random) -> Sound {
    let siren = |note| sawtooth(1.3, move |time| pitch(note) * glide(0.8, 1.0, 0.1)(time));
    let siren =
        siren(38.0).with(0.0, 0.8, siren(44.1)).filter(Filter::Low, 2.0, glide(250.0, 1100.0, 0.25)).faded(0.1, 0.5);
    GIANT.cry(&mut random, 1.3, [52.0, 84.0, 58.0], [OO, AH]).with(0.0, 0.4, siren).reverb(0.3, 0.8).one_shot(0.9)
}

fn warden_death(mut random: Random) -> Sound {
    let r = &mut random;
    let groan =
        GIANT.cry(r, 1.8, [95.0, 110.0, 30.0], [AH, OO]).with(0.2, 0.5, blast(r, 0.3)).with(0.7, 0.5, blast(r, 0.4));
    groan
        .with(0.9, 0.4, whoosh(r, 0.9, 4500.0))
        .with(1.8, 1.0, blast(r, 0.8))
        .with(1.8, 0.7, clatter(r, 150.0))
        .one_shot(0.92)
}
