//! Picks the render quality: the player's choice, or the best that keeps the frame rate up.

use ridgeline_formats::player::options::QualityLevel;

use crate::render::RenderQuality;

const PRESETS: [RenderQuality; 6] = [
    RenderQuality { anti_aliasing: true, ..RenderQuality::HIGH },
    RenderQuality::HIGH,
    RenderQuality::MEDIUM,
    RenderQuality { render_scale: 0.8, ..RenderQuality::MEDIUM },
    RenderQuality { render_scale: 0.65, ..RenderQuality::LOW },
    RenderQuality::LOW,
];
const MEDIUM: usize = 2;
const LOW: usize = 5;
/// The most rows of pixels that a software renderer starts with.
const MAX_SOFTWARE_HEIGHT: f32 = 720.0;
/// Frames a second below which Automatic steps down, with a graphics card and without.
const MIN_FPS: [f32; 2] = [27.0, 15.0];
/// Seconds of frame times in each sample.
const SAMPLE_SECONDS: f32 = 2.0;

/// Finds the preset for Automatic.
#[derive(Default)]
pub(super) struct AutoQuality {
    preset: Option<usize>,
    frames: Vec<f32>,
}

impl AutoQuality {
    /// `height` is the viewport's in pixels, and `seconds` the length of the last frame if it was one of play, or 0.
    pub(super) fn pick(&mut self, level: QualityLevel, on_software: bool, height: f32, seconds: f32) -> RenderQuality {
        let preset = PRESETS[match level {
            QualityLevel::Highest => 0,
            QualityLevel::High => 1,
            QualityLevel::Medium => MEDIUM,
            QualityLevel::Low => LOW,
            QualityLevel::Automatic => self.adapt(on_software, height, seconds),
        }];
        RenderQuality { specialise_shaders: on_software, ..preset }
    }

    fn adapt(&mut self, on_software: bool, height: f32, seconds: f32) -> usize {
        let (best, last) = (if on_software { MEDIUM } else { 0 }, PRESETS.len() - 1);
        let fits = |&index: &usize| !on_software || PRESETS[index].render_scale * height <= MAX_SOFTWARE_HEIGHT;
        let index = self.preset.get_or_insert_with(|| (best..last).find(fits).unwrap_or(last));
        self.frames.extend((seconds > 0.0).then_some(seconds));
        if self.frames.iter().sum::<f32>() >= SAMPLE_SECONDS {
            // The median, so that a hitch changes nothing. A step up needs room for a preset that costs twice as much.
            self.frames.sort_by(f32::total_cmp);
            let headroom = self.frames[self.frames.len() / 2].recip() / MIN_FPS[usize::from(on_software)];
            if headroom < 1.0 {
                *index = (*index + 1).min(last);
            } else if headroom > 2.1 && *index > MEDIUM {
                *index -= 1;
            }
            self.frames.clear();
        }
        *index
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const HIGHEST_ON_GPU: RenderQuality =
        RenderQuality { anti_aliasing: true, specialise_shaders: false, ..RenderQuality::HIGH };

    fn after(auto: &mut AutoQuality, on_software: bool, frames: usize, seconds: f32) -> RenderQuality {
        (0..frames).map(|_| auto.pick(QualityLevel::Automatic, on_software, 720.0, seconds)).last().unwrap()
    }

    #[test]
    fn a_software_renderer_starts_without_shadows_and_with_a_limit_on_pixels() {
        let first = |on_software| AutoQuality::default().pick(QualityLevel::Automatic, on_software, 1080.0, 0.0);
        assert_eq!(first(true), RenderQuality { render_scale: 0.65, ..RenderQuality::LOW });
        assert_eq!(first(false), HIGHEST_ON_GPU);
    }

    #[test]
    fn slow_play_draws_fewer_pixels_until_it_is_fast_again_and_a_choice_is_left_alone() {
        let mut auto = AutoQuality::default();
        assert_eq!(after(&mut auto, true, 100, 0.125).render_scale, 0.5);
        assert_eq!(auto.pick(QualityLevel::High, true, 720.0, 0.125), RenderQuality::HIGH);
        assert_eq!(after(&mut auto, true, 1000, 0.01), RenderQuality::MEDIUM);
    }

    #[test]
    fn hitches_change_nothing() {
        let mut auto = AutoQuality::default();
        for _ in 0..10 {
            after(&mut auto, false, 3, 0.25);
            assert_eq!(after(&mut auto, false, 30, 1.0 / 60.0), HIGHEST_ON_GPU);
        }
    }
}
