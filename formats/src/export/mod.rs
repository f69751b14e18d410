//! What an export writes: cooked assets, the icon and the licence notices.

pub mod app_bundle;
pub mod build_paths;
pub mod cook;
pub mod icon;
pub mod notices;
