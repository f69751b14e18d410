//! The Texture tool, and its keys.

use ridgeline_editor_core::brushes::{
    Marks, TextureMode, TextureTool,
    texturing::{self, TextureEdit},
};
use ridgeline_formats::brush::{FaceKind, FaceTexture};

use crate::{base::prelude::*, objects::snap_settings};

pub(crate) const TEXTURE: ToolDef =
    ToolDef { panel: Some(Tab::Inspector), ..ToolDef::new("texture", icon::PAINT_ROLLER, "Texture", Key::U) };

/// Four presses double a texture's size.
const SCALE_STEP: f32 = 1.189_207_1;

pub(crate) struct TextureEditor {
    pub tool: TextureTool,
    /// Across and down, for Fit.
    pub(super) copies: [u8; 2],
    was_active: bool,
}

impl Default for TextureEditor {
    fn default() -> Self {
        Self { tool: TextureTool::default(), copies: [1; 2], was_active: false }
    }
}

impl TextureEditor {
    pub(crate) fn perform(&mut self, action: TextureAction, editor: &mut EditorContext) {
        let change = match action {
            TextureAction::Eyedropper => {
                self.tool.mode = TextureMode::Pick;
                return editor.actions.push(ToolAction::Use(TEXTURE));
            }
            TextureAction::Fit => TextureEdit::Fit(self.copies.map(f32::from).into()),
            TextureAction::Reset => TextureEdit::Reset,
        };
        match self.tool.faces(&editor.session) {
            faces if faces.is_empty() => editor.messages.warn("Select some faces in the Texture tool first."),
            faces => texturing::step(&mut editor.session, &faces, &change),
        }
    }

    /// Whether the first selected face scrolls or has frames.
    pub(crate) fn is_animated(&self, session: &Session) -> bool {
        let first = self.tool.faces(session).first().and_then(|id| id.get(session));
        first.is_some_and(|(brush, face)| session.assets().face_material(&face.texture, brush.contents).is_animated())
    }

    /// What a key that would move or turn an object does to the selected faces.
    fn change_for(&self, action: &Action, editor: &EditorContext) -> Option<TextureEdit> {
        use {NudgeDirection::*, ObjectAction::*};
        let session = &editor.session;
        let first = self.tool.faces(session).first()?.get(session)?.1;
        let screen = [Vec3::X, Vec3::Y].map(|axis| editor.view.camera.orientation() * axis);
        let slide = |x, y| self.tool.nudge(session, screen, glam::vec2(x, y));
        match action {
            Action::Object(Nudge(_)) if editor.window.memory(|memory| memory.focused().is_some()) => None,
            Action::Object(Nudge(Left)) => slide(-1.0, 0.0),
            Action::Object(Nudge(Right)) => slide(1.0, 0.0),
            Action::Object(Nudge(Away | Up)) => slide(0.0, 1.0),
            Action::Object(Nudge(Nearer | Down)) => slide(0.0, -1.0),
            Action::Object(TurnLeft) => Some(TextureEdit::TurnBy(-editor.snap.degrees)),
            Action::Object(TurnRight) => Some(TextureEdit::TurnBy(editor.snap.degrees)),
            Action::Object(Mirror(direction)) => Some(TextureEdit::Flip(usize::from(*direction != Right))),
            Action::Object(Lock) => Some(TextureEdit::Lock(!first.texture.locked)),
            Action::Tool(ToolAction::Weaker) => Some(TextureEdit::ScaleBy(SCALE_STEP.recip())),
            Action::Tool(ToolAction::Stronger) => Some(TextureEdit::ScaleBy(SCALE_STEP)),
            _ => None,
        }
    }

    /// It goes on the selected faces. With none, it is held for painting.
    fn use_picture(&mut self, session: &mut Session, picture: &AssetPath) {
        let (faces, held) = (self.tool.faces(session), self.tool.held().clone());
        self.tool.hold(FaceTexture { picture: picture.clone(), kind: FaceKind::Textured, ..held });
        if faces.is_empty() || self.tool.mode != TextureMode::Select {
            self.tool.mode = TextureMode::Paint;
        } else {
            texturing::step(session, &faces, &TextureEdit::Picture(picture.clone()));
        }
    }
}

impl ToolUi for TextureEditor {
    fn tool(&mut self) -> Option<&mut dyn Tool> {
        Some(&mut self.tool)
    }

    fn hint(&self, _: &EditorContext) -> &'static str {
        match self.tool.mode {
            TextureMode::Select => {
                "Click a face; Ctrl adds, Shift takes the whole brush  ·  Drag it, or use the arrows, to shift  ·  , . turn  ·  - = scale  ·  M flips"
            }
            TextureMode::Paint => {
                "Click or drag over faces; Shift paints the whole brush  ·  Ctrl+click takes a texture"
            }
            TextureMode::Pick => "Click a face to take its texture",
        }
    }

    fn settings_ui(&mut self, ui: &mut Ui, editor: &mut EditorContext) {
        snap_settings::grid(ui, &mut editor.snap, &mut editor.actions);
        snap_settings::angle(ui, &mut editor.snap);
        ui.separator();
        let mode = &mut self.tool.mode;
        ui.selectable_value(mode, TextureMode::Select, format!("{}  Select faces", icon::CURSOR));
        ui.selectable_value(mode, TextureMode::Paint, format!("{}  Paint faces", icon::PAINT_BRUSH_BROAD));
        editor.actions.toggle(ui, TextureAction::Eyedropper, *mode == TextureMode::Pick);
        ui.checkbox(&mut self.tool.carries_alignment, "Carry alignment")
            .on_hover_text("Paint continues the texture that the eyedropper took, round corners too");
    }

    fn update(&mut self, editor: &EditorContext) {
        (self.tool.snap, self.tool.lens) = (editor.snap, super::lens(editor.view.camera));
        // It begins with the faces of what was selected.
        if std::mem::replace(&mut self.was_active, editor.tool == TEXTURE) != self.was_active {
            let objects = editor.session.selection.iter().filter(|_| self.was_active);
            self.tool.select(objects.flat_map(|&id| texturing::faces_of(&editor.session, id)).collect());
        }
    }

    fn marks(&mut self, editor: &mut EditorContext, _: Option<&Pointer>, _: bool) -> Marks {
        self.tool.marks(&editor.session)
    }

    fn take(&mut self, action: &Action, editor: &mut EditorContext) -> bool {
        let (change, session) = (self.change_for(action, editor), &mut editor.session);
        let faces = self.tool.faces(session);
        match (action, change) {
            (_, Some(change)) => texturing::step(session, &faces, &change),
            (Action::Object(ObjectAction::SelectNone), _) if !faces.is_empty() => self.tool.select(BTreeSet::new()),
            (Action::Object(ObjectAction::SelectSimilar), _) if !faces.is_empty() => {
                self.tool.select(texturing::similar(session, &faces));
            }
            (Action::Object(ObjectAction::UseAsset { placeable, .. }), _) => {
                let Some(picture) = placeable.texture() else { return false };
                self.use_picture(session, picture);
            }
            _ => return false,
        }
        true
    }
}
