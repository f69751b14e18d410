//! Offers each pointer event to the camera, then the gizmo, then the tool. Whichever takes a press owns the drag.

use eframe::egui::{Event, Key, Modifiers, PointerButton, Pos2, Rect, Ui};
use glam::Vec3;
use ridgeline_editor_core::{picking, tools::Phase};

use super::{
    gizmo::{Gizmo, Grip},
    lens::Lens,
};
use crate::{
    desk::Desk,
    toolbox::{Mode, Toolbox},
};

/// Points that the pointer may wander during a click.
const CLICK_SLACK: f32 = 5.0;
/// Keeps the panels' dividers, which overlap the viewport, from also starting a stroke.
const DIVIDER: f32 = 4.0;

#[derive(Clone, Copy, PartialEq)]
enum Drag {
    Fly,
    Orbit(Vec3),
    Pan(Vec3),
    Handle,
    Tool,
    Select(Pos2),
}

#[derive(Default)]
pub(super) struct Input {
    pub gizmo: Gizmo,
    drag: Option<(PointerButton, Drag)>,
    pointer: Pos2,
    /// egui's clock at the last frame that asked for another.
    last_frame: Option<f64>,
}

impl Input {
    pub(super) fn is_dragging(&self) -> bool {
        self.drag.is_some()
    }

    pub(super) fn is_navigating(&self) -> bool {
        matches!(self.drag, Some((_, Drag::Fly | Drag::Orbit(_) | Drag::Pan(_))))
    }

    pub(super) fn selection_box(&self) -> Option<Rect> {
        let Some((_, Drag::Select(start))) = self.drag else { return None };
        (start.distance(self.pointer) > CLICK_SLACK).then(|| Rect::from_two_pos(start, self.pointer))
    }

    /// Goes through the events in order, so that a slow frame loses no part of a stroke.
    pub(super) fn handle(&mut self, ui: &Ui, rect: Rect, desk: &mut Desk) {
        let (events, modifiers, now) = ui.input(|input| (input.events.clone(), input.modifiers, input.time));
        let seconds = self.last_frame.take().map_or(0.0, |last| ((now - last) as f32).min(0.25));
        let is_ours = |at: Pos2| {
            let on_top = ui.ctx().layer_id_at(at).is_none_or(|layer| layer == ui.layer_id());
            on_top && rect.shrink(DIVIDER).contains(at) && !ui.ctx().any_popup_open()
        };
        let is_listening = !ui.ctx().text_edit_focused() && ui.memory(|memory| memory.top_modal_layer().is_none());
        if let Some(place) = &mut desk.toolbox.place {
            place.snap = (desk.toolbox.snaps != modifiers.command).then_some(Toolbox::GRID);
        }
        for event in events {
            let lens = Lens { rect, camera: desk.navigator.camera };
            match event {
                Event::PointerMoved(to) => self.moved(ui, desk, &lens, to, modifiers),
                Event::PointerButton { pos, button, pressed: true, modifiers }
                    if self.drag.is_none() && is_ours(pos) =>
                {
                    self.pointer = pos;
                    self.drag = self.pressed(ui, desk, &lens, button, modifiers).map(|drag| (button, drag));
                }
                Event::PointerButton { button, pressed: false, modifiers, .. }
                    if self.drag.is_some_and(|(held, _)| held == button) =>
                {
                    self.released(desk, &lens, modifiers);
                }
                Event::WindowFocused(false) => self.released(desk, &lens, modifiers),
                Event::Key { key: Key::Escape, pressed: true, repeat: false, .. } if is_listening => self.escape(desk),
                _ => {}
            }
        }

        let lens = Lens { rect, camera: desk.navigator.camera };
        // The release may have come while another tab was in front.
        if self.drag.is_some_and(|(button, _)| !ui.input(|input| input.pointer.button_down(button))) {
            self.released(desk, &lens, modifiers);
        }
        let wheel = ui.input(|input| input.smooth_scroll_delta.y);
        let goes_on = match self.drag {
            Some((_, Drag::Fly)) => ui.input(|input| desk.navigator.fly(input, seconds)),
            Some((_, Drag::Tool)) => {
                self.use_tool(desk, &lens, Phase::Drag, modifiers, seconds);
                true
            }
            None if wheel != 0.0 && is_ours(self.pointer) => {
                desk.navigator.dolly(wheel, self.point_under(desk, &lens));
                false
            }
            _ => false,
        };
        if goes_on {
            self.last_frame = Some(now);
            ui.ctx().request_repaint();
        }
        // Once the terrain has holes there may be rooms under it to work in.
        let terrain = &desk.session.document.level().terrain;
        if terrain.holes.is_empty() {
            desk.navigator.stay_above(terrain, 0.4);
        }
        if !matches!(self.drag, Some((_, Drag::Handle))) {
            let hover = Some(self.pointer).filter(|&at| self.drag.is_none() && is_ours(at));
            self.gizmo.update(ui, desk, &Lens { rect, camera: desk.navigator.camera }, hover, Grip::Hover);
        }
    }

