//! The actions that the palette offers and that can be given keys.

use ridgeline_editor_core::{tools::SculptMode, triggers::TriggerPreset};

use super::{Action, KEYS};
use crate::{game_page::Page, guides::GuideAction, object_action::ObjectAction, tab::Tab, template::Template};

/// With these, every action that needs no more than its name is listed somewhere.
const WITHOUT_KEYS: &[Action] = &[
    Action::NewProject(Template::Demo),
    Action::CloseProject,
    Action::EarlierVersions,
    Action::ImportLevel,
    Action::ExportLevel(None),
    Action::ImportSky,
    Action::Object(ObjectAction::SavePrefab),
    Action::Object(ObjectAction::SelectNone),
    Action::Object(ObjectAction::InvertSelection),
    Action::Object(ObjectAction::AlignToGrid),
    Action::Object(ObjectAction::Snap),
    Action::Object(ObjectAction::CutAway),
    Action::Object(ObjectAction::ShowHitBoxes),
    Action::Object(ObjectAction::ShowOverlaps),
    Action::Object(ObjectAction::ShowZonesInPlay),
    Action::Object(ObjectAction::VolumesOfSelection),
    Action::ShowWaypoints,
    Action::ShowShadows,
    Action::ShowSlopes,
    Action::ShowContours,
    Action::ResetLayout,
    Action::WatchWin,
    Action::OpenReplay,
    Action::SaveReplay,
    Action::SavePlaytestMap,
];

impl Action {
    /// Each once, those with keys first.
    pub(crate) fn all() -> Vec<Self> {
        let families = (Self::WHOLE_TERRAIN.into_iter())
            .chain(SculptMode::ALL.map(Self::UseBrush))
            .chain(TriggerPreset::ALL.map(Self::AddTrigger))
            .chain(GuideAction::ALL.iter().copied().map(Self::Guide))
            .chain(Page::all().map(Self::ShowGame))
            .chain(Tab::all().into_iter().map(Self::ShowPanel));
        let mut all = Vec::new();
        for action in KEYS.iter().map(|row| &row.2).chain(WITHOUT_KEYS).cloned().chain(families) {
            if action != Self::Stop && !all.contains(&action) {
                all.push(action);
            }
        }
        all
    }

    pub(crate) fn needs_project(&self) -> bool {
        !matches!(
            self,
            Self::NewProject(_)
                | Self::OpenProject
                | Self::OpenRecent(_)
                | Self::Quit
                | Self::Palette
                | Self::Preferences
        )
    }

    /// Whether its key works while the level is out of sight. No key should change what can't be seen.
    pub(crate) fn suits_game_screen(&self) -> bool {
        !self.needs_project()
            || matches!(self, Self::Save | Self::Import | Self::Export | Self::Undo | Self::Redo | Self::CloseProject)
            || matches!(self, Self::SwapScreen | Self::ShowGame(_) | Self::ShowPanel(_) | Self::FindAsset)
            || matches!(self, Self::Play | Self::PlayFromHere | Self::Resume | Self::WatchLast | Self::Playtest)
    }
}
