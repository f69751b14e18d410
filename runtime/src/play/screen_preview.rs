//! A static preview of one of the game's screens, for the editor's forms.

use std::sync::Arc;

use egui::{Rect, Ui};
use ridgeline_formats::{
    assets::Assets,
    project::{Level, Project},
};
use ridgeline_sim::World;

use super::{
    campaign::Campaign, credits, frame_views, loaded_level::LoadedLevel, menu_pages, screen::Screen,
    screen_flow::ScreenFlow,
};
use crate::{
    audio::Audio,
    render::RenderScene,
    ui::{Canvas, Menu, UiTheme},
};

/// `Credits` are shown as they stand after that many seconds.
#[derive(Clone, Copy)]
pub enum PreviewedScreen<'a> {
    Title,
    Briefing { title: &'a str, text: &'a str },
    Ending,
    Credits(f32),
}

/// It is silent, takes no input, and stores nothing.
pub struct ScreenPreview {
    flow: ScreenFlow,
    theme: UiTheme,
}

impl ScreenPreview {
    pub fn new(project: &Project, world: &Arc<World>, assets: &Arc<Assets>, scene: &RenderScene) -> Self {
        let level = LoadedLevel::new("", &Level::default(), world.clone(), scene.clone(), assets);
        let campaign = Campaign::new(Arc::new(project.clone()), assets.clone(), level);
        let flow = ScreenFlow::new(campaign, Audio::unconnected().0);
        Self { theme: UiTheme::new(&project.game.theme, assets.clone(), flow.language.current.clone()), flow }
    }

    /// Keeps the glyphs that `earlier` has found, so that a title does not blink as it is typed.
    #[must_use]
    pub fn replacing(mut self, earlier: Self) -> Self {
        if self.flow.campaign.project.game.theme.font == earlier.flow.campaign.project.game.theme.font {
            self.theme.fonts = earlier.theme.fonts;
        }
        self
    }

    pub fn paint(&mut self, ui: &Ui, rect: Rect, subject: PreviewedScreen) {
        self.theme.update(ui.ctx(), &self.flow.language.current);
        let session = &mut self.flow.campaign.session;
        let view = frame_views::menu_background_view(session, 0.0);
        session.level.scene.paint(ui, rect, view);
        let canvas = Canvas::new(ui.painter(), rect, &self.theme, 1.0);
        let screen = match subject {
            PreviewedScreen::Title => Screen::Title,
            PreviewedScreen::Ending => Screen::Ending,
            PreviewedScreen::Briefing { title, text } => {
                (session.level.title, session.level.briefing) = (title.into(), text.into());
                Screen::Briefing
            }
            PreviewedScreen::Credits(seconds) => {
                credits::paint(&canvas, &self.flow.campaign.project, seconds, false);
                return;
            }
        };
        self.flow.screens = vec![(screen, Menu::default())];
        if let Some(page) = menu_pages::top_page(&mut self.flow, ui.ctx()) {
            let mut menu = Menu::default();
            // Long past fading in.
            menu.age = 60.0;
            menu.paint(&canvas, &page, false);
        }
    }
}
