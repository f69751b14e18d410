//! The id, icon, name and default keys of each action that menus, the palette and the preferences list.

use std::sync::LazyLock;

use ridgeline_editor_core::{terrain::SculptMode, triggers::TriggerPreset};

use crate::base::prelude::*;

const NONE: Modifiers = Modifiers::NONE;
const CTRL: Modifiers = Modifiers::COMMAND;
const SHIFT: Modifiers = Modifiers::SHIFT;
const CTRL_SHIFT: Modifiers = CTRL.plus(SHIFT);
const ALT: Modifiers = Modifiers::ALT;

/// Each tool's command comes from its `ToolDef` instead.
pub(crate) static COMMANDS: LazyLock<Vec<Command>> = LazyLock::new(|| commands(cfg!(target_os = "macos")));

#[rustfmt::skip]
pub(crate) fn commands(on_mac: bool) -> Vec<Command> {
    use NudgeDirection::*;
    use icon::*;
    let page = |id, icon, name, page: GamePage| command(id, icon, name, page.show()).on_game_screen();
    let panel = |id, icon, name, tab| command(id, icon, name, Action::ShowPanel(tab)).on_game_screen();
    // macOS keeps Cmd+H and Cmd+M for itself.
    let ctrl_or_shifted = if on_mac { CTRL_SHIFT } else { CTRL };
    vec![
        // The project
        command("new-project", FILE_PLUS, "New project…", ProjectAction::New(Template::Blank))
            .key(CTRL, Key::N).on_game_screen(),
        command("new-indoor", FILE_PLUS, "New indoor project…", ProjectAction::New(Template::Indoor)).on_game_screen(),
        command("new-demo", FILE_PLUS, "New project from the demo…", ProjectAction::New(Template::Demo))
            .on_game_screen(),
        command("new-gallery", FILE_PLUS, "New project from the gallery…", ProjectAction::New(Template::Gallery))
            .on_game_screen(),
        command("open-project", FOLDER_OPEN, "Open project…", ProjectAction::Open).key(CTRL, Key::O).on_game_screen(),
        command("save", FLOPPY_DISK, "Save", Action::Save).key(CTRL, Key::S).while_typing(),
        command("earlier-versions", CLOCK_COUNTER_CLOCKWISE, "Earlier versions…", ProjectAction::EarlierVersions),
        command("import", DOWNLOAD_SIMPLE, "Import…", ProjectAction::Import).key(CTRL, Key::I).while_typing(),
        command("import-a-folder", FOLDER_PLUS, "Import a folder…", ProjectAction::ImportFolder),
        command("export-game", PACKAGE, "Export game…", Action::Export).key(CTRL, Key::E).while_typing(),
        command("close-project", HOUSE, "Close project", Action::CloseProject).on_game_screen(),
        command("quit", SIGN_OUT, "Quit", Action::Quit).key(CTRL, Key::Q).while_typing(),
        command("undo", ARROW_U_UP_LEFT, "Undo", Action::Undo).key(CTRL, Key::Z).on_game_screen().repeating(),
        command("redo", ARROW_U_UP_RIGHT, "Redo", Action::Redo)
            .key_if(!on_mac, CTRL, Key::Y).key(CTRL_SHIFT, Key::Z).on_game_screen().repeating(),
        command("palette", MAGNIFYING_GLASS, "Find a command or anything else…", Action::Palette)
            .key(CTRL, Key::P).key(CTRL_SHIFT, Key::P).while_typing(),
        command("preferences", GEAR, "Preferences…", Action::Preferences).key(CTRL, Key::Comma).on_game_screen(),
        command("find-an-asset", MAGNIFYING_GLASS, "Find an asset", AssetAction::Find)
            .key(CTRL, Key::F).on_game_screen(),
        // Objects
        command("duplicate", COPY, "Duplicate", ObjectAction::Duplicate).key(CTRL, Key::D),
        command("delete", TRASH, "Delete", ObjectAction::Delete)
            .key_if(on_mac, NONE, Key::Backspace).key_if(on_mac, CTRL, Key::Backspace).key(NONE, Key::Delete),
        command("cut", SCISSORS, "Cut", ObjectAction::Cut).key(CTRL, Key::X),
        command("copy", COPY_SIMPLE, "Copy", ObjectAction::Copy).key(CTRL, Key::C),
        command("paste", CLIPBOARD, "Paste", ObjectAction::Paste).key(CTRL, Key::V),
        command("save-as-a-prefab", PUZZLE_PIECE, "Save as a prefab", ObjectAction::SavePrefab),
        command("make-enemy", SKULL, "Make enemy", ObjectAction::MakeEnemy).key(ctrl_or_shifted, Key::M),
        command("select-all", SELECTION_ALL, "Select all", ObjectAction::SelectAll).key(CTRL, Key::A),
        command("select-nothing", SELECTION_SLASH, "Select nothing", ObjectAction::SelectNone),
        command("select-similar", SELECTION_PLUS, "Select similar", ObjectAction::SelectSimilar)
            .key(CTRL_SHIFT, Key::A),
        command("invert-the-selection", SELECTION_INVERSE, "Invert the selection", ObjectAction::InvertSelection),
        command("group", FOLDER_SIMPLE_PLUS, "Group", ObjectAction::Group).key(CTRL, Key::G),
        command("ungroup", FOLDER_SIMPLE_MINUS, "Ungroup", ObjectAction::Ungroup).key(CTRL_SHIFT, Key::G),
        command("hide", EYE_SLASH, "Hide", ObjectAction::Hide).key(NONE, Key::H),
        command("hide-all-else", SCAN, "Hide all else", ObjectAction::Isolate).key(SHIFT, Key::H),
        command("show-all", EYE, "Show all", ObjectAction::ShowAll).key(ALT, Key::H),
        command("lock", LOCK_SIMPLE, "Lock", ObjectAction::Lock).key(NONE, Key::L),
        command("unlock-all", LOCK_SIMPLE_OPEN, "Unlock all", ObjectAction::UnlockAll).key(ALT, Key::L),
        command("nudge-left", ARROW_LEFT, "Nudge left", ObjectAction::Nudge(Left))
            .key(NONE, Key::ArrowLeft).repeating(),
        command("nudge-right", ARROW_RIGHT, "Nudge right", ObjectAction::Nudge(Right))
            .key(NONE, Key::ArrowRight).repeating(),
        command("nudge-away", ARROW_UP, "Nudge away", ObjectAction::Nudge(Away)).key(NONE, Key::ArrowUp).repeating(),
        command("nudge-nearer", ARROW_DOWN, "Nudge nearer", ObjectAction::Nudge(Nearer))
            .key(NONE, Key::ArrowDown).repeating(),
        command("nudge-up", CARET_DOUBLE_UP, "Nudge up", ObjectAction::Nudge(Up)).key(NONE, Key::PageUp).repeating(),
        command("nudge-down", CARET_DOUBLE_DOWN, "Nudge down", ObjectAction::Nudge(Down))
            .key(NONE, Key::PageDown).repeating(),
        command("turn-left", ARROW_COUNTER_CLOCKWISE, "Quarter turn left", ObjectAction::TurnLeft)
            .key(NONE, Key::Comma),
        command("turn-right", ARROW_CLOCKWISE, "Quarter turn right", ObjectAction::TurnRight).key(NONE, Key::Period),
        command("drop-to-surface", ARROW_LINE_DOWN, "Drop to surface", ObjectAction::DropToSurface).key(NONE, Key::End),
        command("align-to-the-grid", GRID_FOUR, "Align to the grid", ObjectAction::AlignToGrid),
        command("carve", SUBTRACT_SQUARE, "Carve out of other brushes", ObjectAction::Carve).key(CTRL, Key::K),
        command("hollow", HOUSE_LINE, "Hollow", ObjectAction::Hollow).key(CTRL_SHIFT, Key::K),
        command("merge", UNITE_SQUARE, "Merge into one brush", ObjectAction::Merge).key(CTRL, Key::J),
        command("join", LINK_SIMPLE, "Join into one object", ObjectAction::Join).key(NONE, Key::J),
        command("split", LINK_SIMPLE_BREAK, "Split into its brushes", ObjectAction::Split).key(SHIFT, Key::J),
        command("convert-to-brushes", POLYGON, "Convert to brushes", ObjectAction::ConvertToBrushes),
        command("mirror-across", FLIP_HORIZONTAL, "Mirror left to right", ObjectAction::Mirror(Right))
            .key(NONE, Key::M),
        command("mirror-away", ARROWS_DOWN_UP, "Mirror front to back", ObjectAction::Mirror(Away)).key(ALT, Key::M),
        command("mirror-up", FLIP_VERTICAL, "Mirror top to bottom", ObjectAction::Mirror(Up)).key(SHIFT, Key::M),
        command("repeat", DOTS_THREE_OUTLINE, "Repeat in a row or a ring…", ObjectAction::Repeat).key(CTRL, Key::R),
        command("eyedropper", EYEDROPPER, "Eyedropper", TextureAction::Eyedropper).key(NONE, Key::I),
        command("fit-texture", FRAME_CORNERS, "Fit the texture to its face", TextureAction::Fit).key(SHIFT, Key::F),
        command("reset-texture", ARROW_U_UP_LEFT, "Reset the texture's alignment", TextureAction::Reset)
            .key(SHIFT, Key::R),
        command("snap", MAGNET, "Snap", ObjectAction::ToggleSnap),
        command("local-axes", VECTOR_THREE, "Local axes", ObjectAction::ToggleLocalAxes).key(NONE, Key::X),
        // The active tool
        command("apply", CHECK, "Apply", ToolAction::Apply).key(NONE, Key::Enter),
        command("smaller-brush", CIRCLE, "Smaller brush", ToolAction::Smaller).key(NONE, Key::OpenBracket).repeating(),
        command("larger-brush", CIRCLE, "Larger brush", ToolAction::Larger).key(NONE, Key::CloseBracket).repeating(),
        command("weaker-brush", CIRCLE, "Weaker brush", ToolAction::Weaker).key(NONE, Key::Minus).repeating(),
        command("stronger-brush", CIRCLE, "Stronger brush", ToolAction::Stronger)
            .key(NONE, Key::Equals).key(NONE, Key::Plus).repeating(),
        // The viewport
        command("focus", CROSSHAIR, "Focus the selection", ViewAction::Focus).key(NONE, Key::F),
        command("perspective-view", PERSPECTIVE, "Perspective view", ViewAction::Look(None)).key(ALT, Key::Num1),
        command("top-view", MAP_TRIFOLD, "Top view", ViewAction::Look(Some(OrthoView::Top))).key(ALT, Key::Num2),
        command("front-view", SQUARE, "Front view", ViewAction::Look(Some(OrthoView::Front))).key(ALT, Key::Num3),
        command("side-view", SQUARE_HALF, "Side view", ViewAction::Look(Some(OrthoView::Side))).key(ALT, Key::Num4),
        command("cut-away", KNIFE, "Cut away what is in front", ViewAction::ToggleCutAway),
        command("storey-up", CARET_UP, "Up a storey", StoreyAction::Up).key(CTRL, Key::PageUp),
        command("storey-down", CARET_DOWN, "Down a storey", StoreyAction::Down).key(CTRL, Key::PageDown),
        command("one-storey", STACK, "Cut away the storeys above", StoreyAction::ToggleCut).key(ALT, Key::Num5),
        command("collision-volumes", WALL, "Colliders", ViewAction::ToggleColliders).key(ALT, Key::B),
        command("bounding-boxes", CUBE, "Bounding boxes", ViewAction::ToggleBoxes).key(NONE, Key::B),
        command("bounding-spheres", SPHERE, "Bounding spheres", ViewAction::ToggleSpheres).key(SHIFT, Key::B),
        command("hit-boxes", TARGET, "Hit boxes", ViewAction::ToggleHitBoxes),
        command("overlaps", INTERSECT_SQUARE, "Overlaps", ViewAction::ToggleOverlaps),
        command("zones-during-play", BOUNDING_BOX, "Zones during play", ViewAction::ToggleZonesInPlay),
        command("selected-volumes", SELECTION, "Volumes of the selection only", ViewAction::ToggleSelectionOnly),
        command("waypoints-and-links", PATH, "Waypoints and links", ViewAction::ToggleWaypoints),
        command("shadows", SUN, "Shadows", ViewAction::ToggleShadows),
        command("work-light", LIGHTBULB, "Work light", ViewAction::ToggleWorkLight),
        // Play and the playtest
        command("play", PLAY, "Play", PlayAction::Play).key(NONE, Key::F5).while_typing(),
        command("play-from-here", MAP_PIN, "Play from here", PlayAction::PlayFromHere)
            .key(SHIFT, Key::F5).while_typing(),
        // Xfce takes Ctrl+F5 for a workspace, and macOS Cmd+F5 for VoiceOver.
        command("resume", PLAY_PAUSE, "Resume where play stopped", PlayAction::Resume)
            .key_if(!on_mac, CTRL, Key::F5).key(SHIFT, Key::F6).on_game_screen(),
        command("watch-last", FILM_STRIP, "Watch the last play", PlayAction::WatchLast)
            .key(NONE, Key::F6).on_game_screen(),
        command("watch-my-win", TROPHY, "Watch my win", PlayAction::WatchWin),
        command("open-a-replay", FOLDER_OPEN, "Open a replay…", PlayAction::OpenReplay),
        command("save-replay", FLOPPY_DISK, "Save the last play as a replay…", PlayAction::SaveReplay),
        command("playtest", ROBOT, "Playtest with the bot", PlaytestAction::Start).key(NONE, Key::F7).on_game_screen(),
        command("save-playtest-map", IMAGE, "Save the playtest's map…", PlaytestAction::SaveMap),
        // Terrain
        command("add-terrain", PLUS, "Add terrain", TerrainAction::Add),
        command("remove-terrain", TRASH, "Remove terrain", TerrainAction::Remove),
        command("generate-terrain", MAGIC_WAND, "Generate terrain…", TerrainAction::Generate),
        command("resize-terrain", ARROWS_OUT, "Resize terrain…", TerrainAction::Resize),
        command("change-height-range", ARROWS_VERTICAL, "Change height range…", TerrainAction::ChangeRange),
        command("import-heightmap", MOUNTAINS, "Import heightmap…", TerrainAction::ImportHeightmap),
        command("export-heightmap", IMAGE, "Export heightmap…", TerrainAction::ExportHeightmap),
        command("import-sky", CLOUD_SUN, "Import sky…", TerrainAction::ImportSky),
        command("slope-colours", ANGLE, "Slope colours", TerrainAction::ToggleSlopes),
        command("contours", FINGERPRINT, "Contours", TerrainAction::ToggleContours),
        command("raise", ARROW_FAT_LINE_UP, "Raise", TerrainAction::UseBrush(SculptMode::Raise)),
        command("lower", ARROW_FAT_LINE_DOWN, "Lower", TerrainAction::UseBrush(SculptMode::Lower)),
        command("smooth", WAVE_SINE, "Smooth", TerrainAction::UseBrush(SculptMode::Smooth)),
        command("flatten", EQUALS, "Flatten", TerrainAction::UseBrush(SculptMode::Flatten)),
        command("set-height", RULER, "Set height", TerrainAction::UseBrush(SculptMode::SetHeight)),
        command("ramp", TREND_UP, "Ramp", TerrainAction::UseBrush(SculptMode::Ramp)),
        command("noise", WAVE_TRIANGLE, "Noise", TerrainAction::UseBrush(SculptMode::Noise)),
        command("terrace", STEPS, "Terrace", TerrainAction::UseBrush(SculptMode::Terrace)),
        command("erode", CLOUD_RAIN, "Erode", TerrainAction::UseBrush(SculptMode::Erode)),
        command("holes", CIRCLE_DASHED, "Holes", TerrainAction::UseBrush(SculptMode::Holes)),
        command("paint", PAINT_BRUSH, "Paint", TerrainAction::UseBrush(SculptMode::Paint)),
        // Triggers
        command("add-an-ambush", SKULL, "Add an ambush", TriggerAction::Add(TriggerPreset::Ambush)),
        command("add-a-switch", TOGGLE_RIGHT, "Add a switch", TriggerAction::Add(TriggerPreset::Switch)),
        command("add-an-arena", SWORD, "Add an arena", TriggerAction::Add(TriggerPreset::Arena)),
        command("add-dialogue", CHAT_TEXT, "Add dialogue", TriggerAction::Add(TriggerPreset::Dialogue)),
        command("add-an-objective", FLAG, "Add an objective", TriggerAction::Add(TriggerPreset::Objective)),
        command("add-a-checkpoint", FLOPPY_DISK, "Add a checkpoint", TriggerAction::Add(TriggerPreset::Checkpoint)),
        command("add-a-trigger", LIGHTNING, "Add a trigger", TriggerAction::Add(TriggerPreset::Blank)),
        // Checks and waypoints
        command("next-problem", ARROW_FAT_RIGHT, "Go to the next problem", CheckAction::NextProblem).key(NONE, Key::F8),
        command("reach", FOOTPRINTS, "Where the player can go", CheckAction::ToggleReach),
        command("sight-and-hearing", EAR, "Sight and hearing", CheckAction::TogglePerception),
        command("fill-waypoints", DOTS_NINE, "Fill the level with waypoints", WaypointAction::FillLevel),
        command("walk-waypoints", PERSON_SIMPLE_WALK, "Lay waypoints by walking", WaypointAction::RecordWalk),
        // The Game screen
        command("game-screen", GAME_CONTROLLER, "Game screen or level", GameAction::Toggle)
            .key(NONE, Key::F4).while_typing(),
        command("import-a-level", MAP_TRIFOLD, "Import a level…", GameAction::ImportLevel),
        command("export-this-level", EXPORT, "Export this level…", GameAction::ExportLevel(None)),
        command("import-a-quake-map", MAP_TRIFOLD, "Import a Quake map…", MapAction::Import),
        command("export-as-a-map", EXPORT, "Export this level as a .map…", MapAction::Export),
        command("export-for-trenchbroom", EXPORT, "Export a game for TrenchBroom…", MapAction::ExportGameConfig),
        page("levels", MAP_TRIFOLD, "Levels", GamePage::Levels),
        page("script", CHAT_TEXT, "Dialogue and objectives", GamePage::Script),
        page("title-screen", MONITOR_PLAY, "Title screen", GamePage::Title),
        page("credits", SCROLL, "Ending and credits", GamePage::Credits),
        page("languages", TRANSLATE, "Languages", GamePage::Languages),
        page("player", PERSON_SIMPLE_RUN, "Player and difficulty", GamePage::Player),
        page("weapons", CROSSHAIR, "Weapons", GamePage::Definitions(DefKind::Weapon)),
        page("enemies", SKULL, "Enemies and friends", GamePage::Definitions(DefKind::Enemy)),
        page("pickups", FIRST_AID_KIT, "Pickups", GamePage::Definitions(DefKind::Pickup)),
        page("ammunition", STACK, "Ammunition", GamePage::Definitions(DefKind::Ammunition)),
        page("keys", KEY, "Keys", GamePage::Definitions(DefKind::Key)),
        page("variables", HASH, "Variables", GamePage::Variables),
        page("sounds", MUSIC_NOTES, "Music and sounds", GamePage::Sounds),
        page("effects", SPARKLE, "Effects and icons", GamePage::Effects),
        // Panels
        command("reset-the-panels", LAYOUT, "Reset the panels", Action::ResetLayout),
        panel("viewport-panel", MOUNTAINS, "Viewport panel", Tab::Viewport),
        panel("asset-viewer-panel", EYE, "Asset viewer panel", Tab::AssetViewer),
        panel("playtest-panel", ROBOT, "Playtest panel", Tab::Playtest),
        panel("script-panel", CODE, "Script panel", Tab::Script),
        panel("outliner-panel", LIST_BULLETS, "Outliner panel", Tab::Outliner),
        panel("history-panel", CLOCK_COUNTER_CLOCKWISE, "History panel", Tab::History).key(ctrl_or_shifted, Key::H),
        panel("inspector-panel", SLIDERS_HORIZONTAL, "Inspector panel", Tab::Inspector),
        panel("triggers-panel", LIGHTNING, "Triggers panel", Tab::Triggers).key(CTRL, Key::T),
        panel("terrain-panel", SHOVEL, "Terrain panel", Tab::Terrain),
        panel("sky-panel", SUN_HORIZON, "Sky panel", Tab::Sky),
        panel("assets-panel", SQUARES_FOUR, "Assets panel", Tab::Assets),
        panel("problems-panel", WARNING, "Problems panel", Tab::Problems),
        panel("patrols-panel", REPEAT, "Patrols panel", Tab::Patrols),
        panel("messages-panel", CHAT_TEXT, "Messages panel", Tab::Messages),
    ]
}