    fn pressed(
        &mut self,
        ui: &Ui,
        desk: &mut Desk,
        lens: &Lens,
        button: PointerButton,
        keys: Modifiers,
    ) -> Option<Drag> {
        // Whatever a form was in the middle of is a step of its own.
        desk.session.document.finish();
        Some(match button {
            PointerButton::Secondary => Drag::Fly,
            PointerButton::Middle => Drag::Pan(self.point_under(desk, lens)),
            PointerButton::Primary if keys.alt => Drag::Orbit(self.point_under(desk, lens)),
            PointerButton::Primary if self.use_tool(desk, lens, Phase::Press, keys, 0.0) => Drag::Tool,
            PointerButton::Primary if self.gizmo.update(ui, desk, lens, Some(self.pointer), Grip::Press) => {
                Drag::Handle
            }
            PointerButton::Primary => Drag::Select(self.pointer),
            _ => return None,
        })
    }

    fn moved(&mut self, ui: &Ui, desk: &mut Desk, lens: &Lens, to: Pos2, modifiers: Modifiers) {
        let step = to - std::mem::replace(&mut self.pointer, to);
        match self.drag.map(|(_, drag)| drag) {
            Some(Drag::Fly) => desk.navigator.look(step),
            Some(Drag::Orbit(pivot)) => desk.navigator.orbit(step, pivot),
            Some(Drag::Pan(anchor)) => desk.navigator.pan(step / lens.rect.height(), anchor),
            Some(Drag::Handle) => _ = self.gizmo.update(ui, desk, lens, Some(to), Grip::Hold),
            Some(Drag::Tool) => _ = self.use_tool(desk, lens, Phase::Drag, modifiers, 0.0),
            Some(Drag::Select(_)) | None => {}
        }
    }

    fn released(&mut self, desk: &mut Desk, lens: &Lens, modifiers: Modifiers) {
        let area = self.selection_box();
        match self.drag.take().map(|(_, drag)| drag) {
            Some(Drag::Tool) => _ = self.use_tool(desk, lens, Phase::Release, modifiers, 0.0),
            Some(Drag::Handle) => {
                self.gizmo.reset();
                desk.session.document.finish();
            }
            Some(Drag::Select(at)) => select(desk, lens, at, area, modifiers.shift || modifiers.command),
            _ => {}
        }
    }

    /// Backs out of one thing at a time: the drag, then the tool, then the selection.
    fn escape(&mut self, desk: &mut Desk) {
        if self.drag.take().is_some() {
            desk.session.document.cancel();
            self.gizmo.reset();
        } else if desk.toolbox.tool().is_some() {
            desk.toolbox.mode = Mode::Move;
        } else {
            desk.session.selection.clear();
        }
    }

    /// False if no tool is in hand.
    fn use_tool(&self, desk: &mut Desk, lens: &Lens, phase: Phase, modifiers: Modifiers, seconds: f32) -> bool {
        let Some(tool) = desk.toolbox.tool() else { return false };
        tool.pointer(&mut desk.session, phase, &lens.pointer(self.pointer, modifiers, seconds));
        desk.refresh();
        true
    }

    fn point_under(&self, desk: &Desk, lens: &Lens) -> Vec3 {
        let ray = lens.ray(self.pointer);
        desk.session.surface_along(ray.origin, ray.direction, &[]).unwrap_or(ray.origin + ray.direction * 60.0)
    }
}

/// Selects what is in `area`, or else what is under `at`.
fn select(desk: &mut Desk, lens: &Lens, at: Pos2, area: Option<Rect>, adds: bool) {
    let session = &mut desk.session;
    if !adds {
        session.selection.clear();
    }
    if let Some(area) = area {
        let level = session.document.level();
        let inside = |id: &&_| {
            session.document.position(**id).and_then(|point| lens.on_screen(point)).is_some_and(|at| area.contains(at))
        };
        let waypoints = level.waypoints.keys().filter(|_| desk.shown.waypoints);
        session.selection.extend(level.objects.keys().chain(waypoints).filter(inside));
    } else if let Some(id) = picking::pick(session, lens.ray(at), desk.shown.waypoints)
        && !session.selection.remove(&id)
    {
        session.selection.insert(id);
    }
}
