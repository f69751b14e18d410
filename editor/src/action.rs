//! Everything that a menu, a button or a key can ask for. Each has its name, icon and keys here, once.

mod keys;
mod list;

use std::{path::PathBuf, sync::Arc};

use eframe::egui::{Button, Context, Event, Key, Modifiers, Response, Ui};
use ridgeline_editor_core::{game::DefKind, tools::SculptMode, triggers::TriggerPreset};
use ridgeline_formats::{
    AssetPath,
    player::{replay::Replay, save::LevelEntry},
    project::Id,
};

use crate::{
    brushes,
    game_page::Page,
    guides::GuideAction,
    keymap::{self, Chord},
    navigator::Plan,
    object_action::{Heading, ObjectAction},
    tab::Tab,
    template::Template,
    theme::icon,
    toolbox::Mode,
};

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Action {
    NewProject(Template),
    OpenProject,
    OpenRecent(PathBuf),
    CloseProject,
    OpenLevel(String),
    ImportLevel,
    /// None is the open one.
    ExportLevel(Option<String>),
    Save,
    EarlierVersions,
    MoveAsset(AssetPath),
    Import,
    ImportSky,
    GenerateTerrain,
    ResizeTerrain,
    ChangeHeightRange,
    ImportHeightmap,
    ExportHeightmap,
    Export,
    Quit,
    Undo,
    Redo,
    Duplicate,
    Delete,
    SelectAll,
    Focus,
    DropToSurface,
    MakeEnemy,
    FindAsset,
    ViewAsset,
    ShowViewport,
    ShowPanel(Tab),
    /// Between the level and the Game screen.
    SwapScreen,
    ShowGame(Page),
    ShowEntry(DefKind, String),
    /// Takes this item of the library in hand.
    Take(usize),
    Palette,
    Preferences,
    OpenTrigger(Id),
    AddTrigger(TriggerPreset),
    Use(Mode),
    Object(ObjectAction),
    UseBrush(SculptMode),
    /// Multiplies the brush's size, or its strength.
    ResizeBrush(f32),
    StrengthenBrush(f32),
    ShowBoxes,
    ShowSpheres,
    ShowCollision,
    ShowWaypoints,
    ShowShadows,
    ShowSlopes,
    ShowContours,
    Guide(GuideAction),
    ResetLayout,
    Play,
    PlayFromHere,
    Stop,
    Resume,
    /// One with no commands is only a start, and is played from.
    Watch(Arc<Replay>),
    WatchLast,
    WatchWin,
    OpenReplay,
    SaveReplay,
    Playtest,
    SavePlaytestMap,
}

const NONE: Modifiers = Modifiers::NONE;
const CTRL: Modifiers = Modifiers::COMMAND;
const SHIFT: Modifiers = Modifiers::SHIFT;
const ALT: Modifiers = Modifiers::ALT;

