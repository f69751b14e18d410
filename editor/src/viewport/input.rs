//! Offers each pointer event to the camera, then the selection's handles, then the tool. Whichever takes a press owns the drag.

use eframe::egui::PointerButton::{Middle, Primary, Secondary};
use ridgeline_editor_core::objects::selection::SelectMode;

use super::tools::Tools;
use crate::{
    base::{camera::WHEEL_RATE, prelude::*},
    objects::MOVE,
};

/// Points that the pointer may wander during a click.
const CLICK_TOLERANCE: f32 = 5.0;
/// Keeps the panels' dividers, which overlap the viewport, from also starting a stroke.
const DIVIDER: f32 = 4.0;

#[derive(Clone, Copy, PartialEq)]
enum Drag {
    Fly,
    Orbit(Vec3),
    Pan(Vec3),
    Handle,
    Tool,
    /// It may yet be a click, a box, or the start of dragging the selection.
    Undecided,
    Box,
}

#[derive(Default)]
pub(super) struct ViewportInput {
    /// Set by the viewport each frame: what a click can select.
    pub picks_waypoints: bool,
    pub is_picking_target: bool,
    /// Set by a click of the right button, for the viewport to take.
    pub wants_menu: bool,
    pressed_at: Pos2,
    /// Whether the pointer has wandered, or the camera flown, since the press.
    has_moved: bool,
    drag: Option<(PointerButton, Drag)>,
    pointer: Pos2,
    /// egui's clock at the last frame that asked for another.
    last_frame: Option<f64>,
}

/// What the events act on.
struct Target<'a> {
    editor: &'a mut EditorContext,
    tools: &'a mut Tools,
    canvas: ViewCanvas,
}

impl Target<'_> {
    fn is_selecting(&mut self) -> bool {
        self.tools.get(self.editor.tool).tool().is_none()
    }

    /// False if the active tool only selects and transforms.
    fn use_tool(&mut self, at: Pos2, phase: Phase, modifiers: Modifiers, seconds: f32) -> bool {
        let Some(tool) = self.tools.get(self.editor.tool).tool() else { return false };
        tool.pointer(&mut self.editor.session, phase, &self.canvas.pointer(at, modifiers, seconds));
        self.editor.refresh();
        true
    }

    fn point_under(&self, at: Pos2) -> Vec3 {
        let picking::Ray { origin, direction } = self.canvas.ray(at);
        self.editor.session.working_point(origin, direction).unwrap_or(origin + direction * 60.0)
    }
}

impl ViewportInput {
    pub(super) fn is_dragging(&self) -> bool {
        self.drag.is_some()
    }

    pub(super) fn is_navigating(&self) -> bool {
        matches!(self.drag, Some((_, Drag::Fly | Drag::Orbit(_) | Drag::Pan(_))))
    }

    fn is_turning(&self) -> bool {
        matches!(self.drag, Some((_, Drag::Fly | Drag::Orbit(_))))
    }

    pub(super) fn selection_box(&self) -> Option<Rect> {
        matches!(self.drag, Some((_, Drag::Box))).then(|| Rect::from_two_pos(self.pressed_at, self.pointer))
    }

