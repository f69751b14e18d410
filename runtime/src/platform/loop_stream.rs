//! A looping sound, decoded a little at a time and at the speakers' rate. A browser resamples each buffer by itself,
//! so buffers of any other rate would click where they join.

use std::{collections::VecDeque, sync::Arc};

use glam::Vec2;
use ridgeline_formats::audio::{Sound, SoundDecoder};

pub(super) struct LoopStream {
    sound: Arc<Sound>,
    decoder: SoundDecoder,
    /// The next frame lies between the second and the third.
    decoded: VecDeque<Vec2>,
    position: f64,
    /// The sound's frames to one of the speakers'.
    step: f64,
}

impl LoopStream {
    pub(super) fn new(sound: Arc<Sound>, rate: f64) -> Self {
        let step = f64::from(sound.rate()) / rate;
        Self { decoder: sound.decoder(), sound, decoded: [Vec2::ZERO].into(), position: 0.0, step }
    }

    /// The left and the right channel of the next `frames`.
    pub(super) fn read(&mut self, frames: usize) -> (Vec<f32>, Vec<f32>) {
        (0..frames).map(|_| self.next_frame()).map(|frame| (frame.x, frame.y)).unzip()
    }

    fn next_frame(&mut self) -> Vec2 {
        let passed = self.position as usize;
        while self.decoded.len() < passed + 4 {
            let packet = self.decoder.next().or_else(|| {
                self.decoder = self.sound.decoder();
                self.decoder.find(|packet| !packet.is_empty())
            });
            // A sound that is too damaged to decode is silent.
            self.decoded.extend(packet.unwrap_or_else(|| vec![[0.0; 2]; 1024]).into_iter().map(Vec2::from));
        }
        self.decoded.drain(..passed);
        let ([a, b, c, d], along) = ([0, 1, 2, 3].map(|index| self.decoded[index]), self.position.fract() as f32);
        self.position = self.position.fract() + self.step;
        // A Catmull-Rom spline.
        b + 0.5 * along * (c - a + along * (2.0 * a - 5.0 * b + 4.0 * c - d + along * (3.0 * (b - c) + d - a)))
    }
}

#[cfg(test)]
mod tests {
    use ridgeline_test_support::sounds;

    use super::*;

    #[test]
    fn a_tone_keeps_its_pitch_with_no_click_between_reads_or_where_it_loops() {
        for own_rate in [22_050, 96_000] {
            let wav = sounds::wav(1, own_rate, &sounds::tone(400.0, own_rate, 0.1));
            let mut stream = LoopStream::new(Arc::new(Sound::read("tone", &wav).unwrap()), 48_000.0);
            let left = Vec::from_iter((0..48).flat_map(|_| stream.read(1000).0));
            let peak = left.iter().fold(0.0, |peak, sample| sample.abs().max(peak));
            let expected = |frame: usize| peak * (std::f32::consts::TAU * (frame % 120) as f32 / 120.0).sin();
            let error = left.iter().enumerate().skip(4).map(|(frame, sample)| (sample - expected(frame)).abs());
            assert!(peak > 0.1 && error.fold(0.0, f32::max) < peak * 0.01, "{own_rate}");
        }
    }
}
