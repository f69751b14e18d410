//! Turns what a system reports as raw mouse motion into how far the mouse has really moved.

use egui::{Event, InputState, Vec2, vec2};

/// The range of an absolute position on Windows, and in libinput.
const NORMALISED_RANGE: f32 = 65_535.0;
/// No mouse moves this many counts in one report.
const MAX_COUNTS: f32 = 4096.0;
/// Pixels from the screen's corner, within which a motion may equal the pointer's position by chance.
const CORNER: f32 = 100.0;
/// An absolute pointer stops at the screen's edge, so the screen's width must be enough for a full turn.
const COUNTS_ACROSS_SCREEN: f32 = 6000.0;
/// A step of more of the screen than this is a pen set down elsewhere, or a pointer that left and came back.
const MAX_STEP: f32 = 0.4;

pub(super) struct MouseMotionFilter {
    duplicates: Option<DuplicateMotionFilter>,
    absolute: Option<AbsolutePointer>,
    skips_next: bool,
}

impl MouseMotionFilter {
    pub(super) fn new(on_x11: bool) -> Self {
        Self { duplicates: on_x11.then(DuplicateMotionFilter::default), absolute: None, skips_next: false }
    }

    /// The counts moved during this frame.
    pub(super) fn delta(&mut self, input: &InputState) -> Vec2 {
        let mut total = Vec2::ZERO;
        for event in &input.events {
            let Event::MouseMoved(raw) = *event else { continue };
            if self.duplicates.as_mut().is_some_and(|filter| filter.is_duplicate(raw)) {
                continue;
            }
            // No position is negative, so this is an ordinary mouse.
            if raw.min_elem() < 0.0 {
                self.absolute = None;
            } else if self.absolute.is_none() {
                self.absolute = AbsolutePointer::detect(raw, input);
            }
            let delta = self.absolute.as_mut().map_or(raw, |pointer| pointer.move_to(raw, screen_size(input)));
            if !std::mem::take(&mut self.skips_next) {
                total += delta;
            }
        }
        total
    }

    /// After the cursor is warped: macOS adds that distance to the next motion.
    pub(super) fn skip_next(&mut self) {
        self.skips_next = true;
    }

    /// For when motions will go unread for a while.
    pub(super) fn forget_position(&mut self) {
        if let Some(pointer) = &mut self.absolute {
            pointer.position = None;
        }
    }
}

/// In pixels.
fn screen_size(input: &InputState) -> Vec2 {
    input.viewport().monitor_size.unwrap_or(input.content_rect().size()) * input.pixels_per_point
}

/// Remote desktops, virtual machines and pens report positions, which winit passes on as if they were motions.
struct AbsolutePointer {
    /// The position of the screen's far corner.
    range: Vec2,
    position: Option<Vec2>,
}

impl AbsolutePointer {
    fn detect(raw: Vec2, input: &InputState) -> Option<Self> {
        let is_at_cursor = |event: &Event| match (event, input.viewport().inner_rect) {
            (Event::PointerMoved(at), Some(window)) => {
                ((window.min.to_vec2() + at.to_vec2()) * input.pixels_per_point - raw).length() < 1.5
            }
            _ => false,
        };
        if raw.length() > CORNER && input.events.iter().any(is_at_cursor) {
            Some(Self { range: screen_size(input), position: None })
        } else {
            (raw.max_elem() > MAX_COUNTS).then_some(Self { range: Vec2::splat(NORMALISED_RANGE), position: None })
        }
    }

    fn move_to(&mut self, raw: Vec2, screen: Vec2) -> Vec2 {
        let last = self.position.unwrap_or(raw);
        // X11 may leave out an axis that has not changed.
        let position = vec2(if raw.x == 0.0 { last.x } else { raw.x }, if raw.y == 0.0 { last.y } else { raw.y });
        self.position = Some(position);
        let step = (position - last) / self.range;
        if step.length() < MAX_STEP { step * screen / screen.x * COUNTS_ACROSS_SCREEN } else { Vec2::ZERO }
    }
}

/// X11 reports each raw motion twice while the pointer is grabbed, and once if the grab was refused.
/// Doubled motions come in runs of even length, which tells the two cases apart.
#[derive(Default)]
struct DuplicateMotionFilter {
    last: Vec2,
    run: u32,
    /// Rises with each run of odd length and falls with each even one.
    odd_runs: u8,
}

