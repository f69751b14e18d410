//! A small synthesiser. Functions of time are given seconds from the sound's start; pitches are in hertz.

use crate::{
    maths::{cosine, decay, fract, sine, smoothstep},
    random::Random,
};

const RATE: f32 = 22_050.0;

#[derive(Clone, Default)]
pub(super) struct Sound(Vec<f32>);

#[derive(Clone, Copy)]
pub(super) enum Filter {
    Low,
    Band,
    High,
}

fn samples(seconds: f32) -> usize {
    (seconds * RATE).round() as usize
}

/// The pitch of a MIDI note, where 60 is middle C.
pub(super) fn pitch(note: f32) -> f32 {
    440.0 * libm::exp2f((note - 69.0) / 12.0)
}

/// Starts at `from` and settles on `to`, mostly within `span` seconds.
pub(super) fn glide(from: f32, to: f32, span: f32) -> impl Fn(f32) -> f32 {
    move |time| to + (from - to) * decay(time, span)
}

/// `wave` is given the phase, and how far that moves in one sample.
fn oscillate(seconds: f32, pitch: impl Fn(f32) -> f32, wave: impl Fn(f32, f32) -> f32) -> Sound {
    let mut phase = 0.0;
    let sample = |index| {
        let step = pitch(index as f32 / RATE) / RATE;
        phase = fract(phase + step);
        wave(phase, step)
    };
    Sound((0..samples(seconds)).map(sample).collect())
}

pub(super) fn tone(seconds: f32, pitch: impl Fn(f32) -> f32) -> Sound {
    oscillate(seconds, pitch, |phase, _| sine(phase))
}

/// A sawtooth, with its jump rounded so that high notes don't alias.
pub(super) fn sawtooth(seconds: f32, pitch: impl Fn(f32) -> f32) -> Sound {
    oscillate(seconds, pitch, |phase, step| {
        let (after, before) = ((1.0 - phase / step).max(0.0), (1.0 - (1.0 - phase) / step).max(0.0));
        2.0 * phase - 1.0 + after * after - before * before
    })
}

pub(super) fn white_noise(random: &mut Random, seconds: f32) -> Sound {
    Sound((0..samples(seconds)).map(|_| random.signed()).collect())
}

/// Scattered clicks, about `rate` a second.
pub(super) fn crackle(random: &mut Random, seconds: f32, rate: f32) -> Sound {
    Sound(
        (0..samples(seconds)).map(|_| if random.unit() < rate / RATE { 4.0 * random.signed() } else { 0.0 }).collect(),
    )
}

/// A short puff of noise round one pitch.
pub(super) fn burst(random: &mut Random, centre: f32, span: f32) -> Sound {
    white_noise(random, span * 6.0).filter(Filter::Band, 0.9, |_| centre).percussive(span).normalise(1.0)
}

/// A drum-like tone that falls in pitch.
pub(super) fn thump(from: f32, to: f32, span: f32) -> Sound {
    tone(span * 6.0, glide(from, to, span * 0.45)).percussive(span)
}

/// Something struck, with overtones given as multiples of the pitch and loudnesses. The higher die sooner.
pub(super) fn ring(pitch: f32, span: f32, overtones: &[(f32, f32)]) -> Sound {
    let audible = overtones.iter().filter(|(times, _)| pitch * times < RATE * 0.45);
    audible.fold(Sound::default(), |sum, &(times, gain)| {
        let span = span / times.sqrt();
        sum.with(0.0, gain, tone(span * 5.0, |_| pitch * times).percussive(span))
    })
}

pub(super) fn clang(pitch: f32, span: f32) -> Sound {
    ring(pitch, span, &[(1.0, 0.5), (1.59, 0.35), (2.76, 0.3), (4.07, 0.2), (5.4, 0.12)])
}

impl Sound {
    pub(super) fn add(&mut self, seconds: f32, gain: f32, other: &Self) {
        let start = samples(seconds);
        self.0.resize(self.0.len().max(start + other.0.len()), 0.0);
        self.0[start..].iter_mut().zip(&other.0).for_each(|(own, other)| *own += other * gain);
    }

    pub(super) fn with(mut self, seconds: f32, gain: f32, other: Self) -> Self {
        self.add(seconds, gain, &other);
        self
    }

    pub(super) fn envelope(mut self, gain: impl Fn(f32) -> f32) -> Self {
        self.0.iter_mut().enumerate().for_each(|(index, sample)| *sample *= gain(index as f32 / RATE));
        self
    }

    /// Fades in over `attack` seconds and out over the last `release`.
    pub(super) fn faded(self, attack: f32, release: f32) -> Self {
        let end = self.0.len() as f32 / RATE;
        self.envelope(|time| smoothstep(0.0, attack, time) * smoothstep(end, end - release, time))
    }

    /// Starts at once and dies away.
    pub(super) fn percussive(self, span: f32) -> Self {
        self.envelope(|time| decay(time, span)).faded(0.001, span)
    }

