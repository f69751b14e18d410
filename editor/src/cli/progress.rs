//! The bar that a long command shows. It is drawn only on a terminal, and is gone when it is dropped.

use std::time::Duration;

use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};

const STEPS: u64 = 1000;

/// Takes the fraction that is done, and answers that the work is to go on.
pub(super) fn bar(doing: &'static str) -> impl Fn(f32) -> bool + Sync {
    let bar = start(doing, "{msg} [{bar:32}] {percent:>3}%  {elapsed}");
    move |fraction| {
        // Threads report out of order.
        bar.set_position(bar.position().max((fraction * STEPS as f32) as u64));
        true
    }
}

/// For work whose length is not known.
pub(super) fn spinning<T>(doing: &'static str, work: impl FnOnce() -> T) -> T {
    let _bar = start(doing, "{msg} {spinner}  {elapsed}");
    work()
}

fn start(doing: &'static str, template: &str) -> ProgressBar {
    let style = ProgressStyle::with_template(template).unwrap_or_else(|_| ProgressStyle::default_bar());
    let bar = ProgressBar::new(STEPS).with_style(style.progress_chars("=> ").tick_chars("|/-\\ "));
    bar.enable_steady_tick(Duration::from_millis(150));
    bar.with_message(doing).with_finish(ProgressFinish::AndClear)
}
