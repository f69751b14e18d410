//! A static preview of one of the game's screens, for the editor's forms.

use std::sync::Arc;

use eframe::egui::{Rect, Ui};
use ridgeline_formats::{
    assets::Assets,
    project::{Level, Project},
};
use ridgeline_sim::World;

use super::{campaign::Campaign, credits, flow::Flow, pages, scene, screen::Screen, venue::Venue};
use crate::{
    audio::Audio,
    render::Stage,
    ui::{Canvas, Menu, Skin},
};

#[derive(Clone, Copy)]
pub enum Subject<'a> {
    Title,
    Briefing {
        title: &'a str,
        text: &'a str,
    },
    Ending,
    /// As they stand after this many seconds.
    Credits(f32),
}

/// It is silent, takes no input, and stores nothing.
pub struct Poster {
    flow: Flow,
    skin: Skin,
}

impl Poster {
    pub fn new(project: &Project, world: &Arc<World>, assets: &Arc<Assets>, stage: &Stage) -> Self {
        let venue = Venue::new("", &Level::default(), world.clone(), stage.clone());
        let campaign = Campaign::new(Arc::new(project.clone()), assets.clone(), venue, None);
        Self { flow: Flow::new(campaign, Audio::unconnected().0), skin: Skin::new(&project.game.theme, assets.clone()) }
    }

    pub fn paint(&mut self, ui: &Ui, rect: Rect, subject: Subject) {
        self.skin.prepare(ui.ctx());
        let session = &mut self.flow.campaign.session;
        session.venue.stage.paint(ui, rect, scene::scenic_view(session, 0.0));
        let canvas = Canvas::new(ui.painter(), rect, &self.skin, 1.0);
        let screen = match subject {
            Subject::Title => Screen::Title,
            Subject::Ending => Screen::Ending,
            Subject::Briefing { title, text } => {
                (session.venue.title, session.venue.briefing) = (title.into(), text.into());
                Screen::Briefing
            }
            Subject::Credits(seconds) => {
                credits::roll(&canvas, &self.flow.campaign.project, seconds, false);
                return;
            }
        };
        self.flow.screens = vec![(screen, Menu::default())];
        if let Some(page) = pages::top_page(&mut self.flow, ui.ctx()) {
            let mut menu = Menu::default();
            // Long past fading in.
            menu.age = 60.0;
            menu.paint(&canvas, &page, false);
        }
    }
}
