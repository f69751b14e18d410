//! The names that most panels need, for `use crate::base::prelude::*`.

pub(crate) use std::{
    collections::{BTreeMap, BTreeSet},
    ops::RangeInclusive,
    path::{Path, PathBuf},
    sync::Arc,
    task::Poll,
};

pub(crate) use eframe::egui::{
    self, Align, Align2, Area, Atom, Button, CentralPanel, Color32, ComboBox, Context, CursorIcon, DragValue, Event,
    FontId, Frame, Key, Label, Layout, Margin, Modal, Modifiers, Order, Painter, Panel, PointerButton, Popup, Pos2,
    ProgressBar, Rect, Response, RichText, ScrollArea, Sense, Slider, Stroke, StrokeKind, TextEdit, TextStyle,
    TextureHandle, Ui, UiBuilder, Vec2, ViewportCommand, WidgetInfo, WidgetType, pos2, text::LayoutJob, vec2,
};
pub(crate) use eframe::glow;
pub(crate) use glam::{Vec3, Vec3Swizzles};
pub(crate) use ridgeline_editor_core::{
    Session,
    document::{Document, Gesture, LevelSettings, naming::unused_name},
    game::DefKind,
    objects::{Snap, faces, selection, transform},
    tools::{Phase, Pointer, Tool, overlay::Overlay, picking},
};
pub(crate) use ridgeline_formats::{
    AssetPath, Error,
    assets::{AssetKind, import},
    bounds::BoundingSphere,
    images::Image,
    io::{
        store::{self, Disk, RealDisk},
        write_queue::WriteQueue,
    },
    model::{Model, Pose},
    player::replay::Replay,
    project::{
        Definitions, Id, Level, Terrain,
        object::{Enemy, Object, ObjectKind, Pickup, Prop},
        ranges,
    },
};
pub(crate) use ridgeline_runtime::render::{Camera, FrameView, RenderScene};

pub(crate) use super::{
    actions::{
        commands::{COMMANDS, Command, Scope},
        game_page::GamePage,
        keymap::{self, Chord, Keymap},
        queue::ActionQueue,
        tab::Tab,
        *,
    },
    camera::{CameraController, OrthoView},
    canvas::{ViewCanvas, to_lines},
    context::EditorContext,
    job::{Job, JobProgress},
    keyboard,
    library::{Library, Placeable, asset_folder},
    messages::{Messages, counted},
    modals::{
        Modals,
        dialog::{Dialog, Reply, buttons},
        file_task::{FileTask, OpenedLevel, TaskInfo, TaskOutput},
        path_dialog::{Browse, PathPrompt, beside_project},
    },
    mouse_look, object_kinds,
    template::Template,
    tool::{BRUSH_RADII, ToolDef, ToolUi, scale_within},
    widgets::{
        form::{self, at_right, icon_button},
        images,
        labels::Labels,
        list_edit::ListEdit,
        search::{self, MenuRow},
        theme::{self, icon},
        value_forms::ValueForms,
    },
};
