//! The level as the designer sees it: the game's own scene, with overlays and the tools on top.

mod door_handles;
mod dropping;
mod gizmo;
mod grid;
mod guides;
mod handles;
mod input;
mod lens;
mod plates;
mod toolbar;
mod waypoint_bar;
mod wires;

use eframe::egui::{Color32, Popup, Sense, SetOpenCommand, Stroke, StrokeKind, Ui, vec2};
use glam::Vec3Swizzles;
use ridgeline_editor_core::{
    objects::{faces, transform, volume_overlay},
    tools::{Pointer, overlay::Overlay, picking},
};
use ridgeline_formats::project::object::{Object, ObjectKind};
use ridgeline_runtime::render::{FrameView, RenderQuality};

use crate::{
    arranging,
    desk::{self, Desk},
    library,
    theme::ACCENT,
    toolbox::Mode,
};
use input::Input;
use lens::Lens;
use plates::Plates;

/// Metres within which markers are named.
const LABEL_DISTANCE: f32 = 160.0;

#[derive(Default)]
pub(crate) struct Viewport {
    input: Input,
    /// Stands still unless something animated is selected, so that an idle editor draws nothing.
    seconds: f32,
}

impl Viewport {
    pub(crate) fn is_dragging(&self) -> bool {
        self.input.is_dragging()
    }

    pub(crate) fn show(&mut self, ui: &mut Ui, desk: &mut Desk) {
        toolbar::show(ui, desk);
        let (rect, response) = ui.allocate_exact_size(ui.available_size().max(vec2(8.0, 8.0)), Sense::click_and_drag());
        response.widget_info(|| eframe::egui::WidgetInfo::labeled(eframe::egui::WidgetType::Other, true, "Level view"));
        self.input.handle(ui, rect, desk);

        let lens = Lens { rect, camera: desk.navigator.camera };
        let hover = ui.input(|input| input.pointer.latest_pos()).filter(|_| response.contains_pointer());
        let pointer = hover.map(|at| lens.pointer(at, ui.input(|input| input.modifiers), 0.0));
        pointer.iter().for_each(|pointer| dropping::take_drop(&response, desk, pointer));
        if !self.input.is_dragging() {
            let middle = lens.pointer(rect.center(), Default::default(), 0.0);
            arranging::take_clipboard_events(ui, desk, pointer.unwrap_or(middle));
        }
        let opens = std::mem::take(&mut self.input.wants_menu).then_some(SetOpenCommand::Bool(true));
        Popup::menu(&response).open_memory(opens).at_pointer_fixed().show(|ui| arranging::context_menu(ui, desk));
        desk.refresh();

        let level = desk.session.document.level();
        let mut selected = desk.session.selection.iter().filter_map(|id| level.objects.get(id));
        if selected.any(|object| picking::is_animated(&desk.session, object)) && ui.input(|input| input.focused) {
            self.seconds += ui.input(|input| input.stable_dt).min(0.25);
            ui.ctx().request_repaint();
        }
        let mut view = self.view(ui, desk, pointer.filter(|_| !self.input.is_navigating()));
        let labels = guides::add_to(&mut view, desk, pointer.as_ref());
        desk.stage.paint(ui, rect, FrameView { terrain_overlay: desk.chart(), ..view });
        guides::paint(ui, rect, &labels, |place| lens.on_screen(place));
        grid::paint_plan(ui, &lens, desk.toolbox.snap.metres);
        name_markers(ui, desk, &lens);
        show_size(ui, desk, &lens);
        wires::show(ui, desk, &lens);
        door_handles::show(ui, desk, &lens);
        self.input.handles.paint(ui, desk, &lens);
        toolbar::show_views(ui, desk, rect);
        if let Some(area) = self.input.selection_box() {
            ui.painter_at(rect).rect(
                area,
                0,
                ACCENT.gamma_multiply(0.15),
                Stroke::new(1.0, ACCENT),
                StrokeKind::Inside,
            );
        }
    }

    fn view(&self, ui: &Ui, desk: &mut Desk, pointer: Option<Pointer>) -> FrameView {
        let Desk { session, navigator, .. } = &*desk;
        let (camera, mut overlay, shown) = (navigator.camera, Overlay::default(), desk.shown);
        overlay.level(session, camera.position);
        grid::ring_billboards(&mut overlay, session, camera);
        volume_overlay::while_editing(&mut overlay, session, camera.position, shown);
        let altitude =
            camera.position.y - session.document.level().terrain.height_at(camera.position.x, camera.position.z);
        let quality = RenderQuality { shadows: desk.shadows, ..RenderQuality::default() };
        let mut view =
            FrameView { camera, seconds: self.seconds, distant_fog: altitude > 40.0, quality, ..FrameView::default() };
        let is_previewing =
            pointer.is_some_and(|pointer| dropping::preview(ui, desk, &pointer, &mut view, &mut overlay));
        let pointer = pointer.filter(|_| !is_previewing && !self.input.handles.is_hovered());
        let is_building = desk.toolbox.mode == Mode::Build;
        if let Some((tool, pointer)) =
            desk.toolbox.tool().zip(pointer).filter(|_| !(is_building && self.input.is_dragging()))
        {
            tool.preview(&desk.session, &pointer, &mut overlay);
        }
        if desk.toolbox.snap.enabled && camera.orthographic.is_none() {
            let under = |it: Pointer| desk.session.raycast_point(it.ray.origin, it.ray.direction, &[]);
            let pivot = || transform::pivot(&desk.session).map(|pivot| pivot.position);
            let around = if self.input.handles.is_held() {
                pivot()
            } else {
                pointer.filter(|_| is_building && !self.input.is_dragging()).and_then(under)
            };
            around.into_iter().for_each(|around| grid::add_patch(&mut overlay, around, desk.toolbox.snap.metres));
        }
        desk.playtests.draw(&desk.session, &mut overlay);
        FrameView { lines: desk::lines(overlay), ..view }
    }
}

fn name_markers(ui: &Ui, desk: &Desk, lens: &Lens) {
    let document = &desk.session.document;
    let markers = document.object_index().markers().iter().map(|id| &document.level().objects[id]);
    let is_near = |object: &Object| object.position.xz().distance(lens.camera.position.xz()) < LABEL_DISTANCE;
    let mut plates = Plates::new(ui.painter_at(lens.rect), 3);
    for object in markers.filter(|it| {
        matches!(it.kind, ObjectKind::Start | ObjectKind::Exit | ObjectKind::Zone) && !it.hidden && is_near(it)
    }) {
        let bounds = picking::world_bounds(&desk.session, object);
        if let Some(above) = lens.on_screen(bounds.centre().with_y(bounds.max.y)) {
            plates.stand(above - vec2(0.0, 8.0), &library::caption(object), Color32::WHITE);
        }
    }
}

/// Of a single selected shape or zone.
fn show_size(ui: &Ui, desk: &Desk, lens: &Lens) {
    let only = desk.session.selection.first().filter(|_| desk.session.selection.len() == 1);
    if let Some(object) =
        only.and_then(|id| desk.session.document.level().objects.get(id)).filter(|it| faces::is_box(it))
    {
        let [wide, high, deep] = object.scale.to_array().map(|metres| (metres * 100.0).round() / 100.0);
        let text = format!("{wide} m wide  ·  {deep} m deep  ·  {high} m high");
        plates::tag(&ui.painter_at(lens.rect), lens.rect.center_bottom() - vec2(0.0, 17.0), &text, Color32::WHITE);
    }
}
