//! The play view: the whole game in one egui widget, the same in the editor and once shipped.

mod campaign;
mod credits;
mod flow;
mod pages;
mod poster;
mod profile;
mod quality;
mod review;
mod scene;
mod screen;
mod session;
mod settings;
mod soundtrack;
mod steering;
#[cfg(test)]
mod tests;
mod venue;
mod view;

pub use poster::{Poster, Subject};
pub(crate) use profile::Profile;
pub use scene::first_view;
pub(crate) use venue::Venue;
pub use view::{PlayView, Status, Trial};
