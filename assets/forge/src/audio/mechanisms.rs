//! Pads, alarms, hazards and rewards. The tuneful ones are in the music's key of D.

use super::{chimes::arpeggio, instruments::bell, sound::*, weapons::whoosh};
use crate::{
    generator::NamedFn,
    maths::{curve, sine},
    random::Random,
};

pub(super) const ALL: &[NamedFn<Sound>] = &[
    ("teleport.wav", teleport),
    ("jump_pad.wav", jump_pad),
    ("alarm.wav", alarm),
    ("secret.wav", |_| arpeggio(bell, 0.1, &[74, 77, 81, 80, 86]).reverb(0.3, 0.8).one_shot(0.5)),
    ("crumble.wav", crumble),
    ("power_up.wav", power_up),
    ("beam.wav", beam),
    ("sizzle.wav", sizzle),
    ("coin.wav", coin),
];

fn teleport(mut random: Random) -> Sound {
    let rise = |time: f32| curve(time, &[(0.0, 220.0), (0.4, pitch(86.0))]) * (1.0 + 0.06 * sine(time * 26.0));
    let shimmer = tone(0.5, rise).with(0.0, 0.5, tone(0.5, |time| 1.5 * rise(time))).faded(0.08, 0.25);
    whoosh(&mut random, 0.45, 2800.0)
        .with(0.0, 0.35, shimmer)
        .with(0.0, 0.5, thump(200.0, 70.0, 0.05))
        .with(0.3, 0.25, arpeggio(bell, 0.04, &[86, 93, 98]))
        .reverb(0.25, 0.5)
        .one_shot(0.55)
}

fn jump_pad(mut random: Random) -> Sound {
    let spring = |time: f32| glide(110.0, 520.0, 0.18)(time) * (1.0 + 0.1 * sine(time * 19.0));
    let spring = sawtooth(0.5, spring).filter(Filter::Low, 2.5, glide(500.0, 1900.0, 0.15)).percussive(0.16);
    thump(190.0, 60.0, 0.05).with(0.01, 0.5, spring).with(0.03, 0.8, whoosh(&mut random, 0.4, 1700.0)).one_shot(0.6)
}

/// Three whoops.
fn alarm(_: Random) -> Sound {
    let rise = |time: f32| curve(time, &[(0.0, pitch(69.0)), (0.34, pitch(81.0))]);
    let whoop = sawtooth(0.44, rise).with(0.0, 0.4, sawtooth(0.44, |time| rise(time) * 0.5));
    let whoop = whoop.filter(Filter::Band, 1.1, |_| 1300.0).overdrive(1.5).faded(0.03, 0.08);
    let whoops = Sound::default().with(0.0, 1.0, whoop.clone()).with(0.48, 1.0, whoop.clone()).with(0.96, 1.0, whoop);
    whoops.reverb(0.15, 0.2).one_shot(0.45)
}

/// A crack, then stones that fall ever more softly.
fn crumble(mut random: Random) -> Sound {
    let r = &mut random;
    let rumble = white_noise(r, 1.1).filter(Filter::Low, 1.2, glide(600.0, 160.0, 0.3)).percussive(0.35).normalise(0.8);
    let grit = crackle(r, 1.1, 420.0).filter(Filter::Band, 0.9, glide(2600.0, 1100.0, 0.5)).percussive(0.35);
    let mut sound = rumble.with(0.0, 0.7, burst(r, 1500.0, 0.015)).with(0.02, 1.0, grit.normalise(0.5));
    for _ in 0..16 {
        let (time, pitch) = (r.between(0.06, 0.85), r.between(110.0, 260.0));
        let stone = thump(pitch * 1.6, pitch * 0.7, 0.02).with(0.0, 0.8, burst(r, pitch * 4.5, 0.012));
        sound.add(time, 0.55 - 0.5 * time, &stone);
    }
    sound.overdrive(1.4).reverb(0.15, 0.35).one_shot(0.7)
}

fn power_up(_: Random) -> Sound {
    let swell = sawtooth(0.55, glide(pitch(50.0), pitch(62.0), 0.1));
    let swell = swell.filter(Filter::Low, 3.0, |time| 400.0 + 5000.0 * time).faded(0.1, 0.25);
    arpeggio(bell, 0.055, &[62, 69, 74, 78, 81, 86, 90]).with(0.0, 0.45, swell).reverb(0.2, 0.5).one_shot(0.6)
}

/// Steady in pitch and loudness, so that repeats run together into one hum.
fn beam(mut random: Random) -> Sound {
    const SECONDS: f32 = 0.15;
    let buzz = sawtooth(SECONDS, |_| 120.0).with(0.0, 0.6, sawtooth(SECONDS, |_| 180.0));
    let whine = tone(SECONDS, |time| 1440.0 * (1.0 + 0.05 * sine(time * 60.0)));
    let sparks = crackle(&mut random, SECONDS, 500.0).filter(Filter::Band, 1.0, |_| 3800.0).normalise(0.5);
    let hum = buzz.filter(Filter::Low, 2.0, |_| 1900.0).with(0.0, 0.3, whine).with(0.0, 1.0, sparks);
    hum.faded(0.015, 0.005).one_shot(0.4)
}

fn sizzle(mut random: Random) -> Sound {
    const SECONDS: f32 = 0.4;
    let hiss = white_noise(&mut random, SECONDS).filter(Filter::Band, 0.9, glide(3000.0, 5600.0, 0.1)).normalise(0.8);
    let spits = crackle(&mut random, SECONDS, 260.0).filter(Filter::Band, 1.4, |_| 2400.0).normalise(0.8);
    hiss.with(0.0, 1.0, spits).faded(0.015, 0.28).one_shot(0.5)
}

fn coin(_: Random) -> Sound {
    let chink = |note, span| ring(pitch(note), span, &[(1.0, 0.8), (2.0, 0.2), (2.76, 0.25), (5.4, 0.1)]);
    chink(90.0, 0.035).with(0.06, 1.0, chink(95.0, 0.085)).one_shot(0.42)
}
