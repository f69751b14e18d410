//! The docked panels.

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Tab {
    Viewport,
    AssetViewer,
    Playtest,
    Script,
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

impl Tab {
    /// The id is what a stored layout calls it, and never changes once it has been released.
    pub(crate) fn id_and_title(self) -> (&'static str, &'static str) {
        match self {
            Self::Viewport => ("Viewport", "Viewport"),
            Self::AssetViewer => ("AssetViewer", "Asset viewer"),
            Self::Playtest => ("Playtest", "Playtest"),
            Self::Script => ("Script", "Script"),
            Self::Outliner => ("Outliner", "Outliner"),
            Self::History => ("History", "History"),
            Self::Inspector => ("Inspector", "Inspector"),
            Self::Triggers => ("Triggers", "Triggers"),
            Self::Terrain => ("Terrain", "Terrain"),
            Self::Sky => ("Sky", "Sky"),
            Self::Assets => ("Assets", "Assets"),
            Self::Problems => ("Problems", "Problems"),
            Self::Patrols => ("Patrols", "Patrols"),
            Self::Messages => ("Messages", "Messages"),
        }
    }
}
