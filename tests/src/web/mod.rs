//! The exported demo in real headless Chromium. `scripts/test-web` builds the web runtime and runs these.

mod browser;
mod faults;
mod player;
mod playing;
mod site;