#[derive(Clone)]
pub(crate) struct Command {
    /// What its keys are stored under in the preferences. It never changes once it has been released.
    pub id: &'static str,
    pub icon: &'static str,
    pub name: &'static str,
    pub action: Action,
    pub default_chords: Vec<Chord>,
    pub scope: Scope,
    /// Whether holding its key repeats it.
    pub repeats: bool,
}

/// Where a command's keys work. Each includes those before it.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Scope {
    /// No key should change what can't be seen, so most need the level in view.
    Level,
    GameScreen,
    Typing,
}

fn command(id: &'static str, icon: &'static str, name: &'static str, action: impl Into<Action>) -> Command {
    Command { id, icon, name, action: action.into(), default_chords: Vec::new(), scope: Scope::Level, repeats: false }
}

impl Command {
    fn key(mut self, modifiers: Modifiers, key: Key) -> Self {
        self.default_chords.push(Chord { modifiers, key });
        self
    }

    fn key_if(self, applies: bool, modifiers: Modifiers, key: Key) -> Self {
        if applies { self.key(modifiers, key) } else { self }
    }

    fn on_game_screen(self) -> Self {
        Self { scope: Scope::GameScreen, ..self }
    }

    fn while_typing(self) -> Self {
        Self { scope: Scope::Typing, ..self }
    }

