//! What opens over everything else, with or without a project: the command palette and the preferences.

mod palette;
mod settings;

use eframe::egui::Context;

use crate::{action::Action, desk::Desk, preferences::Preferences};
use palette::Palette;
use settings::Settings;

pub(crate) enum Sheet {
    Palette(Palette),
    Settings(Settings),
}

impl Sheet {
    /// The sheet that an action opens, if it opens one.
    pub(crate) fn opened_by(action: &Action, desk: Option<&Desk>, preferences: &Preferences) -> Option<Self> {
        match action {
            Action::Palette => Some(Self::Palette(Palette::new(desk, &preferences.recent))),
            Action::Preferences => Some(Self::Settings(Settings::default())),
            _ => None,
        }
    }

    /// False once it has closed.
    pub(crate) fn show(&mut self, context: &Context, preferences: &mut Preferences, queue: &mut Vec<Action>) -> bool {
        let stays = match self {
            Self::Palette(palette) => palette.show(context, queue),
            Self::Settings(settings) => settings.show(context, preferences),
        };
        if !stays {
            context.request_repaint();
        }
        stays
    }
}