/// The first row of an action is the one that menus show.
const KEYS: &[(Modifiers, Key, Action)] = &[
    (CTRL, Key::N, Action::NewProject(Template::Blank)),
    (CTRL, Key::O, Action::OpenProject),
    (CTRL, Key::S, Action::Save),
    (CTRL, Key::I, Action::Import),
    (CTRL, Key::E, Action::Export),
    (CTRL, Key::Q, Action::Quit),
    (CTRL, Key::Z, Action::Undo),
    (CTRL, Key::Y, Action::Redo),
    (CTRL.plus(SHIFT), Key::Z, Action::Redo),
    (CTRL, Key::H, Action::ShowPanel(Tab::History)),
    (CTRL, Key::D, Action::Duplicate),
    (NONE, Key::Delete, Action::Delete),
    (CTRL, Key::A, Action::SelectAll),
    (NONE, Key::F, Action::Focus),
    (NONE, Key::End, Action::DropToSurface),
    (CTRL, Key::M, Action::MakeEnemy),
    (CTRL, Key::F, Action::FindAsset),
    (CTRL, Key::T, Action::ShowPanel(Tab::Triggers)),
    (NONE, Key::F4, Action::SwapScreen),
    (CTRL, Key::P, Action::Palette),
    (CTRL.plus(SHIFT), Key::P, Action::Palette),
    (CTRL, Key::Comma, Action::Preferences),
    (NONE, Key::W, Action::Use(Mode::Move)),
    (NONE, Key::E, Action::Use(Mode::Rotate)),
    (NONE, Key::R, Action::Use(Mode::Scale)),
    (NONE, Key::T, Action::Use(Mode::Sculpt)),
    (NONE, Key::G, Action::Use(Mode::Scatter)),
    (NONE, Key::P, Action::Use(Mode::Waypoints)),
    (NONE, Key::OpenBracket, Action::ResizeBrush(0.8)),
    (NONE, Key::CloseBracket, Action::ResizeBrush(1.25)),
    (NONE, Key::Minus, Action::StrengthenBrush(0.8)),
    (NONE, Key::Equals, Action::StrengthenBrush(1.25)),
    (NONE, Key::C, Action::Use(Mode::Build)),
    (CTRL, Key::X, Action::Object(ObjectAction::Cut)),
    (CTRL, Key::C, Action::Object(ObjectAction::Copy)),
    (CTRL, Key::V, Action::Object(ObjectAction::Paste)),
    (CTRL.plus(SHIFT), Key::A, Action::Object(ObjectAction::SelectSimilar)),
    (CTRL, Key::G, Action::Object(ObjectAction::Group)),
    (CTRL.plus(SHIFT), Key::G, Action::Object(ObjectAction::Ungroup)),
    (NONE, Key::H, Action::Object(ObjectAction::Hide)),
    (SHIFT, Key::H, Action::Object(ObjectAction::Isolate)),
    (ALT, Key::H, Action::Object(ObjectAction::ShowAll)),
    (NONE, Key::L, Action::Object(ObjectAction::Lock)),
    (ALT, Key::L, Action::Object(ObjectAction::UnlockAll)),
    (NONE, Key::ArrowLeft, Action::Object(ObjectAction::Nudge(Heading::Left))),
    (NONE, Key::ArrowRight, Action::Object(ObjectAction::Nudge(Heading::Right))),
    (NONE, Key::ArrowUp, Action::Object(ObjectAction::Nudge(Heading::Away))),
    (NONE, Key::ArrowDown, Action::Object(ObjectAction::Nudge(Heading::Nearer))),
    (NONE, Key::PageUp, Action::Object(ObjectAction::Nudge(Heading::Up))),
    (NONE, Key::PageDown, Action::Object(ObjectAction::Nudge(Heading::Down))),
    (NONE, Key::Comma, Action::Object(ObjectAction::TurnLeft)),
    (NONE, Key::Period, Action::Object(ObjectAction::TurnRight)),
    (CTRL, Key::K, Action::Object(ObjectAction::Carve)),
    (CTRL.plus(SHIFT), Key::K, Action::Object(ObjectAction::Hollow)),
    (NONE, Key::X, Action::Object(ObjectAction::LocalAxes)),
    (ALT, Key::Num1, Action::Object(ObjectAction::Look(None))),
    (ALT, Key::Num2, Action::Object(ObjectAction::Look(Some(Plan::Top)))),
    (ALT, Key::Num3, Action::Object(ObjectAction::Look(Some(Plan::Front)))),
    (ALT, Key::Num4, Action::Object(ObjectAction::Look(Some(Plan::Side)))),
    (ALT, Key::B, Action::ShowCollision),
    (NONE, Key::B, Action::ShowBoxes),
    (SHIFT, Key::B, Action::ShowSpheres),
    (NONE, Key::F8, Action::Guide(GuideAction::NextProblem)),
    (NONE, Key::F5, Action::Play),
    (SHIFT, Key::F5, Action::PlayFromHere),
    (NONE, Key::F5, Action::Stop),
    (CTRL, Key::F5, Action::Resume),
    (NONE, Key::F6, Action::WatchLast),
    (NONE, Key::F7, Action::Playtest),
];

impl Action {
    pub(crate) const WHOLE_TERRAIN: [Self; 5] = [
        Self::GenerateTerrain,
        Self::ResizeTerrain,
        Self::ChangeHeightRange,
        Self::ImportHeightmap,
        Self::ExportHeightmap,
    ];

    /// Opens a level, and plays it as a game that has come so far would.
    pub(crate) fn play_from(level: &str, progress: &LevelEntry) -> Self {
        Self::Watch(Replay { level: level.into(), progress: progress.clone(), ..Replay::default() }.into())
    }

