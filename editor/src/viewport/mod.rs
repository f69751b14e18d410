//! The level as the designer sees it: the game's own scene, with overlays and the tools on top.

mod door_handles;
mod gizmo;
mod input;
mod lens;
mod toolbar;
mod wires;

use eframe::egui::{Align2, Color32, DragAndDrop, FontId, Rect, Sense, Stroke, StrokeKind, Ui, vec2};
use glam::Vec3Swizzles;
use ridgeline_editor_core::{
    overlay::Overlay,
    picking,
    tools::{self, Phase, Place, Pointer, Tool},
};
use ridgeline_formats::{
    model::Pose,
    project::object::{Kind, Object},
};
use ridgeline_runtime::render::{Actor, Facing, Quality, Sprite, View};

use crate::{
    desk::{self, Desk},
    library,
    theme::ACCENT,
    toolbox::Mode,
};
use input::Input;
use lens::Lens;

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
        if let Some((kind, pointer)) = response.dnd_release_payload::<Kind>().zip(pointer) {
            let mut place = Place::new(tools::template(&desk.session, (*kind).clone()));
            for phase in [Phase::Press, Phase::Release] {
                place.pointer(&mut desk.session, phase, &pointer);
            }
            desk.toolbox.mode = Mode::Move;
        }
        desk.refresh();

        let level = desk.session.document.level();
        let mut selected = desk.session.selection.iter().filter_map(|id| level.objects.get(id));
        if selected.any(|object| picking::is_animated(&desk.session, object)) && ui.input(|input| input.focused) {
            self.seconds += ui.input(|input| input.stable_dt).min(0.25);
            ui.ctx().request_repaint();
        }
        let view = self.view(ui, desk, pointer.filter(|_| !self.input.is_navigating()));
        desk.stage.paint(ui, rect, View { chart: desk.chart(), ..view });
        name_markers(ui, desk, &lens);
        wires::show(ui, desk, &lens);
        door_handles::show(ui, desk, &lens);
        self.input.gizmo.paint(ui, rect);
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

    fn view(&self, ui: &Ui, desk: &mut Desk, pointer: Option<Pointer>) -> View {
        let Desk { session, toolbox, navigator, .. } = desk;
        let (camera, mut overlay, mut shown) = (navigator.camera, Overlay::default(), desk.shown);
        shown.waypoints |= toolbox.mode == Mode::Waypoints;
        overlay.level(session, camera.position, shown);
        let altitude =
            camera.position.y - session.document.level().terrain.height_at(camera.position.x, camera.position.z);
        let quality = Quality { shadows: desk.shadows, ..Quality::default() };
        let mut view = View { camera, seconds: self.seconds, clear_air: altitude > 40.0, quality, ..View::default() };
        if let Some(pointer) = pointer {
            let dragged = DragAndDrop::payload::<Kind>(ui.ctx())
                .map(|kind| Place::new(tools::template(session, (*kind).clone())));
            let in_hand = toolbox.place.as_ref().filter(|_| toolbox.mode == Mode::Place && !self.input.is_dragging());
            if let Some(place) = dragged.as_ref().or(in_hand) {
                place.preview(session, &pointer, &mut overlay);
                place.ghost(session, &pointer).inspect(|object| add_ghost(&mut view, session, object));
            } else if toolbox.mode != Mode::Place
                && let Some(tool) = toolbox.tool()
            {
                tool.preview(session, &pointer, &mut overlay);
            }
        }
        View { lines: desk::lines(overlay), ..view }
    }
}

/// Shows an object that is not in the level yet.
fn add_ghost(view: &mut View, session: &ridgeline_editor_core::Session, object: &Object) {
    if let Some(model) = picking::model_of(session, object) {
        view.actors.push(Actor {
            model,
            transform: object.transform(),
            pose: Pose::default(),
            tint: [255, 200, 110, 50],
        });
    } else if let Kind::Billboard(billboard) = &object.kind {
        let right = view.camera.orientation() * glam::Vec3::X;
        view.sprites.push(Sprite {
            picture: session.assets().picture(&billboard.picture).ok(),
            centre: object.position + glam::Vec3::Y * object.scale.y * 0.5,
            size: object.scale.y,
            facing: Facing::Streak { half_length: right * object.scale.x * 0.5 },
            colour: [255, 255, 255, 220],
            additive: false,
        });
    }
}

fn name_markers(ui: &Ui, desk: &Desk, lens: &Lens) {
    let (document, painter) = (&desk.session.document, ui.painter_at(lens.rect));
    let nearby =
        document.near(lens.camera.position.xz(), LABEL_DISTANCE).filter_map(|id| document.level().objects.get(&id));
    for object in nearby.filter(|object| matches!(object.kind, Kind::Start | Kind::Exit | Kind::Zone)) {
        let bounds = picking::local_bounds(&desk.session, object).transformed(&object.transform());
        let Some(above) = lens.on_screen(bounds.centre().with_y(bounds.max.y)) else { continue };
        let text = painter.layout_no_wrap(library::caption(object), FontId::proportional(12.0), Color32::WHITE);
        let area: Rect = Align2::CENTER_BOTTOM.anchor_size(above - vec2(0.0, 10.0), text.size());
        painter.rect_filled(area.expand2(vec2(6.0, 2.0)), 8, Color32::from_black_alpha(140));
        painter.galley(area.min, text, Color32::WHITE);
    }
}