    /// A state-variable filter, which stays stable as its pitch moves. `sharpness` is its Q.
    pub(super) fn filter(mut self, pass: Filter, sharpness: f32, pitch: impl Fn(f32) -> f32) -> Self {
        const BLOCK: usize = 16;
        let (mut band_state, mut low_state) = (0.0, 0.0);
        for (index, block) in self.0.chunks_mut(BLOCK).enumerate() {
            let turns = (pitch((index * BLOCK) as f32 / RATE) / RATE).min(0.45) / 2.0;
            let gain = sine(turns) / cosine(turns);
            for sample in block {
                let high = (*sample - (1.0 / sharpness + gain) * band_state - low_state)
                    / (1.0 + gain * (gain + 1.0 / sharpness));
                let band = gain * high + band_state;
                let low = gain * band + low_state;
                (band_state, low_state) = (gain * high + band, gain * band + low);
                *sample = [low, band / sharpness, high][pass as usize];
            }
        }
        self
    }

    /// Squashes the peaks, which makes a sound denser and rougher.
    pub(super) fn overdrive(self, amount: f32) -> Self {
        Self(self.normalise(amount).0.into_iter().map(libm::tanhf).collect())
    }

    pub(super) fn normalise(self, level: f32) -> Self {
        let loudest = self.0.iter().fold(1e-9, |loudest: f32, sample| loudest.max(sample.abs()));
        self.envelope(|_| level / loudest)
    }

    /// Feeds it through a low-passed delay of one period, which sounds like a plucked string.
    pub(super) fn karplus_strong(mut self, pitch: f32, seconds: f32) -> Self {
        let delay = RATE / pitch - 0.5;
        let (whole, part, kept) = (delay as usize, fract(delay), decay(1.0 / pitch, seconds / 3.0));
        self.0.resize(samples(seconds), 0.0);
        for at in whole + 2..self.0.len() {
            let back = |by: usize| self.0[at - whole - by];
            self.0[at] += kept * 0.5 * (back(0) * (1.0 - part) + back(1) + back(2) * part);
        }
        self
    }

    /// Adds a Schroeder reverb that lasts about `seconds`.
    pub(super) fn reverb(mut self, fraction: f32, seconds: f32) -> Self {
        self.0.resize(self.0.len() + samples(seconds), 0.0);
        let mut echoes = vec![0.0; self.0.len()];
        for delay in [601, 743, 887, 1013, 1171, 1327] {
            let (mut line, mut dulled, kept) = (vec![0.0; delay], 0.0, decay(delay as f32 / RATE, seconds / 6.0));
            for (at, (echo, sample)) in echoes.iter_mut().zip(&self.0).enumerate() {
                dulled += (line[at % delay] - dulled) * 0.6;
                line[at % delay] = sample + dulled * kept;
                *echo += dulled * 0.3;
            }
        }
        for delay in [241, 83, 31] {
            let mut line = vec![0.0; delay];
            for (at, echo) in echoes.iter_mut().enumerate() {
                let stored = *echo + 0.6 * line[at % delay];
                *echo = std::mem::replace(&mut line[at % delay], stored) - 0.6 * stored;
            }
        }
        self.with(0.0, fraction, Self(echoes))
    }

    fn remove_dc(self) -> Self {
        self.filter(Filter::High, 0.7, |_| 28.0)
    }

    /// Ready to play once: no offset, no silent tail, no click at either end, and peaking at `level`.
    pub(super) fn one_shot(self, level: f32) -> Self {
        let mut sound = self.remove_dc().normalise(1.0);
        let end = sound.0.iter().rposition(|sample| sample.abs() > 0.006).unwrap_or(0);
        sound.0.truncate(end + 1);
        sound.faded(0.0005, 0.02).normalise(level)
    }

    /// Ready to repeat: whatever rings on past `seconds` is laid over the start.
    pub(super) fn looped(self, seconds: f32) -> Self {
        let laps = self.with(seconds, 0.0, Self(vec![0.0; 4096])).remove_dc();
        laps.0.chunks(samples(seconds)).fold(Self::default(), |sum, lap| sum.with(0.0, 1.0, Self(lap.to_vec())))
    }

    /// Each `step` samples become one.
    pub(super) fn to_wav(&self, step: usize) -> Vec<u8> {
        const PCM_MONO: u32 = 1 | 1 << 16;
        const TWO_BYTES_OF_16_BITS: u32 = 2 | 16 << 16;
        let samples = self.0.chunks_exact(step).map(|run| run.iter().sum::<f32>() / step as f32);
        let (size, rate, tag) =
            (2 * samples.len() as u32, RATE as u32 / step as u32, |name: &[u8; 4]| u32::from_le_bytes(*name));
        let format = [tag(b"fmt "), 16, PCM_MONO, rate, 2 * rate, TWO_BYTES_OF_16_BITS];
        let header = [tag(b"RIFF"), 36 + size, tag(b"WAVE")].into_iter().chain(format).chain([tag(b"data"), size]);
        let samples = samples.flat_map(|sample| ((sample * 32_767.0).round() as i16).to_le_bytes());
        header.flat_map(u32::to_le_bytes).chain(samples).collect()
    }
}