    fn repeating(self) -> Self {
        Self { repeats: true, ..self }
    }

    pub(crate) fn of(action: impl Into<Action>) -> Self {
        use Action::{Asset, Game, Play};
        let action = action.into();
        match action {
            Action::Tool(ToolAction::Use(tool)) => {
                tool.key.into_iter().fold(command(tool.id, tool.icon, tool.name, action), |it, key| it.key(NONE, key))
            }
            // Whatever starts play also stops it.
            Play(PlayAction::Stop) => Self { icon: icon::STOP, name: "Stop", action, ..Self::of(PlayAction::Play) },
            Game(GameAction::ExportLevel(Some(_))) => Self { action, ..Self::of(GameAction::ExportLevel(None)) },
            Asset(AssetAction::Move(_)) => command("", icon::PENCIL_SIMPLE, "Rename or move…", action),
            Asset(AssetAction::View(..)) => command("", icon::EYE, "View and adjust", action),
            _ => {
                let listed = COMMANDS.iter().find(|command| command.action == action).cloned();
                debug_assert!(listed.is_some(), "{action:?} has no row in COMMANDS");
                listed.unwrap_or_else(|| command("", icon::QUESTION, "", action))
            }
        }
    }

    pub(crate) fn label(&self) -> String {
        format!("{}  {}", self.icon, self.name)
    }

    /// Without the dots that promise a dialog.
    pub(crate) fn short_name(&self) -> &'static str {
        self.name.trim_end_matches('…')
    }

    pub(crate) fn chords<'a>(&'a self, keymap: &'a Keymap) -> &'a [Chord] {
        keymap.get(self.id).unwrap_or(&self.default_chords)
    }

    /// Its first chord, as menus and tooltips show it.
    pub(crate) fn shortcut(&self, context: &Context) -> String {
        self.chords(&keymap::installed(context)).first().map(|chord| chord.text(context)).unwrap_or_default()
    }
}
