//! What the inspector shows for the Texture tool: the selected faces, or the texture that it paints with.

use ridgeline_editor_core::brushes::{
    TextureMode,
    texturing::{self, TEXTURE_SIZES, TextureEdit},
};
use ridgeline_formats::brush::{FaceKind, FaceTexture};

use super::TextureEditor;
use crate::{
    assets::{Swatch, Thumbnails, surface_form},
    base::prelude::*,
};

const KINDS: [(FaceKind, &str, &str); 3] = [
    (FaceKind::Textured, "Texture", "Its picture, or a plain colour"),
    (FaceKind::Sky, "Sky", "The level's sky, whatever lies behind it"),
    (FaceKind::Hidden, "Nothing", "It is not drawn, but is as solid as any other face"),
];

pub(crate) fn show(ui: &mut Ui, editor: &mut EditorContext, state: &mut TextureEditor, thumbnails: &mut Thumbnails) {
    let faces = state.tool.faces(&editor.session);
    let first = faces.first().and_then(|id| id.get(&editor.session)).filter(|_| state.tool.mode == TextureMode::Select);
    let Some(before) = first.map(|(_, face)| face.texture.clone()) else {
        return held(ui, editor, state, thumbnails);
    };
    heading(ui, &editor.session, thumbnails, &counted(faces.len(), "face"), &before);
    let mut change = look(ui, &editor.library, &before);
    ui.separator();
    change = layout(ui, &before).or(change);
    form::row(ui, "Copies", |ui| {
        let [across, down] = state.copies.each_mut().map(|copies| ui.add(form::drag(copies, 1..=64, "")));
        editor.actions.add(ui, TextureAction::Fit, Button::new(format!("{}  Fit", icon::FRAME_CORNERS)));
        across.on_hover_text("Across") | down.on_hover_text("Down")
    });
    ui.horizontal_wrapped(|ui| {
        for (axis, symbol, name) in [(0, icon::FLIP_HORIZONTAL, "Flip across"), (1, icon::FLIP_VERTICAL, "Flip down")] {
            if ui.button(format!("{symbol}  {name}")).clicked() {
                change = Some(TextureEdit::Flip(axis));
            }
        }
        editor.actions.add(ui, TextureAction::Reset, Button::new(format!("{}  Reset", icon::ARROW_U_UP_LEFT)));
    });
    ui.separator();
    let (mut locked, mut smooth) = (before.locked, before.smooth);
    if form::toggle(ui, "Locked", &mut locked).on_hover_text("It goes with the brush when that is moved").changed() {
        change = Some(TextureEdit::Lock(locked));
    }
    let help = "It is lit as if it curved into the smooth faces beside it";
    if form::toggle(ui, "Smooth", &mut smooth).on_hover_text(help).changed() {
        change = Some(TextureEdit::Smooth(smooth));
    }
    editor.actions.button(ui, ObjectAction::SelectSimilar);
    if let Some(change) = change {
        texturing::edit_faces(&mut editor.session, Gesture::new("Change texture"), &faces, &change);
    }
    surface(ui, editor, &before);
}

fn surface(ui: &mut Ui, editor: &mut EditorContext, texture: &FaceTexture) {
    if texture.kind == FaceKind::Textured && !texture.picture.is_empty() {
        ui.separator();
        surface_form::show(ui, editor, &texture.picture);
    }
}

fn held(ui: &mut Ui, editor: &mut EditorContext, state: &mut TextureEditor, thumbnails: &mut Thumbnails) {
    let mut held = state.tool.held().clone();
    heading(ui, &editor.session, thumbnails, "Paint with", &held);
    if let Some(change) = look(ui, &editor.library, &held) {
        change.apply(&mut held, Vec3::Y, &[]);
        state.tool.hold(held);
        state.tool.mode = TextureMode::Paint;
    }
    ui.add_space(4.0);
    ui.weak("Click a texture among the assets to paint with it, or take one from a face with the eyedropper.");
    ui.weak("To shift, turn or fit a texture, choose Select faces and click one.");
    surface(ui, editor, state.tool.held());
}

