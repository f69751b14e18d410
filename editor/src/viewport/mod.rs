//! The level as the designer sees it: the game's own scene, with overlays and the tools on top.

mod actions;
mod grid;
mod guides;
mod input;
mod preload;
mod toolbar;
pub(crate) mod tools;

use eframe::egui::SetOpenCommand;
use ridgeline_editor_core::{
    objects::volume_overlay,
    tools::{guides::GuideDrawing, overlay::OverlayOptions},
};
use ridgeline_formats::player::options::QualityLevel;
use ridgeline_runtime::{atmosphere, render::RenderQuality};

use self::{input::ViewportInput, preload::ViewportPreload, tools::Tools};
use crate::{
    base::prelude::*,
    brushes::{self, TEXTURE},
    checks::CheckState,
    objects::{BUILD, behaviour_handles, clipboard, drag_drop, menus::context_menu},
    playtest::PlaytestState,
    rooms::{self, FLOOR_PLAN},
    terrain::TerrainOverlays,
    triggers::{self, TriggerState},
};

/// Metres within which markers are named.
const LABEL_DISTANCE: f32 = 160.0;

/// The features that draw in the viewport, apart from their tools.
pub(crate) struct Layers<'a> {
    pub terrain: &'a TerrainOverlays,
    pub triggers: &'a mut TriggerState,
    pub checks: &'a CheckState,
    pub playtest: &'a PlaytestState,
    /// Play's shaders are compiled with the viewport's, so that it starts at once.
    pub play_quality: QualityLevel,
}

#[derive(Default)]
pub(crate) struct Viewport {
    pub shown: OverlayOptions,
    pub hides_shadows: bool,
    pub has_work_light: bool,
    input: ViewportInput,
    preload: ViewportPreload,
    /// Stands still unless something animated is selected, so that an idle editor draws nothing.
    seconds: f32,
}

impl Viewport {
    pub(crate) fn is_dragging(&self) -> bool {
        self.input.is_dragging()
    }

    pub(crate) fn show(&mut self, ui: &mut Ui, editor: &mut EditorContext, tools: &mut Tools, layers: Layers) {
        toolbar::show(ui, editor, tools.get(editor.tool), self.shown);
        let (rect, response) = ui.allocate_exact_size(ui.available_size().max(vec2(8.0, 8.0)), Sense::click_and_drag());
        response.widget_info(|| WidgetInfo::labeled(WidgetType::Other, true, "Level view"));
        self.preload.show(ui, rect, editor, self.quality(), layers.play_quality);
        if !editor.is_preloaded {
            return;
        }
        self.input.picks_waypoints = self.shown.waypoints;
        self.input.is_picking_target = layers.triggers.pick.is_some();
        self.input.handle(ui, rect, editor, tools);

        let canvas = ViewCanvas::new(ui, rect, editor.view.camera);
        let hover = ui.input(|input| input.pointer.latest_pos()).filter(|_| response.contains_pointer());
        let pointer = hover.map(|at| canvas.pointer(at, ui.input(|input| input.modifiers), 0.0));
        if let Some(pointer) = &pointer {
            drag_drop::handle_drop(&response, editor, tools.for_objects(), pointer, editor.tool == TEXTURE);
        }
        if !self.input.is_dragging() {
            let middle = canvas.pointer(rect.center(), Default::default(), 0.0);
            clipboard::handle_events(ui, editor, &mut tools.place, pointer.unwrap_or(middle));
        }
        let opens = std::mem::take(&mut self.input.wants_menu).then_some(SetOpenCommand::Bool(true));
        let menu = Popup::menu(&response).open_memory(opens).at_pointer_fixed();
        menu.show(|ui| context_menu(ui, &editor.session, &mut editor.actions));
        editor.refresh();

        let level = editor.session.document.level();
        let mut selected = editor.session.selection.iter().filter_map(|id| level.objects.get(id));
        let is_face_animated = editor.tool == TEXTURE && tools.texture.is_animated(&editor.session);
        if (is_face_animated || selected.any(|object| picking::is_animated(&editor.session, object)))
            && ui.input(|input| input.focused)
        {
            self.seconds += ui.input(|input| input.stable_dt).min(0.25);
            ui.ctx().request_repaint();
        }
        let mut view = self.frame_view(ui, editor, tools, pointer.filter(|_| !self.input.is_navigating()));
        let mut drawing = GuideDrawing::default();
        tools.waypoints.draw(&mut drawing, editor, pointer.as_ref(), self.shown.waypoints);
        layers.playtest.draw(&editor.session, &mut drawing.overlay);
        layers.checks.draw(&mut drawing, editor);
        let labels = guides::add_to(&mut view, drawing);
        view.terrain_overlay = layers.terrain.for_renderer(&editor.session);
        editor.update_light(view.camera.position);
        editor.scene.paint(ui, rect, view);
        guides::paint(&canvas, &labels);
        grid::paint_ortho_grid(&canvas, editor.snap.metres);
        tools.plan.paint(editor, &canvas, pointer.as_ref().filter(|_| !self.input.is_navigating()));
        name_markers(&editor.session, &canvas);
        show_size(&editor.session, &canvas);
        triggers::overlay::show(ui, editor, layers.triggers, &canvas);
        triggers::door_handles::show(ui, &mut editor.session, layers.triggers, &canvas);
        behaviour_handles::show(ui, &mut editor.session, &canvas, layers.triggers.pick.is_none());
        let hover = pointer.as_ref().filter(|_| !self.input.is_navigating());
        brushes::marks::paint(&canvas, tools.get(editor.tool).marks(editor, hover, self.input.is_dragging()));
        tools.transform.paint(&editor.session, editor.tool, &canvas);
        toolbar::show_views(ui, &mut editor.actions, &editor.view, rect);
        rooms::storeys::show_buttons(ui, editor, rect);
        if let Some(area) = self.input.selection_box() {
            canvas.painter.rect(area, 0, theme::ACCENT.gamma_multiply(0.15), (1.0, theme::ACCENT), StrokeKind::Inside);
        }
    }

