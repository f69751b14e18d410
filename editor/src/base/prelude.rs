//! The names that most panels need, for `use crate::base::prelude::*`.

pub(crate) use std::{
    collections::{BTreeMap, BTreeSet},
    ops::RangeInclusive,
    path::{Path, PathBuf},
    sync::Arc,
    task::Poll,
};

pub(crate) use eframe::egui::{
    self, Align, Align2, Area, Button, CentralPanel, Color32, ComboBox, Context, CursorIcon, Event, FontId, Frame, Key,
    Label, Layout, Margin, Modifiers, Painter, Panel, Pos2, ProgressBar, Rect, Response, RichText, ScrollArea, Sense,
    Slider, Stroke, StrokeKind, TextEdit, TextureHandle, Ui, WidgetInfo, WidgetType, vec2,
};
pub(crate) use glam::{Vec3, Vec3Swizzles};
pub(crate) use ridgeline_editor_core::{
    Session,
    document::{Document, Gesture, LevelSettings},
    game::DefKind,
    objects::{Snap, selection, transform},
    tools::{Pointer, Tool, overlay::Overlay, picking},
};
pub(crate) use ridgeline_formats::{
    AssetPath, Error,
    assets::{AssetKind, import},
    bounds::BoundingSphere,
    images::Image,
    io::store::RealDisk,
    model::{Model, Pose},
    player::replay::Replay,
    project::{
        Id, Level, Terrain,
        object::{Enemy, Object, ObjectKind, Pickup, Prop},
        ranges,
    },
};
pub(crate) use ridgeline_runtime::render::{Camera, FrameView, RenderScene};

pub(crate) use super::{
    actions::{commands::Command, queue::ActionQueue, tab::Tab, *},
    camera::{CameraController, OrthoView},
    canvas::{ViewCanvas, to_lines},
    context::EditorContext,
    job::Job,
    library::{Library, Placeable},
    modals::{
        Modals,
        dialog::{Dialog, Reply, buttons},
        file_task::{FileTask, TaskInfo, TaskOutput},
        path_dialog::{Browse, PathPrompt, beside_project},
    },
    object_kinds,
    tool::{ToolDef, ToolUi},
    widgets::{
        form::{self, at_right, icon_button},
        images,
        list_edit::ListEdit,
        theme::{self, icon},
        value_forms::ValueForms,
    },
};