    /// Goes through the events in order, so that a slow frame loses no part of a stroke.
    pub(super) fn handle(&mut self, ui: &Ui, rect: Rect, editor: &mut EditorContext, tools: &mut Tools) {
        let (events, modifiers, now) = ui.input(|input| (input.events.clone(), input.modifiers, input.time));
        let seconds = self.last_frame.take().map_or(0.0, |last| ((now - last) as f32).min(0.25));
        let is_over_view = |at: Pos2| {
            let on_top = ui.ctx().layer_id_at(at).is_none_or(|layer| layer == ui.layer_id());
            on_top && rect.shrink(DIVIDER).contains(at) && !ui.ctx().any_popup_open()
        };
        let is_listening = !ui.ctx().text_edit_focused()
            && !ui.ctx().any_popup_open()
            && ui.memory(|memory| memory.top_modal_layer().is_none());
        tools.update(editor);
        let captured_motion = mouse_look::motion(ui.ctx());
        if let Some(motion) = captured_motion {
            self.turn(&mut editor.view, motion);
        }
        for event in events {
            let target = &mut Target { canvas: ViewCanvas::new(ui, rect, editor.view.camera), editor, tools };
            match event {
                Event::PointerMoved(_) if captured_motion.is_some() && self.is_turning() => {}
                Event::PointerMoved(to) => self.moved(target, to, modifiers),
                Event::PointerButton { pos, button, pressed: true, modifiers }
                    if self.drag.is_none() && is_over_view(pos) =>
                {
                    (self.pointer, self.pressed_at, self.has_moved) = (pos, pos, false);
                    self.drag = self.pressed(target, button, modifiers).map(|drag| (button, drag));
                }
                Event::PointerButton { button, pressed: false, modifiers, .. }
                    if self.drag.is_some_and(|(held, _)| held == button) =>
                {
                    self.released(target, modifiers);
                }
                Event::WindowFocused(false) => {
                    self.has_moved = true;
                    self.released(target, modifiers);
                }
                Event::Key { key: Key::Escape, pressed: true, repeat: false, .. } if is_listening => {
                    self.escape(target)
                }
                _ => {}
            }
        }

        let target = &mut Target { canvas: ViewCanvas::new(ui, rect, editor.view.camera), editor, tools };
        // The release may have come while another tab was in front.
        if self.drag.is_some_and(|(button, _)| !ui.input(|input| input.pointer.button_down(button))) {
            self.released(target, modifiers);
        }
        // A touchpad's pinch comes as a zoom.
        let wheel = ui.input(|input| input.smooth_scroll_delta.y + input.zoom_delta().ln() / WHEEL_RATE);
        let is_continuous = match self.drag {
            Some((_, Drag::Fly)) => target.editor.view.fly(ui.ctx(), seconds),
            Some((_, Drag::Tool)) => {
                target.use_tool(self.pointer, Phase::Drag, modifiers, seconds);
                true
            }
            None if wheel != 0.0 && is_over_view(self.pointer) => {
                let point = target.point_under(self.pointer);
                target.editor.view.dolly(wheel, point);
                false
            }
            _ => false,
        };
        if is_continuous {
            self.has_moved = true;
            self.last_frame = Some(now);
            ui.ctx().request_repaint();
        }
        // Not before it has moved, since it may be a click.
        if self.is_turning() && self.has_moved {
            mouse_look::capture(ui.ctx(), self.pressed_at);
        }
        // Once the terrain has holes or the level has rooms, there may be cellars to work in.
        let (terrain, rooms) =
            (&editor.session.document.level().terrain, editor.session.document.object_index().rooms());
        if terrain.holes.is_empty() && rooms.is_empty() && editor.session.cut_above.is_none() {
            editor.view.stay_above(terrain, 0.4);
        }
        if !matches!(self.drag, Some((_, Drag::Handle))) {
            let hover = Some(self.pointer).filter(|&at| self.drag.is_none() && is_over_view(at));
            tools.transform.hover(editor, &ViewCanvas::new(ui, rect, editor.view.camera), hover);
        }
    }

    fn pressed(&self, target: &mut Target, button: PointerButton, keys: Modifiers) -> Option<Drag> {
        // Whatever a form was in the middle of is a step of its own.
        target.editor.session.document.finish();
        // A drag is no click, and would leave the keys with the field that had them.
        target.canvas.painter.ctx().memory_mut(|memory| memory.stop_text_input());
        let is_ortho = target.editor.view.ortho().is_some();
        Some(match button {
            Secondary if !is_ortho => Drag::Fly,
            // Alt with Shift pans, since a touchpad has no middle button.
            Primary if keys.alt && !keys.shift && !is_ortho => Drag::Orbit(target.point_under(self.pointer)),
            // Some Linux desktops keep every drag with Alt for moving windows.
            Middle if keys.command && !is_ortho => Drag::Orbit(target.point_under(self.pointer)),
            Primary if !keys.alt && target.tools.transform.press(target.editor, &target.canvas, self.pointer) => {
                Drag::Handle
            }
            Primary if !keys.alt && target.use_tool(self.pointer, Phase::Press, keys, 0.0) => Drag::Tool,
            Primary if !keys.alt => Drag::Undecided,
            Primary | Middle | Secondary => Drag::Pan(target.point_under(self.pointer)),
            _ => return None,
        })
    }

