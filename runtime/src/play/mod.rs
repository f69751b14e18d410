//! The play view: the whole game in one egui widget, the same in the editor and once shipped.

mod auto_quality;
mod campaign;
mod credits;
mod death_view;
mod frame_views;
mod lamps;
mod language_choice;
mod level_session;
mod loaded_level;
mod loading_screen;
mod menu_pages;
mod music;
mod options_menu;
mod play_view;
mod player_input;
mod player_profile;
mod replay_controls;
mod screen;
mod screen_flow;
mod screen_preview;
#[cfg(test)]
mod tests;
mod unplaced_assets;

pub use auto_quality::possible_qualities;
#[cfg(target_family = "wasm")]
pub(crate) use campaign::Downloads;
pub use frame_views::first_view;
pub(crate) use loaded_level::LoadedLevel;
pub use play_view::{EditorPlaySetup, PlayStatus, PlayView};
pub(crate) use player_profile::PlayerProfile;
pub use screen_preview::{PreviewedScreen, ScreenPreview};
