//! The game on a web page. `runtime/web/page/main.js` downloads it, and calls what is exported here.

mod downloads;
mod input;
mod window;

use std::sync::Arc;

use ridgeline_formats::{assets::Assets, project::Project};
use wasm_bindgen::prelude::*;
use web_sys::WebGl2RenderingContext;

use self::{downloads::SitePacks, input::PageInput, window::PageWindow};
use super::verify::{self, VerifyFinding};
use crate::{
    platform::{self, Storage},
    play::{LoadedLevel, PlayView, PlayerProfile},
    render::renderer_name,
};

#[wasm_bindgen(raw_module = "./page.js")]
extern "C" {
    /// For a player to send, if the game stops.
    #[wasm_bindgen(js_name = addToLog)]
    fn add_to_log(text: &str);
    #[wasm_bindgen(js_name = setLanguage)]
    fn set_language(tag: &str);
}

/// A panic ends the module, and the page then shows what this has logged.
pub fn report_panics() {
    add_to_log(&format!("Ridgeline {} in a browser", env!("CARGO_PKG_VERSION")));
    std::panic::set_hook(Box::new(|panic| add_to_log(&panic.to_string())));
}

/// As `--verify` does, once every pack has arrived. Returns a line for each finding, or throws those that fail it.
#[wasm_bindgen(js_name = verifyGame)]
#[allow(unreachable_pub, reason = "the page calls it")]
pub fn verify_game() -> Result<String, String> {
    let packs = SitePacks::open().map_err(|error| error.to_string())?;
    let project = Project::read(&packs).map_err(|error| error.to_string())?;
    let (mut lines, mut failures) = (Vec::new(), Vec::new());
    verify::verify_project(&project, Arc::new(packs), &mut |finding| match finding {
        VerifyFinding::Failed(_) | VerifyFinding::Incomplete { .. } => failures.push(finding.to_string()),
        _ => lines.push(finding.to_string()),
    });
    if failures.is_empty() { Ok(lines.join("\n")) } else { Err(failures.join("; ")) }
}

#[wasm_bindgen]
pub struct Game {
    view: PlayView,
    window: PageWindow,
    input: PageInput,
    has_told_of_render_error: bool,
}

#[wasm_bindgen]
impl Game {
    /// Call it once the first pack has arrived.
    #[wasm_bindgen(constructor)]
    pub fn new(context: WebGl2RenderingContext) -> Result<Self, String> {
        let gl = Arc::new(glow::Context::from_webgl2_context(context));
        add_to_log(&format!("GPU: {}", renderer_name(&gl)));
        let window = PageWindow::new(&gl)?;
        let open = || {
            let packs = Arc::new(SitePacks::open()?);
            let project = Arc::new(Project::read(&*packs)?);
            let assets = Arc::new(Assets::new(packs.clone(), project.imports.clone()));
            let level = LoadedLevel::load(&project.game.levels[0], &project.definitions, &assets)?;
            Ok(PlayView::shipped(
                project,
                assets,
                level,
                PlayerProfile::open(Storage::default()),
                Some(gl),
                Some(packs),
            ))
        };
        let mut view = open().map_err(|error: ridgeline_formats::Error| error.to_string())?;
        // A page always opens in its window.
        view.note_full_screen(false);
        Ok(Self { view, window, input: PageInput::default(), has_told_of_render_error: false })
    }

    /// Draws a frame if there is anything new to show. The canvas's size is in pixels, and `scale` of them make a point.
    pub fn frame(&mut self, seconds: f64, width: u32, height: u32, scale: f32, has_focus: bool, is_hidden: bool) {
        let (view, input) = (&mut self.view, self.input.take(seconds, has_focus, is_hidden));
        self.window.frame(input, [width, height], scale, |ui| {
            view.pause_if_hidden(ui.ctx());
            if !is_hidden {
                view.show(ui);
            }
        });
        set_language(view.language().tag());
        while let Some(failure) = view.next_script_failure() {
            platform::log(&failure);
        }
        if let Some(error) = view.render_error().filter(|_| !self.has_told_of_render_error && view.can_show_notice()) {
            self.has_told_of_render_error = true;
            platform::log(&error);
            view.show_notice(["not-drawn", "not-drawn-text"], None);
        }
        self.work();
    }

    /// For a timer, so that the music goes on while no frames are drawn.
    pub fn work(&self) {
        platform::run_background_work();
    }

    #[wasm_bindgen(getter, js_name = isOnGamepad)]
    pub fn is_on_gamepad(&self) -> bool {
        self.view.is_on_gamepad()
    }

    #[wasm_bindgen(js_name = noteFullScreen)]
    pub fn note_full_screen(&mut self, is_full_screen: bool) {
        self.view.note_full_screen(is_full_screen);
        self.window.context.request_repaint();
    }

    /// Pauses, and lets go of every key.
    pub fn interrupt(&mut self) {
        self.input.events.push(egui::Event::WindowFocused(false));
    }

    /// `code` names the key's place, as `KeyboardEvent.code` does.
    pub fn key(&mut self, code: &str, pressed: bool) {
        self.input.key(code, pressed);
    }

    pub fn modifiers(&mut self, shift: bool, ctrl: bool, alt: bool) {
        self.input.modifiers = egui::Modifiers { shift, ctrl, alt, ..egui::Modifiers::NONE };
    }

    /// `button` is numbered as `MouseEvent.button` is.
    pub fn button(&mut self, button: usize, pressed: bool) {
        self.input.button(button, pressed);
    }

    /// In points from the canvas's top left corner.
    #[wasm_bindgen(js_name = pointAt)]
    pub fn point_at(&mut self, x: f32, y: f32) {
        self.input.point_at(egui::pos2(x, y));
    }

    /// In the mouse's counts, while the pointer is locked.
    #[wasm_bindgen(js_name = moveMouse)]
    pub fn move_mouse(&mut self, x: f32, y: f32) {
        self.input.events.push(egui::Event::MouseMoved(egui::vec2(x, y)));
    }

    /// Away from the player is positive.
    pub fn wheel(&mut self, delta: f32, is_in_points: bool) {
        self.input.wheel(delta, is_in_points);
    }
}