    fn moved(&mut self, target: &mut Target, to: Pos2, modifiers: Modifiers) {
        let step = to - std::mem::replace(&mut self.pointer, to);
        self.has_moved |= self.pressed_at.distance(to) > CLICK_TOLERANCE;
        if let Some((_, drag @ Drag::Undecided)) = &mut self.drag
            && self.has_moved
        {
            let ray = target.canvas.ray(self.pressed_at);
            let is_grabbed = target.tools.transform.grab_body(target.editor, ray, modifiers, self.picks_waypoints);
            *drag = if is_grabbed { Drag::Handle } else { Drag::Box };
        }
        match self.drag.map(|(_, drag)| drag) {
            Some(Drag::Fly | Drag::Orbit(_)) => self.turn(&mut target.editor.view, step),
            Some(Drag::Pan(anchor)) => target.editor.view.pan(step / target.canvas.rect.height(), anchor),
            Some(Drag::Handle) if self.has_moved => {
                target.tools.transform.drag(target.editor, &target.canvas, to, modifiers)
            }
            Some(Drag::Tool) => _ = target.use_tool(self.pointer, Phase::Drag, modifiers, 0.0),
            Some(Drag::Handle | Drag::Undecided | Drag::Box) | None => {}
        }
    }

    fn turn(&self, view: &mut CameraController, step: Vec2) {
        match self.drag {
            Some((_, Drag::Fly)) => view.look(step),
            Some((_, Drag::Orbit(pivot))) => view.orbit(step, pivot),
            _ => {}
        }
    }

    fn released(&mut self, target: &mut Target, modifiers: Modifiers) {
        let (area, adds) = (self.selection_box(), modifiers.shift || modifiers.command);
        if self.is_turning() && self.has_moved {
            self.pointer = self.pressed_at;
        }
        match self.drag.take() {
            Some((_, Drag::Tool)) => _ = target.use_tool(self.pointer, Phase::Release, modifiers, 0.0),
            Some((_, Drag::Box)) => {
                let contains =
                    |point| target.canvas.on_screen(point).zip(area).is_some_and(|(at, area)| area.contains(at));
                selection::box_select(&mut target.editor.session, contains, self.picks_waypoints, adds);
            }
            // A handle that was only clicked lets the click through, to whatever it covers.
            Some((_, Drag::Handle | Drag::Undecided)) => {
                target.tools.transform.release();
                target.editor.session.document.finish();
                if !self.has_moved && target.is_selecting() {
                    self.click(target, adds);
                }
            }
            Some((Secondary, _)) if !self.has_moved && target.is_selecting() => {
                let hit = picking::pick(&target.editor.session, target.canvas.ray(self.pointer), self.picks_waypoints);
                if hit.is_some_and(|id| !target.editor.session.selection.contains(&id)) {
                    selection::click(&mut target.editor.session, hit, SelectMode::Replace);
                }
                self.wants_menu = hit.is_some();
            }
            _ => {}
        }
    }

    fn click(&self, Target { editor, canvas, .. }: &mut Target, adds: bool) {
        let session = &mut editor.session;
        let is_repeated = canvas.painter.ctx().input(|input| {
            let (pointer, button) = (&input.pointer, Primary);
            pointer.button_double_clicked(button) || pointer.button_triple_clicked(button)
        });
        let click = match (adds, is_repeated) {
            (true, _) => SelectMode::Toggle,
            (false, true) => SelectMode::Enter,
            (false, false) => SelectMode::Replace,
        };
        let hit = picking::pick(session, canvas.ray(self.pressed_at), self.picks_waypoints);
        // A trigger targets the very switch or door that was clicked, whatever group it is in.
        if self.is_picking_target && click == SelectMode::Replace {
            session.selection = hit.into_iter().collect();
        } else {
            selection::click(session, hit, click);
        }
    }

    /// Backs out of one thing at a time: the drag, then the tool, then the selection.
    fn escape(&mut self, target: &mut Target) {
        if self.drag.take().is_some() | target.tools.get(target.editor.tool).back_out() {
            target.editor.session.document.cancel();
            target.tools.transform.release();
        } else if !target.is_selecting() {
            target.editor.tool = MOVE;
        } else {
            target.editor.session.selection.clear();
        }
    }
}
