//! Offers each pointer event to the camera, then the selection's handles, then the tool. Whichever takes a press owns the drag.

use eframe::egui::{Event, Key, Modifiers, PointerButton, Pos2, Rect, Ui};
use glam::Vec3;
use ridgeline_editor_core::{
    objects::selection::{self, SelectMode},
    tools::{Phase, picking},
};

use super::{handles::Handles, lens::Lens};
use crate::{arranging, desk::Desk, toolbox::Mode};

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
    /// It may yet be a click, a box, or the start of carrying the selection.
    Undecided,
    Box,
}

#[derive(Default)]
pub(super) struct Input {
    pub handles: Handles,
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

impl Input {
    pub(super) fn is_dragging(&self) -> bool {
        self.drag.is_some()
    }

    pub(super) fn is_navigating(&self) -> bool {
        matches!(self.drag, Some((_, Drag::Fly | Drag::Orbit(_) | Drag::Pan(_))))
    }

    pub(super) fn selection_box(&self) -> Option<Rect> {
        matches!(self.drag, Some((_, Drag::Box))).then(|| Rect::from_two_pos(self.pressed_at, self.pointer))
    }

    /// Goes through the events in order, so that a slow frame loses no part of a stroke.
    pub(super) fn handle(&mut self, ui: &Ui, rect: Rect, desk: &mut Desk) {
        let (events, modifiers, now) = ui.input(|input| (input.events.clone(), input.modifiers, input.time));
        let seconds = self.last_frame.take().map_or(0.0, |last| ((now - last) as f32).min(0.25));
        let is_ours = |at: Pos2| {
            let on_top = ui.ctx().layer_id_at(at).is_none_or(|layer| layer == ui.layer_id());
            on_top && rect.shrink(DIVIDER).contains(at) && !ui.ctx().any_popup_open()
        };
        let is_listening = !ui.ctx().text_edit_focused()
            && !ui.ctx().any_popup_open()
            && ui.memory(|memory| memory.top_modal_layer().is_none());
        arranging::prepare_tools(desk);
        for event in events {
            let lens = Lens { rect, camera: desk.navigator.camera };
            match event {
                Event::PointerMoved(to) => self.moved(ui, desk, &lens, to, modifiers),
                Event::PointerButton { pos, button, pressed: true, modifiers }
                    if self.drag.is_none() && is_ours(pos) =>
                {
                    (self.pointer, self.pressed_at, self.has_moved) = (pos, pos, false);
                    self.drag = self.pressed(ui, desk, &lens, button, modifiers).map(|drag| (button, drag));
                }
                Event::PointerButton { button, pressed: false, modifiers, .. }
                    if self.drag.is_some_and(|(held, _)| held == button) =>
                {
                    self.released(ui, desk, &lens, modifiers);
                }
                Event::WindowFocused(false) => {
                    self.has_moved = true;
                    self.released(ui, desk, &lens, modifiers);
                }
                Event::Key { key: Key::Escape, pressed: true, repeat: false, .. } if is_listening => self.escape(desk),
                _ => {}
            }
        }

        let lens = Lens { rect, camera: desk.navigator.camera };
        // The release may have come while another tab was in front.
        if self.drag.is_some_and(|(button, _)| !ui.input(|input| input.pointer.button_down(button))) {
            self.released(ui, desk, &lens, modifiers);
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
            self.has_moved = true;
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
            self.handles.hover(ui, desk, &Lens { rect, camera: desk.navigator.camera }, hover);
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
        // A drag is no click, and would leave the keys with the field that had them.
        ui.memory_mut(|memory| memory.stop_text_input());
        let is_plan = desk.navigator.plan().is_some();
        Some(match button {
            PointerButton::Secondary if !is_plan => Drag::Fly,
            PointerButton::Primary if keys.alt && !is_plan => Drag::Orbit(self.point_under(desk, lens)),
            PointerButton::Primary if !keys.alt && self.handles.press(ui, desk, lens, self.pointer) => Drag::Handle,
            PointerButton::Primary if !keys.alt && self.use_tool(desk, lens, Phase::Press, keys, 0.0) => Drag::Tool,
            PointerButton::Primary if !keys.alt => Drag::Undecided,
            PointerButton::Primary | PointerButton::Middle | PointerButton::Secondary => {
                Drag::Pan(self.point_under(desk, lens))
            }
            _ => return None,
        })
    }

    fn moved(&mut self, ui: &Ui, desk: &mut Desk, lens: &Lens, to: Pos2, modifiers: Modifiers) {
        let step = to - std::mem::replace(&mut self.pointer, to);
        self.has_moved |= self.pressed_at.distance(to) > CLICK_SLACK;
        if let Some((_, drag @ Drag::Undecided)) = &mut self.drag
            && self.has_moved
        {
            *drag = if self.handles.lift(desk, lens, self.pressed_at, modifiers) { Drag::Handle } else { Drag::Box };
        }
        match self.drag.map(|(_, drag)| drag) {
            Some(Drag::Fly) => desk.navigator.look(step),
            Some(Drag::Orbit(pivot)) => desk.navigator.orbit(step, pivot),
            Some(Drag::Pan(anchor)) => desk.navigator.pan(step / lens.rect.height(), anchor),
            Some(Drag::Handle) if self.has_moved => self.handles.drag(ui, desk, lens, to, modifiers),
            Some(Drag::Tool) => _ = self.use_tool(desk, lens, Phase::Drag, modifiers, 0.0),
            Some(Drag::Handle | Drag::Undecided | Drag::Box) | None => {}
        }
    }

    fn released(&mut self, ui: &Ui, desk: &mut Desk, lens: &Lens, modifiers: Modifiers) {
        let (area, adds) = (self.selection_box(), modifiers.shift || modifiers.command);
        match self.drag.take() {
            Some((_, Drag::Tool)) => _ = self.use_tool(desk, lens, Phase::Release, modifiers, 0.0),
            Some((_, Drag::Box)) => {
                let contains = |point| lens.on_screen(point).zip(area).is_some_and(|(at, area)| area.contains(at));
                selection::box_select(&mut desk.session, contains, desk.shown.waypoints, adds);
            }
            // A handle that was only clicked lets the click through, to whatever it covers.
            Some((_, Drag::Handle | Drag::Undecided)) => {
                self.handles.let_go();
                desk.session.document.finish();
                if !self.has_moved && desk.toolbox.tool().is_none() {
                    self.click(ui, desk, lens, adds);
                }
            }
            Some((PointerButton::Secondary, _)) if !self.has_moved && desk.toolbox.tool().is_none() => {
                let hit = picking::pick(&desk.session, lens.ray(self.pointer), desk.shown.waypoints);
                if hit.is_some_and(|id| !desk.session.selection.contains(&id)) {
                    selection::click(&mut desk.session, hit, SelectMode::Replace);
                }
                self.wants_menu = hit.is_some();
            }
            _ => {}
        }
    }

    fn click(&self, ui: &Ui, desk: &mut Desk, lens: &Lens, adds: bool) {
        let is_repeated = ui.input(|input| {
            let (pointer, button) = (&input.pointer, PointerButton::Primary);
            pointer.button_double_clicked(button) || pointer.button_triple_clicked(button)
        });
        let click = match (adds, is_repeated) {
            (true, _) => SelectMode::Toggle,
            (false, true) => SelectMode::Enter,
            (false, false) => SelectMode::Replace,
        };
        let hit = picking::pick(&desk.session, lens.ray(self.pressed_at), desk.shown.waypoints);
        // A trigger is aimed at the very switch or door that was clicked, whatever group it is in.
        if desk.wiring.pick.is_some() && click == SelectMode::Replace {
            desk.session.selection = hit.into_iter().collect();
        } else {
            selection::click(&mut desk.session, hit, click);
        }
    }

    /// Backs out of one thing at a time: the drag, then the tool, then the selection.
    fn escape(&mut self, desk: &mut Desk) {
        if self.drag.take().is_some() {
            desk.session.document.cancel();
            self.handles.let_go();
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
        desk.session.raycast_point(ray.origin, ray.direction, &[]).unwrap_or(ray.origin + ray.direction * 60.0)
    }
}
