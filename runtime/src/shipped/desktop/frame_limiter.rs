//! Caps the frame rate. Vertical sync may be off or ignored, and any input wakes egui at once, so this sleeps.

use std::time::{Duration, Instant};

/// Frames a second.
const IN_MENUS: u32 = 60;
const IN_BACKGROUND: u32 = 10;

/// Frames a second, or 0 for no limit.
pub(super) fn limit(chosen: u32, is_playing: bool, has_focus: bool) -> u32 {
    let most = if has_focus { IN_MENUS } else { IN_BACKGROUND };
    match chosen {
        _ if is_playing && has_focus => chosen,
        0 => most,
        _ => chosen.min(most),
    }
}

#[derive(Default)]
pub(super) struct FrameLimiter {
    last_due: Option<Instant>,
}

impl FrameLimiter {
    /// How long the frame that is ready at `now` must wait.
    pub(super) fn delay(&mut self, now: Instant, frames_per_second: u32) -> Duration {
        let interval = Duration::from_secs(1).checked_div(frames_per_second).unwrap_or_default();
        // From when the last was due, so that oversleeping does not lower the rate.
        let due = self.last_due.map_or(now, |last| now.max(last + interval));
        self.last_due = Some(due);
        due - now
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// On a clock whose every sleep is a little too long.
    fn frames_in_a_second(limit: u32, work: Duration) -> usize {
        let (mut limiter, start) = (FrameLimiter::default(), Instant::now());
        let frame = |&now: &Instant| Some(now + limiter.delay(now, limit) + Duration::from_micros(500) + work);
        std::iter::successors(Some(start), frame).take_while(|&now| now - start < Duration::from_secs(1)).count()
    }

    #[test]
    fn fast_frames_are_held_to_the_limit_and_slow_ones_never_wait() {
        let (fast, slow) = (Duration::from_micros(500), Duration::from_micros(19_500));
        assert!(frames_in_a_second(240, fast).abs_diff(240) <= 1);
        assert_eq!(frames_in_a_second(0, fast), 1000);
        assert_eq!(frames_in_a_second(60, slow), 50);
    }

    #[test]
    fn menus_and_a_window_in_the_background_rest_whatever_is_chosen() {
        let limits = |chosen| [limit(chosen, true, true), limit(chosen, false, true), limit(chosen, false, false)];
        assert_eq!([0, 30, 240].map(limits), [[0, 60, 10], [30, 30, 10], [240, 60, 10]]);
    }
}
