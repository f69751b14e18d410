//! Short loops to place in a level, and the rain.

use super::sound::*;
use crate::{generator::NamedFn, maths::sine, random::Random};

pub(super) const ALL: &[NamedFn<Sound>] = &[("fire.wav", fire), ("rain.wav", rain)];
/// These have no high notes.
pub(super) const DULL: &[NamedFn<Sound>] = &[("drip.wav", drip), ("hum.wav", hum), ("machine.wav", machine)];

const OVERLAP: f32 = 0.25;

/// Noise keeps its loudness through a crossfade whose gains' squares add up to one.
fn noise_loop(random: &mut Random, seconds: f32, pass: Filter, pitch: f32) -> Sound {
    let noise = white_noise(random, seconds + OVERLAP).filter(pass, 0.6, |_| pitch).normalise(1.0);
    noise.envelope(|time| sine((time.min(seconds + OVERLAP - time) / OVERLAP).min(1.0) / 4.0))
}

fn fire(mut random: Random) -> Sound {
    const SECONDS: f32 = 2.4;
    let r = &mut random;
    let mut fire =
        noise_loop(r, SECONDS, Filter::Low, 260.0).with(0.0, 0.08, noise_loop(r, SECONDS, Filter::Band, 2600.0));
    fire.add(0.0, 0.45, &crackle(r, SECONDS, 60.0).filter(Filter::Band, 0.8, |_| 3400.0).normalise(1.0));
    for _ in 0..13 {
        let (time, gain, pitch) = (r.between(0.0, SECONDS), r.between(0.2, 0.8), r.between(900.0, 3200.0));
        fire.add(time, gain, &burst(r, pitch, 0.003));
    }
    fire.looped(SECONDS).normalise(0.55)
}

fn rain(mut random: Random) -> Sound {
    const SECONDS: f32 = 2.1;
    let r = &mut random;
    let mut rain =
        noise_loop(r, SECONDS, Filter::Band, 4200.0).with(0.0, 0.55, noise_loop(r, SECONDS, Filter::Low, 700.0));
    for (pitch, rate) in [(1300.0, 180.0), (2900.0, 500.0)] {
        rain.add(0.0, 0.7, &crackle(r, SECONDS, rate).filter(Filter::Band, 2.0, |_| pitch).normalise(1.0));
    }
    rain.looped(SECONDS).normalise(0.4)
}

fn drip(_: Random) -> Sound {
    let drop = |pitch: f32| tone(0.12, move |time| pitch * (1.0 + 14.0 * time)).percussive(0.02);
    let drops = [(0.3, 1.0, 820.0), (1.15, 0.45, 1180.0), (1.42, 0.25, 1010.0), (2.47, 0.7, 700.0)];
    let drips = drops.into_iter().fold(Sound::default(), |sum, (time, gain, pitch)| sum.with(time, gain, drop(pitch)));
    drips.reverb(0.35, 0.9).looped(2.52).normalise(0.45)
}

/// Of the mains. Each overtone fits a whole number of times.
fn hum(_: Random) -> Sound {
    const SECONDS: f32 = 0.4;
    let overtones =
        [(100.0, 1.0), (102.5, 0.15), (200.0, 0.6), (300.0, 0.35), (500.0, 0.14), (900.0, 0.06), (1500.0, 0.03)];
    let hum = overtones
        .into_iter()
        .fold(Sound::default(), |sum, (pitch, gain)| sum.with(0.0, gain, tone(SECONDS, |_| pitch)));
    hum.looped(SECONDS).normalise(0.3)
}

fn machine(mut random: Random) -> Sound {
    const SECONDS: f32 = 1.2;
    let r = &mut random;
    // The filter rings on into the silence after it, which is then laid over the start.
    let motor = sawtooth(SECONDS, |_| 55.0).with(SECONDS, 0.0, tone(0.1, |_| 0.0));
    let motor = motor.filter(Filter::Low, 1.5, |time| 380.0 + 120.0 * sine(time * 4.0 / SECONDS));
    let mut machine = noise_loop(r, SECONDS, Filter::Band, 700.0).normalise(0.3).with(0.0, 0.4, motor);
    for stroke in 0..4 {
        let time = stroke as f32 * SECONDS / 4.0;
        machine.add(time + 0.04, 0.6, &thump(130.0, 60.0, 0.035).with(0.13, 0.25, burst(r, 1500.0, 0.008)));
    }
    machine.looped(SECONDS).normalise(0.45)
}
