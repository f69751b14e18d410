//! Shots, blows and what they hit.

use super::sound::*;
use crate::{generator::NamedFn, maths::curve, random::Random};

pub(super) const ALL: &[NamedFn<Sound>] = &[
    ("wrench_swing.wav", |mut r| whoosh(&mut r, 0.3, 1100.0).one_shot(0.5)),
    ("wrench_hit.wav", |mut r| {
        clang(520.0, 0.13)
            .with(0.0, 0.9, thump(260.0, 90.0, 0.04))
            .with(0.0, 0.6, burst(&mut r, 2600.0, 0.012))
            .one_shot(0.8)
    }),
    ("rifle.wav", |mut r| {
        shot(&mut r, 190.0, 0.035).with(0.05, 0.1, click(&mut r, 1900.0)).reverb(0.2, 0.5).one_shot(0.8)
    }),
    ("shotgun.wav", shotgun),
    ("rocket_launch.wav", rocket_launch),
    ("grenade_launch.wav", grenade_launch),
    ("grenade_bounce.wav", |mut r| {
        clang(410.0, 0.045)
            .with(0.0, 0.7, thump(240.0, 140.0, 0.02))
            .with(0.0, 0.3, burst(&mut r, 3000.0, 0.005))
            .one_shot(0.55)
    }),
    ("explosion.wav", |mut r| blast(&mut r, 1.0).one_shot(0.95)),
    ("reload.wav", reload),
    ("empty.wav", |mut r| click(&mut r, 1500.0).with(0.07, 0.4, click(&mut r, 1100.0)).one_shot(0.4)),
    ("weapon_switch.wav", |mut r| {
        whoosh(&mut r, 0.16, 1800.0)
            .with(0.12, 1.3, click(&mut r, 700.0))
            .with(0.19, 1.0, click(&mut r, 1250.0))
            .one_shot(0.42)
    }),
    ("impact.wav", impact),
    ("impact_flesh.wav", |mut r| {
        thump(220.0, 75.0, 0.035).with(0.0, 0.7, burst(&mut r, 750.0, 0.022)).overdrive(1.6).one_shot(0.65)
    }),
];

pub(super) fn whoosh(random: &mut Random, seconds: f32, highest: f32) -> Sound {
    let pitch = |time: f32| highest * curve(time / seconds, &[(0.0, 0.3), (0.5, 1.0), (1.0, 0.35)]);
    white_noise(random, seconds).filter(Filter::Band, 2.2, pitch).faded(seconds * 0.5, seconds * 0.5).normalise(0.6)
}

/// Two metal parts meeting.
pub(super) fn click(random: &mut Random, pitch: f32) -> Sound {
    clang(pitch, 0.014).with(0.0, 0.8, burst(random, pitch * 2.2, 0.005)).with(
        0.0,
        0.4,
        thump(pitch / 3.0, pitch / 5.0, 0.012),
    )
}

/// A crack, a body of darkening noise, and a punch beneath.
pub(super) fn shot(random: &mut Random, punch: f32, span: f32) -> Sound {
    let body = white_noise(random, span * 7.0)
        .filter(Filter::Low, 1.1, glide(8000.0, 500.0, span * 0.8))
        .percussive(span * 1.3);
    body.with(0.0, 0.9, thump(punch * 1.8, punch * 0.35, span))
        .with(0.0, 0.7, burst(random, 2800.0, 0.008))
        .overdrive(2.8)
}

/// `size` 1 is a rocket.
pub(super) fn blast(random: &mut Random, size: f32) -> Sound {
    let roar = white_noise(random, 1.6 * size)
        .filter(Filter::Low, 0.9, glide(3200.0, 190.0, 0.16 * size))
        .percussive(0.42 * size);
    let rubble =
        crackle(random, 1.4 * size, 110.0).filter(Filter::Band, 1.2, glide(2600.0, 700.0, 0.5)).percussive(0.45 * size);
    let core =
        roar.normalise(1.0).with(0.0, 0.6, thump(130.0, 38.0, 0.2 * size)).with(0.0, 0.5, burst(random, 1800.0, 0.02));
    core.overdrive(3.6).with(0.1, 0.22, rubble).reverb(0.25, 0.9)
}

fn shotgun(mut random: Random) -> Sound {
    let r = &mut random;
    shot(r, 130.0, 0.075)
        .with(0.38, 0.28, slide(r, 600.0))
        .with(0.53, 0.33, slide(r, 850.0))
        .reverb(0.22, 0.6)
        .one_shot(0.92)
}

/// A part that scrapes along and stops.
fn slide(random: &mut Random, pitch: f32) -> Sound {
    whoosh(random, 0.09, pitch * 3.0).with(0.07, 1.0, click(random, pitch))
}

fn rocket_launch(mut random: Random) -> Sound {
    let jet = white_noise(&mut random, 1.0)
        .filter(Filter::Band, 1.3, |time| curve(time, &[(0.0, 600.0), (0.12, 2400.0), (1.0, 500.0)]));
    let sputter = crackle(&mut random, 0.9, 420.0).filter(Filter::Low, 0.8, glide(1800.0, 400.0, 0.4));
    let motor = jet.with(0.0, 0.7, sputter).percussive(0.32).faded(0.04, 0.1).normalise(0.8);
    shot(&mut random, 110.0, 0.05).with(0.02, 1.0, motor).overdrive(1.5).reverb(0.18, 0.5).one_shot(0.85)
}

fn grenade_launch(mut random: Random) -> Sound {
    let r = &mut random;
    let hollow =
        white_noise(r, 0.3).filter(Filter::Band, 9.0, glide(260.0, 430.0, 0.04)).percussive(0.06).normalise(0.9);
    let pop = thump(330.0, 85.0, 0.05).with(0.0, 1.0, hollow).with(0.0, 0.4, burst(r, 1700.0, 0.012)).overdrive(1.8);
    pop.with(0.36, 0.2, slide(r, 950.0)).reverb(0.15, 0.4).one_shot(0.8)
}

fn reload(mut random: Random) -> Sound {
    let r = &mut random;
    let out = click(r, 1300.0).with(0.05, 0.6, slide(r, 520.0));
    let home = slide(r, 430.0).with(0.07, 0.8, thump(200.0, 110.0, 0.025));
    out.with(0.52, 1.0, home).with(0.8, 0.8, slide(r, 800.0)).with(0.93, 1.0, click(r, 1050.0)).one_shot(0.5)
}

fn impact(mut random: Random) -> Sound {
    let grit = crackle(&mut random, 0.2, 260.0).filter(Filter::Band, 1.0, |_| 3200.0).percussive(0.05);
    burst(&mut random, 1700.0, 0.013).with(0.0, 0.6, thump(380.0, 150.0, 0.016)).with(0.01, 0.3, grit).one_shot(0.5)
}
