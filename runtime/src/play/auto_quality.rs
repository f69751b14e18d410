//! Picks the render quality: the player's choice, or the best that keeps the frame rate up.

use ridgeline_formats::player::options::QualityLevel;

use crate::render::RenderQuality;

/// What Automatic steps through, best first.
const GPU_STEPS: &[RenderQuality] = &[
    RenderQuality::HIGHEST,
    RenderQuality::HIGH,
    RenderQuality::MEDIUM,
    RenderQuality { render_scale: 0.82, ..RenderQuality::MEDIUM },
    RenderQuality { render_scale: 0.65, ..RenderQuality::LOW },
    RenderQuality::LOW,
];
/// These differ only in resolution, so they share their shaders, which a software renderer is slow to compile.
const SOFTWARE_STEPS: &[RenderQuality] = &[
    RenderQuality { render_scale: 1.0, ..RenderQuality::LOW },
    RenderQuality { render_scale: 0.82, ..RenderQuality::LOW },
    RenderQuality { render_scale: 0.65, ..RenderQuality::LOW },
    RenderQuality::LOW,
];
/// The most rows of pixels that a software renderer starts with.
const MAX_SOFTWARE_HEIGHT: f32 = 720.0;
/// Frames a second below which play is slow, with a graphics card and without.
const MIN_FPS: [f32; 2] = [27.0, 15.0];
/// How many times that rate leaves room for a step up. It must be reachable under the vsync of a 50 Hz screen.
const HEADROOM: f32 = 1.7;
/// Seconds of frame times in each sample.
const SAMPLE_SECONDS: f32 = 2.0;
/// Samples in a row before a step down, and at first before a step up.
const SLOW_SAMPLES: u32 = 2;
const FAST_SAMPLES: u32 = 2;
/// A step up that is taken back within this many samples has failed, and the next try waits `BACKOFF` times as long.
const TRIAL_SAMPLES: u32 = 30;
const BACKOFF: u32 = 6;

/// All that a game can be drawn at with this option.
pub fn possible_qualities(level: QualityLevel, on_software: bool) -> &'static [RenderQuality] {
    match level {
        QualityLevel::Highest => &[RenderQuality::HIGHEST],
        QualityLevel::High => &[RenderQuality::HIGH],
        QualityLevel::Medium => &[RenderQuality::MEDIUM],
        QualityLevel::Low => &[RenderQuality::LOW],
        QualityLevel::Automatic if on_software => SOFTWARE_STEPS,
        QualityLevel::Automatic => GPU_STEPS,
    }
}

/// Finds the step for Automatic.
#[derive(Default)]
pub(super) struct AutoQuality {
    step: Option<usize>,
    frames: Vec<f32>,
    /// Samples in a row.
    slow: u32,
    fast: u32,
    /// For each step, how often in a row it has failed its trial, and the samples that are left of that trial.
    failures: [u32; GPU_STEPS.len()],
    trials: [u32; GPU_STEPS.len()],
}

impl AutoQuality {
    /// `height` is the viewport's in pixels, and `seconds` the length of the last frame if it was one of play, or 0.
    pub(super) fn pick(&mut self, level: QualityLevel, on_software: bool, height: f32, seconds: f32) -> RenderQuality {
        let steps = possible_qualities(level, on_software);
        if level != QualityLevel::Automatic {
            return steps[0];
        }
        let last = steps.len() - 1;
        let fits = |quality: &RenderQuality| !on_software || quality.render_scale * height <= MAX_SOFTWARE_HEIGHT;
        let mut step = self.step.unwrap_or_else(|| steps.iter().position(fits).unwrap_or(last));
        if let Some(fps) = self.sample(seconds) {
            step = self.adapt(step, last, fps / MIN_FPS[usize::from(on_software)]);
        }
        self.step = Some(step);
        steps[step]
    }

    /// The frame rate, each time that a sample is complete.
    fn sample(&mut self, seconds: f32) -> Option<f32> {
        if seconds <= 0.0 {
            // The frames on either side of a menu, a load or a hidden window say little of the game.
            self.frames.clear();
            self.slow = 0;
            return None;
        }
        self.frames.push(seconds);
        (self.frames.iter().sum::<f32>() >= SAMPLE_SECONDS).then(|| {
            // The median, so that a hitch changes nothing.
            let mut frames = std::mem::take(&mut self.frames);
            frames.sort_by(f32::total_cmp);
            frames[frames.len() / 2].recip()
        })
    }