    pub(crate) fn icon_and_name(&self) -> (&'static str, &'static str) {
        match self {
            Self::NewProject(Template::Blank) => (icon::FILE_PLUS, "New project…"),
            Self::NewProject(Template::Demo) => (icon::FILE_PLUS, "New project from the demo…"),
            Self::CloseProject => (icon::HOUSE, "Close project"),
            Self::ImportLevel => (icon::MAP_TRIFOLD, "Import a level…"),
            Self::ExportLevel(_) => (icon::EXPORT, "Export this level…"),
            Self::OpenProject | Self::OpenRecent(_) => (icon::FOLDER_OPEN, "Open project…"),
            Self::OpenLevel(_) => (icon::MAP_TRIFOLD, "Open level"),
            Self::Save => (icon::FLOPPY_DISK, "Save"),
            Self::EarlierVersions => (icon::CLOCK_COUNTER_CLOCKWISE, "Earlier versions…"),
            Self::MoveAsset(_) => (icon::PENCIL_SIMPLE, "Rename or move…"),
            Self::Import => (icon::DOWNLOAD_SIMPLE, "Import…"),
            Self::ImportSky => (icon::CLOUD_SUN, "Import sky…"),
            Self::GenerateTerrain => (icon::MAGIC_WAND, "Generate terrain…"),
            Self::ResizeTerrain => (icon::ARROWS_OUT, "Resize terrain…"),
            Self::ChangeHeightRange => (icon::ARROWS_VERTICAL, "Change height range…"),
            Self::ImportHeightmap => (icon::MOUNTAINS, "Import heightmap…"),
            Self::ExportHeightmap => (icon::IMAGE, "Export heightmap…"),
            Self::Export => (icon::PACKAGE, "Export game…"),
            Self::Quit => (icon::SIGN_OUT, "Quit"),
            Self::Undo => (icon::ARROW_U_UP_LEFT, "Undo"),
            Self::Redo => (icon::ARROW_U_UP_RIGHT, "Redo"),
            Self::Duplicate => (icon::COPY, "Duplicate"),
            Self::Delete => (icon::TRASH, "Delete"),
            Self::SelectAll => (icon::SELECTION_ALL, "Select all"),
            Self::Focus => (icon::CROSSHAIR, "Focus the selection"),
            Self::DropToSurface => (icon::ARROW_LINE_DOWN, "Drop to surface"),
            Self::MakeEnemy => (icon::SKULL, "Make enemy"),
            Self::FindAsset => (icon::MAGNIFYING_GLASS, "Find an asset"),
            Self::ViewAsset => (icon::EYE, "View and adjust"),
            Self::ShowViewport => (icon::MOUNTAINS, "Back to the level"),
            Self::ShowPanel(tab) => tab.icon_and_name(),
            Self::SwapScreen => (icon::GAME_CONTROLLER, "Game screen or level"),
            Self::ShowGame(page) => page.icon_and_name(),
            Self::ShowEntry(category, _) => Page::Entries(*category).icon_and_name(),
            Self::Take(_) => (icon::PLUS_CIRCLE, "Place"),
            Self::Palette => (icon::MAGNIFYING_GLASS, "Find a command or anything else…"),
            Self::Preferences => (icon::GEAR, "Preferences…"),
            Self::OpenTrigger(_) => (icon::LIGHTNING, "Open trigger"),
            Self::AddTrigger(TriggerPreset::Ambush) => (icon::SKULL, "Add an ambush"),
            Self::AddTrigger(TriggerPreset::Switch) => (icon::TOGGLE_RIGHT, "Add a switch"),
            Self::AddTrigger(TriggerPreset::Arena) => (icon::SWORD, "Add an arena"),
            Self::AddTrigger(TriggerPreset::Dialogue) => (icon::CHAT_TEXT, "Add dialogue"),
            Self::AddTrigger(TriggerPreset::Objective) => (icon::FLAG, "Add an objective"),
            Self::AddTrigger(TriggerPreset::Checkpoint) => (icon::FLOPPY_DISK, "Add a checkpoint"),
            Self::AddTrigger(TriggerPreset::Blank) => (icon::LIGHTNING, "Add a trigger"),
            Self::Object(action) => action.icon_and_name(),
            Self::Use(mode) => mode.icon_and_name(),
            Self::UseBrush(mode) => (brushes::icon(*mode), mode.name()),
            Self::ResizeBrush(..1.0) => (icon::CIRCLE, "Smaller brush"),
            Self::ResizeBrush(_) => (icon::CIRCLE, "Larger brush"),
            Self::StrengthenBrush(..1.0) => (icon::CIRCLE, "Weaker brush"),
            Self::StrengthenBrush(_) => (icon::CIRCLE, "Stronger brush"),
            Self::ShowBoxes => (icon::CUBE, "Bounding boxes"),
            Self::ShowSpheres => (icon::SPHERE, "Bounding spheres"),
            Self::ShowCollision => (icon::WALL, "Collision volumes"),
            Self::ShowWaypoints => (icon::PATH, "Waypoints and links"),
            Self::ShowShadows => (icon::SUN, "Shadows"),
            Self::ShowSlopes => (icon::ANGLE, "Slope colours"),
            Self::ShowContours => (icon::FINGERPRINT, "Contours"),
            Self::Guide(action) => action.icon_and_name(),
            Self::ResetLayout => (icon::LAYOUT, "Reset the panels"),
            Self::Play => (icon::PLAY, "Play"),
            Self::PlayFromHere => (icon::MAP_PIN, "Play from here"),
            Self::Stop => (icon::STOP, "Stop"),
            Self::Resume => (icon::PLAY_PAUSE, "Resume where play stopped"),
            Self::Watch(_) => (icon::FILM_STRIP, "Watch"),
            Self::WatchLast => (icon::FILM_STRIP, "Watch the last play"),
            Self::WatchWin => (icon::TROPHY, "Watch my win"),
            Self::OpenReplay => (icon::FOLDER_OPEN, "Open a replay…"),
            Self::Playtest => (icon::ROBOT, "Playtest with the bot"),
            Self::SavePlaytestMap => (icon::IMAGE, "Save the playtest's map…"),
            Self::SaveReplay => (icon::FLOPPY_DISK, "Save the last play as a replay…"),
        }
    }