    fn quality(&self) -> RenderQuality {
        if self.hides_shadows { RenderQuality::MEDIUM } else { RenderQuality::HIGH }
    }

    fn frame_view(&self, ui: &Ui, editor: &EditorContext, tools: &mut Tools, pointer: Option<Pointer>) -> FrameView {
        let session = &editor.session;
        let (camera, mut overlay, shown) = (editor.view.camera, Overlay::default(), self.shown);
        overlay.level(session, camera.position);
        grid::ring_billboards(&mut overlay, session, camera);
        volume_overlay::while_editing(&mut overlay, session, camera.position, shown);
        let terrain = &session.document.level().terrain;
        let ground = if terrain.is_absent {
            session.work_height
        } else {
            terrain.height_at(camera.position.x, camera.position.z)
        };
        let distant_fog = camera.position.y - ground > 40.0;
        let quality = self.quality();
        let mut view = FrameView { camera, seconds: self.seconds, distant_fog, quality, ..FrameView::default() };
        (view.shows_clip, view.cut_above, view.has_work_light) = (true, session.cut_above, self.has_work_light);
        let starts_on = |id| session.document.level().objects.get(&id).is_some_and(atmosphere::starts_on);
        editor.atmosphere.draw(&mut view, session.world(), &|id| starts_on(id) || session.selection.contains(&id));
        let is_previewing = pointer.is_some_and(|pointer| {
            drag_drop::preview_cover(ui, session, &pointer, editor.tool == TEXTURE, &mut overlay)
                || drag_drop::preview(ui, editor, tools.for_objects(), &pointer, &mut view, &mut overlay)
        });
        let pointer = pointer.filter(|_| !is_previewing && !tools.transform.is_hovered());
        let is_building = editor.tool == BUILD;
        let pointer = pointer.filter(|_| !(is_building && self.input.is_dragging()));
        if let Some((tool, pointer)) = tools.get(editor.tool).tool().zip(pointer) {
            tool.preview(session, &pointer, &mut overlay);
        }
        if editor.snap.enabled && camera.orthographic.is_none() {
            let under = |it: Pointer| session.working_point(it.ray.origin, it.ray.direction);
            let pivot = tools.transform.is_dragging().then(|| transform::pivot(session)).flatten();
            if let Some(around) = pivot.map(|it| it.position).or_else(|| under(pointer.filter(|_| is_building)?)) {
                grid::add_patch(&mut overlay, around, editor.snap.metres);
            }
        }
        let has_work_plane = terrain.is_absent || session.cut_above.is_some();
        if camera.orthographic.is_none() && has_work_plane && (editor.tool == FLOOR_PLAN || is_building) {
            grid::add_work_plane(&mut overlay, camera, session.work_height);
        }
        FrameView { lines: to_lines(overlay), ..view }
    }
}

fn name_markers(session: &Session, canvas: &ViewCanvas) {
    let document = &session.document;
    let markers = document.object_index().markers().iter().map(|id| &document.level().objects[id]);
    let is_near = |object: &Object| object.position.xz().distance(canvas.camera.position.xz()) < LABEL_DISTANCE;
    let mut labels = Labels::new(canvas.painter.clone(), 3);
    let is_shown = |it: &Object| {
        !it.hidden && session.cut_above.is_none_or(|cut| (session.work_height - 2.0..cut).contains(&it.position.y))
    };
    for object in markers.filter(|it| is_shown(it) && is_near(it) && object_kinds::describe(&it.kind).is_labelled) {
        let bounds = picking::world_bounds(session, object);
        if let Some(above) = canvas.on_screen(bounds.centre().with_y(bounds.max.y)) {
            labels.add_above(above - vec2(0.0, 8.0), &object_kinds::caption(object), Color32::WHITE);
        }
    }
}

/// Of a single selected shape, brush or zone.
fn show_size(session: &Session, canvas: &ViewCanvas) {
    let only = session.selection.first().filter(|_| session.selection.len() == 1);
    if let Some(object) =
        only.and_then(|id| session.document.level().objects.get(id)).filter(|it| faces::is_resizable(it))
    {
        let [wide, high, deep] =
            faces::scaled_bounds(object).size().to_array().map(|metres| (metres * 100.0).round() / 100.0);
        let text = format!("{wide} m wide  ·  {deep} m deep  ·  {high} m high");
        canvas.label(canvas.rect.center_bottom() - vec2(0.0, 17.0), &text, Color32::WHITE);
    }
}
