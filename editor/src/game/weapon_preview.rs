//! A weapon as the player will hold it, with the controls that line it up.

use glam::Vec2;
use ridgeline_editor_core::game::{WeaponAction, WeaponSimulation, model_fit};
use ridgeline_formats::{model::ClipRole, project::definitions::WeaponConfig};
use ridgeline_runtime::render::{RenderActor, ViewModel};
use ridgeline_sim::view::{HeldWeapon, WeaponPhase};

use super::page;
use crate::base::prelude::*;

/// Points that the rows below the preview need.
const ROWS: f32 = 250.0;
const WEAPON_ACTIONS: [(WeaponAction, &str); 3] =
    [(WeaponAction::Draw, "Draw"), (WeaponAction::Fire, "Fire"), (WeaponAction::Reload, "Reload")];
const ROLES: [(ClipRole, &str); 4] = [
    (ClipRole::Idle, "Idle clip"),
    (ClipRole::Draw, "Draw clip"),
    (ClipRole::Attack, "Fire clip"),
    (ClipRole::Reload, "Reload clip"),
];

#[derive(Default)]
pub(super) struct WeaponPreview {
    /// With the weapon and model that it was set up for.
    simulation: Option<(WeaponConfig, Arc<Model>, WeaponSimulation)>,
    picks_muzzle: bool,
}

impl WeaponPreview {
    pub(super) fn show(&mut self, ui: &mut Ui, editor: &mut EditorContext, name: &str) {
        let Some(mut kind) = editor.session.document.project().definitions.weapons.get(name).cloned() else { return };
        let Some(model) = page::model(ui, &editor.session, &kind.model) else { return };
        self.simulation.take_if(|(shown, shown_model, _)| *shown != kind || !Arc::ptr_eq(shown_model, &model));
        let set_up = || (kind.clone(), model.clone(), WeaponSimulation::new(&kind, editor.session.assets()));
        let (before, _, simulation) = self.simulation.get_or_insert_with(set_up);
        if simulation.update(ui.input(|input| input.stable_dt).min(0.1)) {
            ui.ctx().request_repaint();
        }
        let rect = page::screen_rect(ui, ROWS);
        let Some(held) = simulation.held() else { return };
        paint(ui, editor, rect, &held, &model);
        interact(ui, rect, &held, &model, &mut kind, &mut self.picks_muzzle);
        let muzzle = held.transform.inverse().transform_point3(held.muzzle);

        ui.horizontal_wrapped(|ui| {
            for (wanted, label) in WEAPON_ACTIONS {
                if ui.button(format!("{}  {label}", icon::PLAY)).clicked() {
                    simulation.play(wanted);
                    ui.ctx().request_repaint();
                }
            }
            ui.separator();
            ui.toggle_value(&mut self.picks_muzzle, format!("{}  Click the muzzle", icon::TARGET));
            let fit = ui.button(format!("{}  Line it up", icon::MAGIC_WAND));
            if fit.on_hover_text("Starts afresh from its shape").clicked() {
                model_fit::weapon(&mut kind, &model);
            }
        });
        page::note(ui, "Drag in the preview to move it, with the right button to turn it. The wheel brings it nearer.");
        ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
            ui.columns_const(|[left, right]| {
                placement(left, &mut kind, muzzle);
                clips(right, &mut editor.session.document, &mut editor.actions, &kind, &model);
            });
        });
        if kind != *before {
            page::edit_definitions(editor, Gesture::new(&format!("Line up {name}")), |_, all| {
                _ = all.weapons.insert(name.into(), kind)
            });
        }
    }
}

fn weapon_camera(held: &HeldWeapon) -> Camera {
    Camera { vertical_fov_degrees: held.kind.field_of_view, ..Camera::default() }
}

/// Against the level as it is seen from the player's start.
fn paint(ui: &Ui, editor: &EditorContext, rect: Rect, held: &HeldWeapon, model: &Arc<Model>) {
    let document = &editor.session.document;
    let eye = Vec3::Y * document.project().definitions.player.height * 0.92;
    let start = document.level().objects.values().find(|object| object.kind == ObjectKind::Start);
    let at_start = start.map(|it| Camera { position: it.position + eye, yaw: it.rotation.y, ..Camera::default() });
    let actor =
        RenderActor { model: model.clone(), transform: held.transform, pose: held.pose, tint: [0; 4], object: None };
    let view_model = ViewModel { actor, sprites: Vec::new(), vertical_fov_degrees: held.kind.field_of_view };
    let camera = at_start.unwrap_or(editor.view.camera);
    editor.scene.paint(ui, rect, FrameView { camera, view_model: Some(view_model), ..FrameView::default() });

    let painter = ui.painter_at(rect);
    for arm in [vec2(7.0, 0.0), vec2(0.0, 7.0)] {
        painter.line_segment([rect.center() - arm, rect.center() + arm], Stroke::new(1.5, Color32::WHITE));
    }
    if let Some(place) = weapon_camera(held).project(held.muzzle, rect.aspect_ratio()) {
        let (at, line) = (rect.lerp_inside(vec2(place.x, place.y)), Stroke::new(1.5, theme::ACCENT));
        let flashes = held.phase == WeaponPhase::Firing && held.progress < 0.5;
        painter.circle(at, if flashes { 12.0 } else { 5.0 }, theme::ACCENT.gamma_multiply(0.4), line);
        painter.extend(egui::Shape::dashed_line(&[at, rect.center()], Stroke::new(1.0, line.color), 3.0, 5.0));
    }
}

