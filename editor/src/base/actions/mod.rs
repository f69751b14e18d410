//! Everything that a menu, a button or a key can ask for.
//!
//! Panels queue actions, and `app/dispatch.rs` hands each to its feature once they have drawn. They are all declared
//! here so that one feature can ask for another's without importing it. `commands.rs` has their names and keys.

pub(crate) mod commands;
pub(crate) mod game_page;
pub(crate) mod keymap;
pub(crate) mod queue;
pub(crate) mod tab;

use ridgeline_editor_core::{scripts::Owner, terrain::SculptMode, triggers::TriggerPreset};
use ridgeline_formats::player::save::LevelEntry;
use ridgeline_sim::ScriptError;

use self::{game_page::GamePage, tab::Tab};
use super::{prelude::*, template::Template};

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Action {
    Save,
    /// Replaces files that another program has changed, and then does what was waiting for the save.
    ForceSave(Option<Box<Action>>),
    /// Saves, and then does something that closes the level.
    SaveThen(Box<Action>),
    /// Does it without saving.
    DiscardThen(Box<Action>),
    /// Looks for the recovery copy before the one that was just deleted.
    OfferOlderCopy,
    CloseProject,
    Quit,
    Undo,
    Redo,
    Palette,
    Preferences,
    ShowPanel(Tab),
    ResetLayout,
    Export,
    Asset(AssetAction),
    Check(CheckAction),
    Game(GameAction),
    Map(MapAction),
    Object(ObjectAction),
    Play(PlayAction),
    Playtest(PlaytestAction),
    Project(ProjectAction),
    Script(ScriptAction),
    Storey(StoreyAction),
    Terrain(TerrainAction),
    Texture(TextureAction),
    Tool(ToolAction),
    Trigger(TriggerAction),
    View(ViewAction),
    Waypoint(WaypointAction),
}

macro_rules! into_action {
    ($($variant:ident($feature:ty)),*) => {$(
        impl From<$feature> for Action {
            fn from(action: $feature) -> Self {
                Self::$variant(action)
            }
        }
    )*};
}

