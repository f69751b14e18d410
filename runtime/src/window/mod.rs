//! Opens the window that the editor and the game each run in.

mod font_fallbacks;
mod hidden_frames;
mod refresh_limit;

use std::{cell::Cell, rc::Rc, sync::Arc};

use eframe::{
    App, CreationContext, NativeOptions,
    egui::{IconData, Vec2, ViewportBuilder, ViewportCommand},
    glow::{self, HasContext},
};
use ridgeline_formats::{export::icon, images::Image, project::Theme};
use winit::error::EventLoopError;

pub use self::font_fallbacks::add_system_fallbacks;
use self::{hidden_frames::HiddenFrames, refresh_limit::RefreshLimit};
use crate::platform::on_wayland;
pub use crate::platform::on_x11;

const NEEDS_OPENGL: &str = "OpenGL 3.3 is needed; installing or updating the graphics driver usually provides it";
const ICON_SIDE: u32 = 64;
/// Points of the screen that a title bar, borders and the desktop's own bars may take.
const DESKTOP_MARGIN: Vec2 = Vec2::new(16.0, 80.0);

/// Runs the app until its window closes. The error says why no window could be opened.
pub fn run(
    title: &str,
    size: [f32; 2],
    create_app: impl FnOnce(&CreationContext<'_>) -> Box<dyn App>,
) -> Result<(), String> {
    // Waiting for a hidden Wayland window's next frame never ends, and it could not even be closed. Wayland never tears.
    let options = NativeOptions { vsync: !on_wayland(), ..options(title, size) };
    run_with(options, |context| {
        if let Some(window) = context.winit_window().filter(|_| on_wayland()) {
            context.egui_ctx.add_plugin(RefreshLimit::new(window));
        }
        Ok(create_app(context))
    })
}

/// How every Ridgeline window is opened.
pub fn options(title: &str, size: [f32; 2]) -> NativeOptions {
    let viewport =
        ViewportBuilder::default().with_title(title).with_inner_size(size).with_min_inner_size([480.0, 320.0]);
    let mut viewport = viewport.with_icon(icon(None, &Theme::default()));
    // Linux desktops find a window's launcher, and on Wayland its icon, by the name of its program.
    viewport.app_id = std::env::current_exe().ok().and_then(|path| Some(path.file_name()?.to_str()?.into()));
    NativeOptions { viewport, depth_buffer: 24, centered: true, dithering: false, ..Default::default() }
}

/// Shrinks a window that would leave no room around it. True if it did.
fn fit_to_screen(window: &mut ViewportBuilder) -> bool {
    let Some((size, corner)) = window.inner_size.zip(window.position) else { return false };
    // eframe has centred it, which is all that it tells of the screen before a window is open.
    let screen = size + corner.to_vec2() * 2.0;
    let fitted = size.min(screen - DESKTOP_MARGIN);
    (window.inner_size, window.position) = (Some(fitted), Some(corner + (size - fitted) * 0.5));
    fitted != size
}

/// winit has no drag and drop on Wayland.
pub fn takes_dropped_files() -> bool {
    !on_wayland()
}

pub(crate) fn icon(image: Option<&Image>, theme: &Theme) -> IconData {
    let icon = icon::draw(image, theme, ICON_SIDE);
    IconData { rgba: icon.pixels.into_flattened(), width: icon.width, height: icon.height }
}

/// Runs `draw` with the OpenGL of a window that is never shown.
pub fn with_hidden_window<T>(draw: impl FnOnce(&Arc<glow::Context>) -> T) -> Result<T, String> {
    let (mut options, mut drawn) = (options("Ridgeline", [480.0, 320.0]), None);
    options.viewport.visible = Some(false);
    // An app that fails to start ends the window's loop at once.
    let ended = run_with(options, |context| {
        drawn = context.gl.as_ref().map(draw);
        Err(NEEDS_OPENGL.into())
    });
    drawn.ok_or_else(|| ended.err().unwrap_or_default())
}

pub(crate) fn run_with(
    mut options: NativeOptions,
    create_app: impl FnOnce(&CreationContext<'_>) -> Result<Box<dyn App>, String>,
) -> Result<(), String> {
    let title = options.viewport.title.clone().unwrap_or_default();
    let maximises = Rc::new(Cell::new(false));
    let for_builder = maximises.clone();
    options.window_builder = Some(Box::new(move |mut window| {
        for_builder.set(fit_to_screen(&mut window) && window.fullscreen != Some(true));
        window
    }));
    let create = Box::new(|context: &CreationContext<'_>| {
        let gl = context.gl.as_deref().ok_or(NEEDS_OPENGL)?;
        crate::crash_log::note_graphics(gl);
        check_version(gl.version())?;
        crate::render::note_renderer(&context.egui_ctx, gl);
        context.egui_ctx.add_plugin(HiddenFrames::default());
        // egui would close the window on Ctrl+Q, which in play is crouching and changing weapon.
        context.egui_ctx.options_mut(|options| options.quit_shortcuts.clear());
        // Only the desktop knows how much its bars take. X11 would ignore this before the window is shown.
        if maximises.get() {
            context.egui_ctx.send_viewport_cmd(ViewportCommand::Maximized(true));
        }
        Ok(create_app(context)?)
    });
    eframe::run_native(&title, options, create).map_err(|error| match error {
        eframe::Error::AppCreation(cause) => cause.to_string(),
        eframe::Error::WinitEventLoop(EventLoopError::ExitFailure(_)) => "the display was lost".into(),
        eframe::Error::Winit(_) | eframe::Error::WinitEventLoop(_) => {
            // winit leads up to the cause with a place in its own source.
            let error = error.to_string();
            let cause = error.rsplit(": ").next().unwrap_or_default().trim_end_matches('.');
            format!("there is no display to open a window on; start this from a desktop ({cause})")
        }
        _ => format!("{NEEDS_OPENGL} ({error})"),
    })
}

fn check_version(version: &glow::Version) -> Result<(), String> {
    if !version.is_embedded && (version.major, version.minor) >= (3, 3) {
        return Ok(());
    }
    let family = if version.is_embedded { "OpenGL ES" } else { "OpenGL" };
    Err(format!("this system has {family} {}.{}, and {NEEDS_OPENGL}", version.major, version.minor))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_window_with_no_room_around_it_is_shrunk() {
        let open = |size: [f32; 2], screen: [f32; 2]| {
            let corner = ((Vec2::from(screen) - Vec2::from(size)) * 0.5).to_pos2();
            let mut window = ViewportBuilder::default().with_inner_size(size).with_position(corner);
            (fit_to_screen(&mut window), <[f32; 2]>::from(window.inner_size.unwrap()))
        };
        assert_eq!(open([1500.0, 860.0], [1920.0, 1080.0]), (false, [1500.0, 860.0]));
        assert_eq!(open([1280.0, 720.0], [1366.0, 768.0]), (true, [1280.0, 688.0]));
        // eframe limits the size by the largest screen, but centres on the main one.
        assert_eq!(open([1500.0, 860.0], [1280.0, 720.0]), (true, [1264.0, 640.0]));
    }

    #[test]
    fn an_old_opengl_is_refused_with_a_message() {
        let desktop = glow::Version { major: 0, minor: 0, is_embedded: false, revision: None, vendor_info: "".into() };
        let version = |major, minor| glow::Version { major, minor, ..desktop.clone() };
        assert!(check_version(&version(2, 1)).unwrap_err().contains("has OpenGL 2.1, and OpenGL 3.3 is needed"));
        assert_eq!(check_version(&version(4, 0)), Ok(()));
    }
}
