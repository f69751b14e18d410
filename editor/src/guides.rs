//! The live checks, and what is drawn to explain them.

use std::sync::{Arc, OnceLock};

use eframe::egui::Context;
use glam::Vec3;
use ridgeline_editor_core::{
    Session,
    checks::{LiveChecks, Problem},
    waypoints::{DEFAULT_FILL_SPACING, FillError, FillResult},
};
use ridgeline_sim::PathSearch;

use crate::{job::Job, theme::icon};

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum GuideAction {
    NextProblem,
    ShowReach,
    ShowSenses,
    FillLevel,
    LayByWalking,
}

impl GuideAction {
    /// As the menu lists them.
    pub(crate) const ALL: &[Self] =
        &[Self::NextProblem, Self::ShowReach, Self::ShowSenses, Self::FillLevel, Self::LayByWalking];

    pub(crate) fn icon_and_name(self) -> (&'static str, &'static str) {
        match self {
            Self::NextProblem => (icon::ARROW_FAT_RIGHT, "Go to the next problem"),
            Self::ShowReach => (icon::FOOTPRINTS, "Where the player can go"),
            Self::FillLevel => (icon::DOTS_NINE, "Fill the level with waypoints"),
            Self::LayByWalking => (icon::PERSON_SIMPLE_WALK, "Lay waypoints by walking"),
            Self::ShowSenses => (icon::EAR, "Sight and hearing"),
        }
    }
}

pub(crate) struct Guides {
    pub checks: LiveChecks,
    /// The problem that was last gone to.
    pub visited: Option<Arc<Problem>>,
    /// Of all the enemies near the camera, and not only the selected ones.
    pub shows_senses: bool,
    pub shows_reach: bool,
    /// Set by the Patrols panel in each frame that it shows, and cleared by the viewport.
    pub shows_chosen_route: bool,
    pub search: PathSearch,
    pub fill_spacing: f32,
    pub filling: Option<Job<Result<FillResult, FillError>>>,
    /// Where the player has been, during a play that is to lay waypoints.
    pub footsteps: Option<Vec<Vec3>>,
    window: Arc<OnceLock<Context>>,
}

impl Guides {
    pub(crate) fn new(session: &Session) -> Self {
        let window = Arc::<OnceLock<Context>>::default();
        let to_wake = window.clone();
        let checks = LiveChecks::start(session, move || _ = to_wake.get().inspect(|context| context.request_repaint()));
        Self {
            checks,
            visited: None,
            shows_senses: false,
            shows_reach: false,
            shows_chosen_route: false,
            search: PathSearch::default(),
            fill_spacing: DEFAULT_FILL_SPACING,
            filling: None,
            footsteps: None,
            window,
        }
    }

    /// From now on, each new report is drawn at once.
    pub(crate) fn attach(&self, context: &Context) {
        self.window.get_or_init(|| context.clone());
    }

    pub(crate) fn is_on(&self, action: GuideAction) -> bool {
        (action == GuideAction::ShowSenses && self.shows_senses)
            || (action == GuideAction::ShowReach && self.shows_reach)
    }

    /// A report is made anew after each edit, so the same problem is known by what it is about.
    pub(crate) fn was_visited(&self, problem: &Problem) -> bool {
        self.visited.as_ref().is_some_and(|it| it.check == problem.check && it.message == problem.message)
    }
}