fn heading(ui: &mut Ui, session: &Session, thumbnails: &mut Thumbnails, title: &str, texture: &FaceTexture) {
    let (name, symbol) = match texture.kind {
        FaceKind::Textured if texture.picture.is_empty() => ("Plain colour", icon::PALETTE),
        FaceKind::Textured => (import::display_name(&texture.picture), icon::IMAGE),
        FaceKind::Sky => ("Sky", icon::CLOUD_SUN),
        FaceKind::Hidden => ("Nothing", icon::EYE_SLASH),
    };
    let has_picture = texture.kind == FaceKind::Textured && !texture.picture.is_empty();
    let asset = has_picture.then_some((&texture.picture, AssetKind::Texture));
    ui.horizontal(|ui| {
        Swatch { name, asset, icon: symbol, is_chosen: false, size: Vec2::splat(56.0) }.show(ui, session, thumbnails);
        ui.vertical(|ui| {
            ui.label(RichText::new(title).size(16.0).strong());
            ui.add(Label::new(RichText::new(name).weak()).truncate());
        });
    });
    ui.separator();
}

/// Two fields, across and down. Gives the one that was changed.
fn pair(ui: &mut Ui, label: &str, before: glam::Vec2, range: form::Limits, unit: &str) -> Option<(usize, f32)> {
    let mut after = before.to_array();
    form::row(ui, label, |ui| {
        let [across, down] =
            after.each_mut().map(|it| ui.add(form::drag(it, range.clone(), unit).speed(0.01).max_decimals(3)));
        across.on_hover_text("Across") | down.on_hover_text("Down")
    });
    (0..2).find(|&axis| after[axis] != before[axis]).map(|axis| (axis, after[axis]))
}

fn look(ui: &mut Ui, library: &Library, before: &FaceTexture) -> Option<TextureEdit> {
    let mut change = None;
    form::row(ui, "Shows", |ui| {
        ui.spacing_mut().item_spacing.x = 1.0;
        let [first, ..] = KINDS.map(|(kind, name, help)| {
            let response = ui.selectable_label(before.kind == kind, name).on_hover_text(help);
            change = response.clicked().then_some(TextureEdit::Kind(kind)).or(change.take());
            response
        });
        first
    });
    let (mut picture, mut colour) = (Some(before.picture.clone()).filter(|path| !path.is_empty()), before.colour);
    form::optional_asset(ui, "Picture", &mut picture, &library.textures);
    form::colour(ui, "Tint", &mut colour);
    let mut opacity = before.opacity;
    form::percent(ui, "Face opacity", &mut opacity).on_hover_text("Below 100% it is see-through, and casts no shadow");
    let size = pair(ui, "Repeats every", before.size.abs(), TEXTURE_SIZES, " m");
    let picture = Some(picture.unwrap_or_default()).filter(|path| *path != before.picture);
    (change.or(picture.map(TextureEdit::Picture)))
        .or((colour != before.colour).then_some(TextureEdit::Colour(colour)))
        .or((opacity != before.opacity).then_some(TextureEdit::Opacity(opacity)))
        .or(size.map(|(axis, metres)| TextureEdit::Size(axis, metres)))
}

fn layout(ui: &mut Ui, before: &FaceTexture) -> Option<TextureEdit> {
    let (shift, mut turn) = (pair(ui, "Shift", before.shift, -100.0..=100.0, ""), before.turn);
    form::row(ui, "Turn", |ui| ui.add(form::drag(&mut turn, -360.0..=360.0, "°").speed(0.5).max_decimals(2)));
    let turn = (turn != before.turn).then_some(TextureEdit::Turn(turn));
    shift.map(|(axis, copies)| TextureEdit::Shift(axis, copies)).or(turn)
}
