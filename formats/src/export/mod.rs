pub mod build_paths;
pub mod cook;
pub mod icon;
pub mod notices;