fn interact(ui: &Ui, rect: Rect, held: &HeldWeapon, model: &Model, kind: &mut WeaponConfig, picks_muzzle: &mut bool) {
    let cursor = if *picks_muzzle { CursorIcon::Crosshair } else { CursorIcon::Move };
    let response = ui.interact(rect, ui.id().with("hand"), Sense::click_and_drag()).on_hover_cursor(cursor);
    response.widget_info(|| WidgetInfo::labeled(WidgetType::Other, true, "First-person preview"));
    let millimetres = |point: Vec3| (point * 1e3).round() / 1e3;
    let (drag, hand) = (response.drag_delta(), if kind.mirrored { -1.0 } else { 1.0 });
    let centre = model.bounds.map_or(Vec3::ZERO, |bounds| bounds.centre());
    let depth = -held.transform.transform_point3(centre).z.min(-0.1);
    let wheel = if response.hovered() { ui.input(|input| input.smooth_scroll_delta.y) } else { 0.0 };
    if let Some(at) = response.interact_pointer_pos().filter(|_| *picks_muzzle && response.clicked()) {
        let place = (at - rect.min) / rect.size();
        let direction = weapon_camera(held).direction_through(Vec2::new(place.x, place.y), rect.aspect_ratio());
        let point = model_fit::pick_point(model, &held.pose, |point| held.transform.transform_point3(point), direction);
        (kind.muzzle, *picks_muzzle) = (point.map(millimetres), false);
    } else if response.dragged_by(egui::PointerButton::Secondary) {
        let turned = kind.rotation - Vec3::new(drag.y, drag.x * hand, 0.0) * 0.2;
        model_fit::rotate_about(kind, centre, (turned * 10.0).round() / 10.0);
    } else if drag != vec2(0.0, 0.0) || wheel != 0.0 {
        let metres = 2.0 * depth * (held.kind.field_of_view.to_radians() * 0.5).tan() / rect.height();
        kind.offset = millimetres(kind.offset + Vec3::new(drag.x * hand * metres, -drag.y * metres, wheel * 0.0005));
    }
}

/// `found` is where the muzzle is when none is set.
fn placement(ui: &mut Ui, kind: &mut WeaponConfig, found: Vec3) {
    form::vector(ui, "Offset", &mut kind.offset, ranges::WEAPON_OFFSET, "").on_hover_text("Metres: right, up and back");
    form::vector(ui, "Rotation", &mut kind.rotation, ranges::TURN, "°");
    form::number(ui, "Scale", &mut kind.scale, ranges::WEAPON_SCALE, "×");
    form::number(ui, "Field of view", &mut kind.field_of_view, ranges::FIELD_OF_VIEW, "°")
        .on_hover_text("Top to bottom, for the weapon alone");
    form::toggle(ui, "Other hand", &mut kind.mirrored).on_hover_text("Mirrors the model");
    form::switch(ui, "Own muzzle", &mut kind.muzzle, || found)
        .on_hover_text("Otherwise it is the model's first attachment, or its foremost point");
    if let Some(muzzle) = &mut kind.muzzle {
        form::vector(ui, "Muzzle", muzzle, ranges::WEAPON_MUZZLE, "");
    }
}

fn clips(ui: &mut Ui, document: &mut Document, actions: &mut ActionQueue, kind: &WeaponConfig, model: &Model) {
    for (role, label) in ROLES.into_iter().filter(|_| !model.clips.is_empty()) {
        let before = model.clips_for(role).next().map(|clip| model.clips[clip].name.clone());
        let mut chosen = before.clone();
        form::name_or(ui, label, &mut chosen, "Made up", model.clips.iter().map(|clip| &clip.name));
        if chosen != before {
            let mut settings = document.project().imports.get(&kind.model).cloned().unwrap_or_default();
            model_fit::assign_clip(&mut settings.clips, model, role, chosen.as_deref());
            document.edit(Gesture::new("Choose clip")).set_import_settings(&kind.model, settings);
        }
    }
    if model.clips.is_empty() {
        page::note(ui, "This model has no clips, so the game makes up its motions.");
    }
    let settings = ui.horizontal(|ui| ui.button(format!("{}  Import settings", icon::GEAR))).inner;
    if settings.on_hover_text("Its axes, size and skin, and cutting clips").clicked() {
        actions.push(AssetAction::View(kind.model.clone(), AssetKind::Model));
    }
}
