//! The actions that arrange objects, and those that change how they are seen.

use crate::{navigator::Plan, theme::icon};

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum ObjectAction {
    Cut,
    Copy,
    Paste,
    SavePrefab,
    SelectNone,
    SelectSimilar,
    InvertSelection,
    Group,
    Ungroup,
    Hide,
    Isolate,
    ShowAll,
    Lock,
    UnlockAll,
    Nudge(Heading),
    TurnLeft,
    TurnRight,
    AlignToGrid,
    Hollow,
    Carve,
    Snap,
    LocalAxes,
    /// None is the view in perspective.
    Look(Option<Plan>),
    CutAway,
    ShowHitBoxes,
    ShowOverlaps,
    ShowZonesInPlay,
    VolumesOfSelection,
}

/// As the camera sees it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Heading {
    Left,
    Right,
    Away,
    Nearer,
    Up,
    Down,
}

impl ObjectAction {
    pub(crate) fn icon_and_name(self) -> (&'static str, &'static str) {
        match self {
            Self::Cut => (icon::SCISSORS, "Cut"),
            Self::Copy => (icon::COPY_SIMPLE, "Copy"),
            Self::Paste => (icon::CLIPBOARD, "Paste"),
            Self::SavePrefab => (icon::PUZZLE_PIECE, "Save as a prefab"),
            Self::SelectNone => (icon::SELECTION_SLASH, "Select nothing"),
            Self::SelectSimilar => (icon::SELECTION_PLUS, "Select similar"),
            Self::InvertSelection => (icon::SELECTION_INVERSE, "Invert the selection"),
            Self::Group => (icon::FOLDER_SIMPLE_PLUS, "Group"),
            Self::Ungroup => (icon::FOLDER_SIMPLE_MINUS, "Ungroup"),
            Self::Hide => (icon::EYE_SLASH, "Hide"),
            Self::Isolate => (icon::SCAN, "Hide all else"),
            Self::ShowAll => (icon::EYE, "Show all"),
            Self::Lock => (icon::LOCK_SIMPLE, "Lock"),
            Self::UnlockAll => (icon::LOCK_SIMPLE_OPEN, "Unlock all"),
            Self::Nudge(Heading::Left) => (icon::ARROW_LEFT, "Nudge left"),
            Self::Nudge(Heading::Right) => (icon::ARROW_RIGHT, "Nudge right"),
            Self::Nudge(Heading::Away) => (icon::ARROW_UP, "Nudge away"),
            Self::Nudge(Heading::Nearer) => (icon::ARROW_DOWN, "Nudge nearer"),
            Self::Nudge(Heading::Up) => (icon::CARET_DOUBLE_UP, "Nudge up"),
            Self::Nudge(Heading::Down) => (icon::CARET_DOUBLE_DOWN, "Nudge down"),
            Self::TurnLeft => (icon::ARROW_COUNTER_CLOCKWISE, "Quarter turn left"),
            Self::TurnRight => (icon::ARROW_CLOCKWISE, "Quarter turn right"),
            Self::AlignToGrid => (icon::GRID_FOUR, "Align to the grid"),
            Self::Hollow => (icon::HOUSE_LINE, "Hollow into a room"),
            Self::Carve => (icon::SUBTRACT_SQUARE, "Carve out of other blocks"),
            Self::Snap => (icon::MAGNET, "Snap"),
            Self::LocalAxes => (icon::VECTOR_THREE, "Local axes"),
            Self::Look(None) => (icon::PERSPECTIVE, "Perspective view"),
            Self::Look(Some(Plan::Top)) => (icon::MAP_TRIFOLD, "Top view"),
            Self::Look(Some(Plan::Front)) => (icon::SQUARE, "Front view"),
            Self::Look(Some(Plan::Side)) => (icon::SQUARE_HALF, "Side view"),
            Self::CutAway => (icon::KNIFE, "Cut away what is in front"),
            Self::ShowHitBoxes => (icon::TARGET, "Hit boxes"),
            Self::ShowOverlaps => (icon::INTERSECT_SQUARE, "Overlaps"),
            Self::ShowZonesInPlay => (icon::BOUNDING_BOX, "Zones during play"),
            Self::VolumesOfSelection => (icon::SELECTION, "Volumes of the selection only"),
        }
    }
}
