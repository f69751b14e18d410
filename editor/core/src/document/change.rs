use ridgeline_formats::{AssetPath, project::Id};

/// Names the part of a document that changed.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Change {
    File(AssetPath),
    ImportSettings(AssetPath),
    Game,
    Definitions,
    Settings,
    Terrain,
    Layers,
    Tile([usize; 2]),
    Object(Id),
    Waypoint(Id),
    Link(Id),
    Route(Id),
    Trigger(Id),
}
