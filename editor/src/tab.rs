//! The docked panels by name, and where each starts out.

use egui_dock::{DockState, NodeIndex};

use crate::theme::icon;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Tab {
    Viewport,
    AssetViewer,
    Playtest,
    Outliner,
    History,
    Inspector,
    Triggers,
    Terrain,
    Sky,
    Assets,
    Problems,
    Patrols,
    Messages,
}

pub(crate) fn usual_layout() -> DockState<Tab> {
    let mut layout = DockState::new(vec![Tab::Viewport, Tab::AssetViewer, Tab::Playtest]);
    let tree = layout.main_surface_mut();
    let [rest, _] =
        tree.split_right(NodeIndex::root(), 0.76, vec![Tab::Inspector, Tab::Terrain, Tab::Sky, Tab::Triggers]);
    let [rest, _] = tree.split_below(rest, 0.76, vec![Tab::Assets, Tab::Problems, Tab::Patrols, Tab::Messages]);
    tree.split_left(rest, 0.17, vec![Tab::Outliner, Tab::History]);
    layout
}

impl Tab {
    pub(crate) fn all() -> Vec<Self> {
        usual_layout().iter_all_tabs().map(|(_, tab)| *tab).collect()
    }

    /// As a command names it.
    pub(crate) fn icon_and_name(self) -> (&'static str, &'static str) {
        match self {
            Self::Viewport => (icon::MOUNTAINS, "Viewport panel"),
            Self::AssetViewer => (icon::EYE, "Asset viewer panel"),
            Self::Playtest => (icon::ROBOT, "Playtest panel"),
            Self::Outliner => (icon::LIST_BULLETS, "Outliner panel"),
            Self::History => (icon::CLOCK_COUNTER_CLOCKWISE, "History panel"),
            Self::Inspector => (icon::SLIDERS_HORIZONTAL, "Inspector panel"),
            Self::Triggers => (icon::LIGHTNING, "Triggers panel"),
            Self::Terrain => (icon::SHOVEL, "Terrain panel"),
            Self::Sky => (icon::SUN_HORIZON, "Sky panel"),
            Self::Assets => (icon::SQUARES_FOUR, "Assets panel"),
            Self::Problems => (icon::WARNING, "Problems panel"),
            Self::Patrols => (icon::REPEAT, "Patrols panel"),
            Self::Messages => (icon::CHAT_TEXT, "Messages panel"),
        }
    }
}
