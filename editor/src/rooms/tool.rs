//! The Floor plan tool's settings, and the plan that it draws over the view.

use ridgeline_editor_core::{
    rooms::{FloorPlan, OpeningKind, PlanMode, PlanView, STYLES, storeys},
    tools::overlay::Rgba,
};

use crate::{base::prelude::*, objects::snap_settings};

pub(crate) const FLOOR_PLAN: ToolDef = ToolDef::new("floor-plan", icon::BLUEPRINT, "Floor plan", Key::N);

const MAX_LABELS: usize = 60;

pub(crate) struct PlanTool {
    pub plan: FloorPlan,
    was_active: bool,
}

impl Default for PlanTool {
    fn default() -> Self {
        Self { plan: FloorPlan::new(ridgeline_assets::blank), was_active: false }
    }
}

fn name(mode: PlanMode) -> &'static str {
    match mode {
        PlanMode::Room => "Room",
        PlanMode::Round => "Round",
        PlanMode::Opening(kind) => kind.name(),
        PlanMode::Stairs => "Stairs",
        PlanMode::Spiral => "Spiral",
        PlanMode::Adjust => "Adjust",
    }
}

fn hint(mode: PlanMode) -> &'static str {
    match mode {
        PlanMode::Room => {
            "Drag a rectangle, or click each corner  ·  Shift and a click copies the room below  ·  [ ] grid"
        }
        PlanMode::Round => "Drag from the middle of the room to its wall  ·  [ ] grid",
        PlanMode::Opening(_) => {
            "Click a wall  ·  Drag an opening to move it, or its edge to resize it  ·  Shift and a click removes it"
        }
        PlanMode::Stairs => {
            "Drag from the foot of the stairs to their head  ·  They reach the storey above, and open its floor"
        }
        PlanMode::Spiral => {
            "Click for the post, or drag from there to the first step  ·  They reach the storey above, and open its floor"
        }
        PlanMode::Adjust => {
            "Drag a corner, a wall or an opening  ·  With Shift, drag a wall to add a corner, or click a corner to remove it"
        }
    }
}

impl ToolUi for PlanTool {
    fn tool(&mut self) -> Option<&mut dyn Tool> {
        Some(&mut self.plan)
    }

    fn hint(&self, editor: &EditorContext) -> &'static str {
        match self.plan.mode() {
            _ if matches!(editor.view.ortho(), Some(OrthoView::Front | OrthoView::Side)) => {
                "A floor plan is drawn from above, in the Top or the 3D view"
            }
            PlanMode::Room if self.plan.is_drawing() => {
                "Click the next corner  ·  Click the first again, or press Enter, to finish  ·  Undo takes one back  ·  Esc starts again"
            }
            mode => hint(mode),
        }
    }

    fn settings_ui(&mut self, ui: &mut Ui, editor: &mut EditorContext) {
        // A roof would hide all that it does. Outdoors a cut would take the hills too, so there it waits to be asked for.
        if !std::mem::replace(&mut self.was_active, true) && editor.session.document.level().terrain.is_absent {
            let floor = storeys::floor_of_selection(&editor.session);
            storeys::go_to(&mut editor.session, floor);
        }
        if let Some(refusal) = self.plan.refusal.take() {
            editor.messages.warn(format!("{refusal}."));
        }
        let spacing = std::mem::replace(&mut ui.spacing_mut().item_spacing.x, 1.0);
        for mode in PlanMode::ALL {
            let button = ui.selectable_label(self.plan.mode() == mode, name(mode));
            if button.on_hover_text(hint(mode).replace("  ·  ", "\n")).clicked() {
                self.plan.set_mode(mode);
            }
            if matches!(
                mode,
                PlanMode::Round | PlanMode::Opening(OpeningKind::Window) | PlanMode::Spiral | PlanMode::Adjust
            ) {
                ui.separator();
            }
        }
        ui.spacing_mut().item_spacing.x = spacing;
        let styles = ComboBox::from_id_salt("style").width(80.0).selected_text(self.plan.style.name);
        let list =
            |ui: &mut Ui| STYLES.iter().for_each(|it| _ = ui.selectable_value(&mut self.plan.style, it, it.name));
        styles.show_ui(ui, list).response.on_hover_text("The style of the next room");
        ui.add(form::drag(&mut self.plan.height, 2.0..=*ranges::ROOM_HEIGHT.end(), " m high").max_decimals(2));
        snap_settings::grid(ui, &mut editor.snap, &mut editor.actions);
    }

    fn update(&mut self, editor: &EditorContext) {
        self.plan.view = PlanView { snap: editor.snap, zoom: editor.view.camera.orthographic };
        if editor.tool != FLOOR_PLAN {
            self.was_active = false;
            self.plan.abandon();
        }
    }

    fn take(&mut self, action: &Action, editor: &mut EditorContext) -> bool {
        if *action == ToolAction::Apply.into() {
            self.plan.close(&mut editor.session);
        }
        matches!(action, Action::Undo | Action::Object(ObjectAction::Delete)) && self.plan.undo_corner()
    }

    fn back_out(&mut self) -> bool {
        self.plan.abandon()
    }
}

impl PlanTool {
    pub(crate) fn paint(&self, editor: &EditorContext, canvas: &ViewCanvas, pointer: Option<&Pointer>) {
        if editor.tool != FLOOR_PLAN {
            return;
        }
        let colour = |[red, green, blue, alpha]: Rgba| Color32::from_rgba_unmultiplied(red, green, blue, alpha);
        let sketch = self.plan.sketch(&editor.session, pointer);
        for ([from, to], rgba, width) in sketch.lines {
            let points = match canvas.on_screen(from).zip(canvas.on_screen(to)) {
                Some((from, to)) if canvas.rect.contains(from) && canvas.rect.contains(to) => vec![from, to],
                _ => canvas.project_curve(|fraction| from.lerp(to, fraction)),
            };
            canvas.painter.line(points, Stroke::new(width, colour(rgba)));
        }
        for (at, rgba) in sketch.dots.into_iter().filter_map(|(at, rgba)| Some((canvas.on_screen(at)?, rgba))) {
            canvas.painter.circle(at, 4.0, colour(rgba), Stroke::new(1.0, Color32::BLACK));
        }
        let mut labels = Labels::new(canvas.painter.clone(), 2);
        let shown = sketch.labels.iter().filter_map(|(at, text, rgba)| Some((canvas.on_screen(*at)?, text, *rgba)));
        for (at, text, rgba) in shown.filter(|(at, ..)| canvas.rect.contains(*at)).take(MAX_LABELS) {
            labels.add_above(at - vec2(0.0, 8.0), text, colour(rgba));
        }
    }
}
