//! What an export writes: cooked assets, the icon and the licence notices.

pub mod build_paths;
pub mod cook;
pub mod icon;
pub mod notices;