    pub(crate) fn label(&self) -> String {
        let (icon, name) = self.icon_and_name();
        format!("{icon}  {name}")
    }

    /// Adds `button`, with the action's name and keys as its tooltip, and queues the action when it is clicked.
    pub(crate) fn add(self, ui: &mut Ui, button: Button, queue: &mut Vec<Self>) -> Response {
        let tooltip = format!("{}   {}", self.name(), self.keys(ui.ctx()));
        let response = ui.add(button).on_hover_text(tooltip.trim_end());
        if response.clicked() {
            queue.push(self);
        }
        response
    }

    pub(crate) fn button(self, ui: &mut Ui, queue: &mut Vec<Self>) -> Response {
        let button = Button::new(self.label());
        self.add(ui, button, queue)
    }

    /// Those whose keys were pressed this frame. Typing and flying the camera keep the keys that they use.
    pub(crate) fn pressed(context: &Context) -> Vec<Self> {
        let (typing, keymap) = (context.text_edit_focused(), keymap::installed(context));
        context.input(|input| {
            let flying = input.pointer.secondary_down();
            let pressed = |event: &Event| {
                let (chord, repeat) = Chord::of(event)?;
                let action = Self::for_chord(&keymap, chord)?;
                let repeats = matches!(
                    action,
                    Self::Undo
                        | Self::Redo
                        | Self::Object(ObjectAction::Nudge(_))
                        | Self::ResizeBrush(_)
                        | Self::StrengthenBrush(_)
                );
                // Any command may be given a plain letter, which typing must keep.
                let is_chord =
                    chord.modifiers.command || chord.key.name().strip_prefix('F').is_some_and(|it| !it.is_empty());
                let is_free = is_chord
                    && matches!(
                        action,
                        Self::Save
                            | Self::Import
                            | Self::Export
                            | Self::Quit
                            | Self::Palette
                            | Self::SwapScreen
                            | Self::Play
                            | Self::PlayFromHere
                    );
                ((is_free || !(typing || flying)) && (repeats || !repeat)).then_some(action)
            };
            input.events.iter().filter_map(pressed).collect()
        })
    }
}
