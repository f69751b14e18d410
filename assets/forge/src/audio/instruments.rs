//! The instruments. Each plays one note, given as a pitch and, where it can be held, a length in seconds.

use super::sound::*;
use crate::{
    maths::{decay, sine, smoothstep},
    random::Random,
};

fn vibrato(pitch: f32, depth: f32) -> impl Fn(f32) -> f32 {
    move |time| pitch * (1.0 + depth * smoothstep(0.15, 0.5, time) * sine(time * 5.2))
}

/// Two sawtooths a little out of tune with each other.
fn detuned_pair(seconds: f32, pitch: f32, depth: f32) -> Sound {
    sawtooth(seconds, vibrato(pitch * 0.9975, depth)).with(0.0, 0.7, sawtooth(seconds, vibrato(pitch * 1.003, -depth)))
}

pub(super) fn guitar(random: &mut Random, pitch: f32, seconds: f32) -> Sound {
    let pluck = sawtooth(1.0 / pitch, |_| pitch).with(0.0, 0.5, white_noise(random, 1.0 / pitch));
    let string = pluck.karplus_strong(pitch, seconds + 0.9).filter(Filter::Low, 0.7, glide(4200.0, 1500.0, 0.2));
    string.filter(Filter::High, 0.7, |_| 70.0).faded(0.002, 0.4).normalise(1.0)
}

pub(super) fn flute(random: &mut Random, pitch: f32, seconds: f32) -> Sound {
    let seconds = seconds + 0.08;
    let breath = white_noise(random, seconds)
        .filter(Filter::Band, 5.0, |_| pitch * 2.0)
        .envelope(|time| 0.4 + decay(time, 0.06));
    let harmonic = |times: f32| tone(seconds, vibrato(pitch * times, 0.006));
    let note = harmonic(1.0).with(0.0, 0.25, harmonic(2.0)).with(0.0, 0.09, harmonic(3.0)).with(0.0, 0.25, breath);
    note.envelope(|time| 0.6 + 0.25 * decay(time, 0.7)).faded(0.05, 0.14)
}

pub(super) fn horn(_: &mut Random, pitch: f32, seconds: f32) -> Sound {
    let brightness = |time: f32| pitch * 1.2 + 1500.0 * smoothstep(0.0, 0.06, time) * (0.55 + 0.45 * decay(time, 0.25));
    detuned_pair(seconds + 0.07, pitch, 0.004).filter(Filter::Low, 1.1, brightness).faded(0.025, 0.1).normalise(1.0)
}

pub(super) fn strings(_: &mut Random, pitch: f32, seconds: f32) -> Sound {
    detuned_pair(seconds + 0.5, pitch, 0.003).filter(Filter::Low, 0.6, |_| 1100.0).faded(0.5, 0.7).normalise(1.0)
}

pub(super) fn bass(_: &mut Random, pitch: f32, seconds: f32) -> Sound {
    let edge = sawtooth(seconds, |_| pitch).filter(Filter::Low, 1.3, glide(1300.0, 330.0, 0.08));
    edge.with(0.0, -0.35, tone(seconds, |_| pitch)).envelope(|time| decay(time, 0.9)).faded(0.005, 0.04).normalise(1.0)
}

/// A muted power chord on an overdriven guitar.
pub(super) fn chug(_: &mut Random, pitch: f32, seconds: f32) -> Sound {
    let chord = detuned_pair(seconds, pitch, 0.0).with(0.0, 0.8, sawtooth(seconds, |_| pitch * 1.5));
    chord
        .overdrive(4.0)
        .filter(Filter::Low, 1.0, glide(3200.0, 900.0, 0.07))
        .envelope(|time| decay(time, 0.3))
        .faded(0.003, 0.03)
}

pub(super) fn bell(pitch: f32) -> Sound {
    ring(pitch, 0.22, &[(1.0, 0.8), (2.0, 0.3), (3.01, 0.15), (5.4, 0.06)])
}

pub(super) fn marimba(pitch: f32) -> Sound {
    ring(pitch, 0.075, &[(1.0, 0.9), (2.0, 0.1), (4.0, 0.2)])
}

pub(super) fn drum(random: &mut Random, pitch: f32) -> Sound {
    thump(pitch * 2.0, pitch, 0.11).with(0.0, 0.3, burst(random, pitch * 7.0, 0.02))
}

pub(super) fn kick(random: &mut Random) -> Sound {
    thump(170.0, 48.0, 0.06).with(0.0, 0.2, burst(random, 2200.0, 0.004)).overdrive(1.5)
}

pub(super) fn snare(random: &mut Random) -> Sound {
    burst(random, 3000.0, 0.05).with(0.0, 0.55, thump(290.0, 185.0, 0.03))
}

pub(super) fn cymbal(random: &mut Random, span: f32) -> Sound {
    white_noise(random, span * 5.0).filter(Filter::High, 0.9, |_| 5500.0).percussive(span)
}