into_action! {
    Asset(AssetAction), Check(CheckAction), Game(GameAction), Map(MapAction), Object(ObjectAction), Play(PlayAction),
    Playtest(PlaytestAction), Project(ProjectAction), Script(ScriptAction), Storey(StoreyAction), Terrain(TerrainAction), Texture(TextureAction), Tool(ToolAction), Trigger(TriggerAction),
    View(ViewAction), Waypoint(WaypointAction)
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum MapAction {
    Import,
    ShowReport(Box<ridgeline_editor_core::maps::ImportReport>),
    Export,
    ExportGameConfig,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum AssetAction {
    Find,
    View(AssetPath, AssetKind),
    /// Shows an asset that has just been imported.
    Reveal(AssetPath, AssetKind),
    /// Says which files of a pack could not be imported.
    ListRefused(Vec<Error>),
    /// Imports files that were copied into the project's folder, and need converting.
    ImportCopied(Vec<AssetPath>),
    Move(AssetPath),
    /// Keeps the viewer on an asset whose path has changed from the first to the second.
    FollowMove(AssetPath, AssetPath),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum CheckAction {
    NextProblem,
    ToggleReach,
    TogglePerception,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum GameAction {
    /// Switches between the level and the Game screen.
    Toggle,
    ShowPage(GamePage),
    ShowDefinition(DefKind, String),
    ShowLevel(String),
    ImportLevel,
    /// None is the open one.
    ExportLevel(Option<String>),
    /// These take a language's tag.
    ShowLanguage(String),
    ExportTranslations(String),
    ImportTranslations,
    Edit(FileEdit),
    /// With the name to choose now, or why the edit was refused.
    ShowResult(FileEdit, Result<String, Error>),
}

/// An edit that reads or rewrites the files of other levels.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum FileEdit {
    RenameLevel { from: String, to: String },
    CopyLevel(String),
    DeleteLevel(String),
    RenameDefinition { category: DefKind, from: String, to: String },
    DeleteDefinition(DefKind, String),
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum ObjectAction {
    /// Activates the tool that places, builds or scatters it.
    Place(Placeable),
    /// A click in the asset browser, which may also texture the selection. `mixes` adds to what is being scattered.
    UseAsset {
        placeable: Placeable,
        mixes: bool,
    },
    Duplicate,
    Delete,
    Cut,
    Copy,
    Paste,
    SavePrefab,
    MakeEnemy,
    SelectAll,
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
    Nudge(NudgeDirection),
    TurnLeft,
    TurnRight,
    DropToSurface,
    AlignToGrid,
    Hollow,
    Carve,
    Merge,
    Join,
    Split,
    ConvertToBrushes,
    /// Across the level's axis that lies nearest to this way.
    Mirror(NudgeDirection),
    Repeat,
    ToggleSnap,
    ToggleLocalAxes,
}

/// As the camera sees it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum NudgeDirection {
    Left,
    Right,
    Away,
    Nearer,
    Up,
    Down,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum PlayAction {
    Play,
    PlayFromHere,
    Stop,
    Resume,
    /// A replay with no commands is only a starting state, and is played instead of watched.
    Watch(Arc<Replay>),
    WatchLast,
    WatchWin,
    OpenReplay,
    SaveReplay,
}

impl PlayAction {
    /// Opens a level, and plays it with the seed and inventory of a game that has reached it.
    pub(crate) fn play_from(level: &str, progress: &LevelEntry) -> Self {
        Self::Watch(Replay { level: level.into(), progress: progress.clone(), ..Replay::default() }.into())
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum PlaytestAction {
    Start,
    SaveMap,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum ProjectAction {
    New(Template),
    Open,
    OpenRecent(PathBuf),
    OpenLevel(String),
    /// Opens the level that a replay was recorded in, and watches it.
    OpenToWatch(Arc<Replay>),
    EarlierVersions,
    Import,
    /// A system's file dialog picks either files or a folder.
    ImportFolder,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum ScriptAction {
    /// With a line to go to.
    Open(AssetPath, Option<usize>),
    /// Makes one, and attaches it to these.
    New(Vec<Owner>),
    /// Keeps the panel on a script whose path has changed from the first to the second.
    FollowMove(AssetPath, AssetPath),
    /// A script was stopped in play, when it had this text.
    NoteFailure(ScriptError, String),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum StoreyAction {
    Up,
    Down,
    /// Switches between one storey and the whole level.
    ToggleCut,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum TerrainAction {
    Add,
    Remove,
    UseBrush(SculptMode),
    Generate,
    Resize,
    ChangeRange,
    ImportHeightmap,
    ExportHeightmap,
    ImportSky,
    ToggleSlopes,
    ToggleContours,
}

impl TerrainAction {
    pub(crate) const WHOLE_TERRAIN: [Self; 6] =
        [Self::Generate, Self::Resize, Self::ChangeRange, Self::ImportHeightmap, Self::ExportHeightmap, Self::Remove];

    pub(crate) fn applies_to(self, terrain: &Terrain) -> bool {
        matches!(self, Self::ImportSky | Self::ImportHeightmap) || terrain.is_absent == (self == Self::Add)
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum TextureAction {
    Eyedropper,
    Fit,
    Reset,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum ToolAction {
    Use(ToolDef),
    /// Makes what the active tool is previewing.
    Apply,
    Smaller,
    Larger,
    Weaker,
    Stronger,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum TriggerAction {
    Open(Id),
    Add(TriggerPreset),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum ViewAction {
    Focus,
    /// None is the perspective view.
    Look(Option<OrthoView>),
    ToggleCutAway,
    ToggleBoxes,
    ToggleSpheres,
    ToggleColliders,
    ToggleHitBoxes,
    ToggleOverlaps,
    ToggleZonesInPlay,
    ToggleSelectionOnly,
    ToggleWaypoints,
    ToggleShadows,
    ToggleWorkLight,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum WaypointAction {
    FillLevel,
    /// Starts Play, and records where the player walks.
    RecordWalk,
    /// Turns the recorded walk, if there is one, into waypoints.
    FinishWalk,
    SelectRoute(Id),
}
