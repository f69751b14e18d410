//! Feet, water, doors and weather.

use super::{
    sound::*,
    weapons::{click, whoosh},
};
use crate::{
    generator::NamedFn,
    maths::{curve, sine},
    random::Random,
};

pub(super) const ALL: &[NamedFn<Sound>] = &[
    ("footstep_1.wav", |mut r| step(&mut r).one_shot(0.3)),
    ("footstep_2.wav", |mut r| step(&mut r).one_shot(0.27)),
    ("footstep_3.wav", |mut r| step(&mut r).one_shot(0.3)),
    ("footstep_4.wav", |mut r| step(&mut r).one_shot(0.27)),
    ("jump.wav", |mut r| step(&mut r).with(0.02, 1.0, whoosh(&mut r, 0.2, 900.0)).one_shot(0.34)),
    ("land.wav", |mut r| {
        step(&mut r).with(0.0, 1.2, thump(150.0, 55.0, 0.05)).with(0.05, 0.7, step(&mut r)).one_shot(0.55)
    }),
    ("splash.wav", splash),
    ("door.wav", door),
    ("locked.wav", locked),
    ("switch.wav", switch),
];
/// These have no high notes.
pub(super) const DULL: &[NamedFn<Sound>] = &[("wind.wav", wind)];

/// Heel, then toe, on gritty ground.
fn step(random: &mut Random) -> Sound {
    let (pitch, toe) = (random.between(0.85, 1.2), random.between(0.035, 0.06));
    let grit =
        crackle(random, 0.16, 1100.0).filter(Filter::Band, 0.8, |_| 2100.0 * pitch).percussive(0.04).normalise(0.3);
    let heel = thump(170.0 * pitch, 80.0, 0.018).with(0.0, 0.6, burst(random, 520.0 * pitch, 0.016));
    heel.with(0.005, 1.0, grit).with(toe, 0.3, burst(random, 1100.0 * pitch, 0.018))
}

fn splash(mut random: Random) -> Sound {
    let spray = white_noise(&mut random, 0.7)
        .filter(Filter::Band, 0.8, glide(900.0, 3400.0, 0.08))
        .percussive(0.15)
        .faded(0.015, 0.1);
    let mut sound = spray.normalise(1.0).with(0.0, 0.6, thump(120.0, 240.0, 0.05));
    for _ in 0..22 {
        let (time, pitch) = (random.between(0.04, 0.6), random.between(400.0, 1500.0));
        sound.add(time, 0.32 - 0.4 * time, &tone(0.08, |time| pitch * (1.0 + 12.0 * time)).percussive(0.016));
    }
    sound.one_shot(0.6)
}

fn door(mut random: Random) -> Sound {
    let r = &mut random;
    let creak = sawtooth(0.65, |time| curve(time, &[(0.0, 38.0), (0.3, 95.0), (0.45, 70.0), (0.65, 120.0)]));
    let creak = creak
        .filter(Filter::High, 0.7, |_| 500.0)
        .filter(Filter::Band, 6.0, |time| 750.0 + 350.0 * time)
        .normalise(0.4);
    let rumble = white_noise(r, 0.75).filter(Filter::Low, 1.5, |_| 230.0).normalise(0.6);
    let stop = thump(130.0, 62.0, 0.06).with(0.0, 0.5, burst(r, 420.0, 0.025));
    let moving = rumble.with(0.0, 1.0, creak.faded(0.1, 0.1)).faded(0.12, 0.1);
    click(r, 560.0).with(0.05, 1.0, moving).with(0.76, 1.0, stop).reverb(0.15, 0.35).one_shot(0.6)
}

fn locked(mut random: Random) -> Sound {
    let mut rattle = Sound::default();
    for (time, pitch) in [(0.0, 620.0), (0.07, 480.0), (0.2, 640.0), (0.27, 450.0)] {
        rattle.add(time, 1.0, &click(&mut random, pitch).with(0.0, 0.6, thump(150.0, 95.0, 0.03)));
    }
    rattle.one_shot(0.55)
}

fn switch(mut random: Random) -> Sound {
    let r = &mut random;
    let hum =
        sawtooth(0.45, glide(60.0, 220.0, 0.15)).filter(Filter::Low, 2.0, glide(300.0, 1200.0, 0.2)).faded(0.1, 0.25);
    click(r, 900.0)
        .with(0.09, 1.2, click(r, 480.0))
        .with(0.09, 0.8, thump(170.0, 80.0, 0.03))
        .with(0.1, 0.2, hum)
        .one_shot(0.55)
}

fn wind(mut random: Random) -> Sound {
    const SECONDS: f32 = 9.0;
    const OVERLAP: f32 = 2.0;
    let gust = |time: f32| 0.5 + 0.3 * sine(time / SECONDS) + 0.2 * sine(3.0 * time / SECONDS + 0.3);
    let mut layer = |pass, sharpness, low: f32, range: f32| {
        white_noise(&mut random, SECONDS + OVERLAP)
            .filter(pass, sharpness, |time| low + range * gust(time))
            .normalise(1.0)
    };
    let air = layer(Filter::Low, 0.7, 220.0, 420.0).with(0.0, 0.35, layer(Filter::Band, 9.0, 420.0, 380.0));
    let air = air.with(0.0, 0.07, layer(Filter::Band, 0.7, 2200.0, 1500.0));
    // Noise keeps its loudness through a crossfade whose gains' squares add up to one.
    let crossfade = |time: f32| sine((time.min(SECONDS + OVERLAP - time) / OVERLAP).min(1.0) / 4.0);
    air.envelope(|time| (0.4 + gust(time)) * crossfade(time)).looped(SECONDS).normalise(0.4)
}