impl DuplicateMotionFilter {
    const MAX_ODD_RUNS: u8 = 6;

    fn is_duplicate(&mut self, motion: Vec2) -> bool {
        if motion != self.last {
            let odd = self.run % 2 == 1;
            self.odd_runs =
                if odd { (self.odd_runs + 1).min(Self::MAX_ODD_RUNS) } else { self.odd_runs.saturating_sub(1) };
            (self.last, self.run) = (motion, 0);
        }
        self.run += 1;
        self.odd_runs < Self::MAX_ODD_RUNS / 2 && self.run.is_multiple_of(2)
    }
}

#[cfg(test)]
mod tests {
    use egui::{Pos2, Rect, ViewportId, pos2};

    use super::*;

    /// The window's corner on a screen of 2000 by 1000 pixels, at two pixels to the point.
    const WINDOW: Pos2 = pos2(100.0, 50.0);

    fn delta(filter: &mut MouseMotionFilter, events: impl IntoIterator<Item = Event>) -> Vec2 {
        let mut input = InputState::default();
        (input.events, input.pixels_per_point) = (events.into_iter().collect(), 2.0);
        let viewport = input.raw.viewports.entry(ViewportId::ROOT).or_default();
        viewport.monitor_size = Some(vec2(1000.0, 500.0));
        viewport.inner_rect = Some(Rect::from_min_size(WINDOW, vec2(640.0, 360.0)));
        filter.delta(&input).round()
    }

    fn moved<const N: usize>(motions: [[f32; 2]; N]) -> [Event; N] {
        motions.map(|motion| Event::MouseMoved(motion.into()))
    }

    #[test]
    fn doubled_motion_counts_once_and_single_motion_in_full() {
        let total = |xs: [f32; 8]| delta(&mut MouseMotionFilter::new(true), moved(xs.map(|x| [x, 0.0]))).x;
        assert_eq!(total([5.0, 5.0, 5.0, 5.0, 2.0, 2.0, 7.0, 7.0]), 19.0);
        assert_eq!(total([1.0, 2.0, 3.0, 4.0, 4.0, 4.0, 1.0, 1.0]), 20.0);
    }

    #[test]
    fn a_fast_flick_is_not_taken_for_positions() {
        let flick = moved([[600.0, 300.0], [610.0, 305.0], [620.0, 310.0]]);
        let events = flick.into_iter().chain([Event::PointerMoved(pos2(639.0, 359.0))]);
        assert_eq!(delta(&mut MouseMotionFilter::new(false), events), vec2(1830.0, 915.0));
    }

    #[test]
    fn normalised_positions_give_the_distance_between_them_until_a_mouse_is_used() {
        let (filter, tenth) = (&mut MouseMotionFilter::new(false), NORMALISED_RANGE / 10.0);
        assert_eq!(delta(filter, moved([[5.0 * tenth, 5.0 * tenth]])), Vec2::ZERO);
        assert_eq!(delta(filter, moved([[6.0 * tenth, 4.0 * tenth]])), vec2(600.0, -300.0));
        assert_eq!(delta(filter, moved([[5.0 * tenth, 0.0]])), vec2(-600.0, 0.0));
        // A jump into the corner, where positions are as small as motions.
        assert_eq!(delta(filter, moved([[0.1 * tenth, 0.1 * tenth], [0.2 * tenth, 0.1 * tenth]])), vec2(60.0, 0.0));
        filter.forget_position();
        assert_eq!(delta(filter, moved([[tenth, tenth]])), Vec2::ZERO);
        assert_eq!(delta(filter, moved([[-3.0, 1.0], [8.0, 2.0]])), vec2(5.0, 3.0));
    }

    #[test]
    fn positions_in_pixels_are_known_by_the_cursor_being_there() {
        let to = |x: f32, y: f32| {
            let [first, second] = moved([[x, y]; 2]);
            [first, second, Event::PointerMoved(pos2(x, y) / 2.0 - WINDOW.to_vec2())]
        };
        let filter = &mut MouseMotionFilter::new(true);
        assert_eq!(delta(filter, to(800.0, 400.0)), Vec2::ZERO);
        assert_eq!(delta(filter, [to(790.0, 400.0), to(780.0, 410.0)].concat()), vec2(-60.0, 30.0));
    }
}