    fn adapt(&mut self, step: usize, last: usize, headroom: f32) -> usize {
        self.slow = if headroom < 1.0 { self.slow + 1 } else { 0 };
        self.fast = if headroom > HEADROOM { self.fast + 1 } else { 0 };
        for (trial, failures) in self.trials.iter_mut().zip(&mut self.failures).filter(|(trial, _)| **trial > 0) {
            *trial -= 1;
            if *trial == 0 {
                *failures = 0;
            }
        }
        if self.slow >= SLOW_SAMPLES && step < last {
            self.failures[step] += u32::from(std::mem::take(&mut self.trials[step]) > 0);
            self.slow = 0;
            step + 1
        } else if step > 0 && self.fast / FAST_SAMPLES >= BACKOFF.saturating_pow(self.failures[step - 1]) {
            (self.trials[step - 1], self.fast) = (TRIAL_SAMPLES, 0);
            step - 1
        } else {
            step
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const FAST: f32 = 1.0 / 60.0;

    /// Plays for `seconds`, with frames as long as `frame` says for each quality. Returns the qualities in turn.
    fn play(
        auto: &mut AutoQuality,
        on_software: bool,
        seconds: f32,
        frame: impl Fn(RenderQuality) -> f32,
    ) -> Vec<RenderQuality> {
        let (mut seen, mut played) = (Vec::new(), 0.0);
        let mut length = frame(auto.step.map_or(RenderQuality::HIGHEST, |step| GPU_STEPS[step]));
        while played < f64::from(seconds) {
            let quality = auto.pick(QualityLevel::Automatic, on_software, 720.0, length);
            seen.push(quality);
            played += f64::from(length);
            length = frame(quality);
        }
        seen.dedup();
        seen
    }

    #[test]
    fn a_software_renderer_starts_without_shadows_and_with_a_limit_on_pixels() {
        let first = |on_software| AutoQuality::default().pick(QualityLevel::Automatic, on_software, 1080.0, 0.0);
        assert_eq!(first(true), RenderQuality { render_scale: 0.65, ..RenderQuality::LOW });
        assert_eq!(first(false), RenderQuality::HIGHEST);
    }

    #[test]
    fn slow_play_draws_fewer_pixels_until_it_is_fast_again_and_a_choice_is_left_alone() {
        let mut auto = AutoQuality::default();
        assert_eq!(play(&mut auto, true, 13.0, |_| 0.125), SOFTWARE_STEPS);
        assert_eq!(auto.pick(QualityLevel::High, true, 720.0, 0.125), RenderQuality::HIGH);
        assert_eq!(play(&mut auto, true, 20.0, |_| 0.01).last(), SOFTWARE_STEPS.first());
    }

    #[test]
    fn hitches_and_short_slow_spells_change_nothing() {
        let mut auto = AutoQuality::default();
        for (slow, fast) in [(0.75, 0.5); 10].into_iter().chain([(3.0, 5.0); 10]) {
            assert_eq!(play(&mut auto, false, slow, |_| 0.25), [RenderQuality::HIGHEST]);
            assert_eq!(play(&mut auto, false, fast, |_| FAST), [RenderQuality::HIGHEST]);
        }
    }

    #[test]
    fn slow_frames_round_a_load_or_a_pause_do_not_add_up() {
        let mut auto = AutoQuality::default();
        for _ in 0..10 {
            assert_eq!(play(&mut auto, false, 3.0, |_| 0.25), [RenderQuality::HIGHEST]);
            auto.pick(QualityLevel::Automatic, false, 720.0, 0.0);
        }
    }

    #[test]
    fn all_that_a_long_slow_spell_takes_comes_back_each_time_even_at_50_hertz() {
        let mut auto = AutoQuality::default();
        for _ in 0..5 {
            assert_eq!(play(&mut auto, false, 60.0, |_| 0.1), GPU_STEPS);
            assert_eq!(play(&mut auto, false, 25.0, |_| 0.02).last(), GPU_STEPS.first());
            play(&mut auto, false, 120.0, |_| 0.02);
        }
    }

    #[test]
    fn a_quality_that_is_too_slow_is_tried_ever_more_seldom() {
        let mut auto = AutoQuality::default();
        let frame = |quality: RenderQuality| if quality.shadows { 0.05 } else { FAST };
        let tries = |seen: Vec<RenderQuality>| seen[1..].iter().filter(|quality| quality.shadows).count();
        play(&mut auto, false, 10.0, frame);
        assert_eq!(tries(play(&mut auto, false, 300.0, frame)), 3);
        assert_eq!(tries(play(&mut auto, false, 3600.0, frame)), 1);
    }
}
