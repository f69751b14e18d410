//! Runs egui on the page's canvas. eframe's own runner would multisample the canvas, and knows neither a locked pointer
//! nor the places of keys.

use std::sync::Arc;

use egui::{Context, CursorGrab, Pos2, RawInput, Rect, Ui, ViewportCommand, ViewportId, vec2};
use egui_glow::Painter;
use wasm_bindgen::prelude::*;

use crate::{platform, render::note_renderer};

#[wasm_bindgen(raw_module = "./input.js")]
extern "C" {
    #[wasm_bindgen(js_name = wantPointerLock)]
    fn want_pointer_lock(wants: bool);
    #[wasm_bindgen(js_name = wantFullScreen)]
    fn want_full_screen(wants: bool);
}

#[wasm_bindgen(raw_module = "./page.js")]
extern "C" {
    #[wasm_bindgen(js_name = setTitle)]
    fn set_title(title: &str);
}

pub(super) struct PageWindow {
    pub(super) context: Context,
    painter: Painter,
    /// All of the last frame's input but its events and time.
    last_state: Option<(Rect, f32, egui::Modifiers, bool, Option<bool>)>,
}

impl PageWindow {
    pub(super) fn new(gl: &Arc<glow::Context>) -> Result<Self, String> {
        let context = Context::default();
        context.set_fonts(platform::standard_fonts());
        note_renderer(&context, gl);
        context.options_mut(|options| {
            options.zoom_with_keyboard = false;
            options.quit_shortcuts.clear();
        });
        let painter = Painter::new(gl.clone(), "", None, false).map_err(|error| error.to_string())?;
        Ok(Self { context, painter, last_state: None })
    }

    /// Does nothing unless there is input, or the last frame asked for another.
    pub(super) fn frame(&mut self, mut input: RawInput, size: [u32; 2], scale: f32, show: impl FnMut(&mut Ui)) {
        let screen = Rect::from_min_size(Pos2::ZERO, vec2(size[0] as f32, size[1] as f32) / scale);
        let viewport = input.viewports.entry(ViewportId::ROOT).or_default();
        viewport.native_pixels_per_point = Some(scale);
        let state = Some((screen, scale, input.modifiers, input.focused, viewport.occluded));
        let is_same = std::mem::replace(&mut self.last_state, state) == state;
        if is_same && input.events.is_empty() && !self.context.has_requested_repaint() {
            return;
        }
        (input.screen_rect, input.max_texture_side) = (Some(screen), Some(self.painter.max_texture_side()));
        let output = self.context.run_ui(input, show);
        for command in output.viewport_output.values().flat_map(|viewport| &viewport.commands) {
            match command {
                ViewportCommand::CursorGrab(kind) => want_pointer_lock(*kind != CursorGrab::None),
                ViewportCommand::Fullscreen(wants) => want_full_screen(*wants),
                ViewportCommand::Title(title) => set_title(title),
                _ => {}
            }
        }
        let shapes = self.context.tessellate(output.shapes, output.pixels_per_point);
        self.painter.clear(size, [0.0, 0.0, 0.0, 1.0]);
        self.painter.paint_and_update_textures(size, output.pixels_per_point, &shapes, &output.textures_delta);
    }
}
