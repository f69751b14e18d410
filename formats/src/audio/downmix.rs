//! Mixes any number of channels to two.

use std::f32::consts::FRAC_1_SQRT_2;

use glam::Vec2;
use symphonia::core::audio::{Channels, Position};

/// Float files may go over full scale, but one huge sample must not make the mixer's limiter mute everything.
const MAX_SAMPLE: f32 = 4.0;

/// `samples` are interleaved.
pub fn to_stereo(channels: &Channels, samples: &[f32]) -> Vec<[f32; 2]> {
    let gains = gains(channels);
    let bounded = |sample: f32| if sample.is_nan() { 0.0 } else { sample.clamp(-MAX_SAMPLE, MAX_SAMPLE) };
    let mix = |frame: &[f32]| frame.iter().zip(&gains).map(|(&sample, gain)| gain * bounded(sample)).sum::<Vec2>();
    samples.chunks(gains.len().max(1)).map(|frame| mix(frame).to_array()).collect()
}

/// How much of each channel goes left and right.
fn gains(channels: &Channels) -> Vec<Vec2> {
    let gains: Vec<Vec2> = match channels {
        _ if channels.count() == 2 => vec![Vec2::X, Vec2::Y],
        Channels::Positioned(speakers) if channels.count() > 2 => speakers.iter().map(speaker_gains).collect(),
        _ => vec![Vec2::ONE; channels.count()],
    };
    // Normalised so that uncorrelated channels add up to the power of one.
    let power = gains.iter().map(|gain| gain * gain).sum::<Vec2>().max_element();
    gains.iter().map(|gain| gain / power.sqrt()).collect()
}

fn speaker_gains(speaker: Position) -> Vec2 {
    type P = Position;
    let other_left = P::REAR_LEFT | P::SIDE_LEFT | P::FRONT_LEFT_CENTER | P::TOP_FRONT_LEFT | P::TOP_REAR_LEFT;
    let other_right = P::REAR_RIGHT | P::SIDE_RIGHT | P::FRONT_RIGHT_CENTER | P::TOP_FRONT_RIGHT | P::TOP_REAR_RIGHT;
    match speaker {
        P::FRONT_LEFT => Vec2::X,
        P::FRONT_RIGHT => Vec2::Y,
        _ if other_left.contains(speaker) => Vec2::X * FRAC_1_SQRT_2,
        _ if other_right.contains(speaker) => Vec2::Y * FRAC_1_SQRT_2,
        _ => Vec2::splat(FRAC_1_SQRT_2),
    }
}
