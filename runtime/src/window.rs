//! Opens the window that the editor and the game each run in.

use std::sync::Arc;

use eframe::{
    App, CreationContext, NativeOptions,
    egui::{Context, IconData, Id, ViewportBuilder},
    glow::{self, HasContext},
};
use ridgeline_formats::{export::icon, images::Image, project::Theme};

const NEEDS_OPENGL: &str = "OpenGL 3.3 is needed; installing or updating the graphics driver usually provides it";
const ICON_SIDE: u32 = 64;
const SOFTWARE: &str = "software renderer";

/// Runs the app until its window closes. The error says why no window could be opened.
pub fn run(
    title: &str,
    size: [f32; 2],
    create_app: impl FnOnce(&CreationContext<'_>) -> Box<dyn App>,
) -> Result<(), String> {
    run_with(options(title, size), |context| Ok(create_app(context)))
}

/// How every Ridgeline window is opened.
pub fn options(title: &str, size: [f32; 2]) -> NativeOptions {
    let viewport =
        ViewportBuilder::default().with_title(title).with_inner_size(size).with_min_inner_size([480.0, 320.0]);
    let viewport = viewport.with_icon(icon(None, &Theme::default()));
    NativeOptions { viewport, depth_buffer: 24, centered: true, dithering: false, ..Default::default() }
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
    options: NativeOptions,
    create_app: impl FnOnce(&CreationContext<'_>) -> Result<Box<dyn App>, String>,
) -> Result<(), String> {
    let title = options.viewport.title.clone().unwrap_or_default();
    let create = Box::new(|context: &CreationContext<'_>| {
        let gl = context.gl.as_deref().ok_or(NEEDS_OPENGL)?;
        crate::crash_log::note_graphics(gl);
        check_version(gl.version())?;
        context.egui_ctx.data_mut(|data| data.insert_temp(Id::new(SOFTWARE), is_software(gl)));
        Ok(create_app(context)?)
    });
    eframe::run_native(&title, options, create).map_err(|error| match error {
        eframe::Error::AppCreation(cause) => cause.to_string(),
        eframe::Error::Winit(_) | eframe::Error::WinitEventLoop(_) => {
            // winit leads up to the cause with a place in its own source.
            let error = error.to_string();
            let cause = error.rsplit(": ").next().unwrap_or_default().trim_end_matches('.');
            format!("there is no display to open a window on; start this from a desktop ({cause})")
        }
        _ => format!("{NEEDS_OPENGL} ({error})"),
    })
}

/// Whether this window is drawn by the processor, for want of a graphics card or its driver.
pub fn on_software_renderer(context: &Context) -> bool {
    context.data(|data| data.get_temp(Id::new(SOFTWARE))).unwrap_or(false)
}

#[allow(unsafe_code)]
pub(crate) fn is_software(gl: &glow::Context) -> bool {
    // SAFETY: the context is current, and no pointer is passed.
    let name = unsafe { gl.get_parameter_string(glow::RENDERER) }.to_lowercase();
    ["llvmpipe", "softpipe", "swiftshader", "software", "basic render"].iter().any(|known| name.contains(known))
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
    fn an_old_opengl_is_refused_with_a_message() {
        let desktop = glow::Version { major: 0, minor: 0, is_embedded: false, revision: None, vendor_info: "".into() };
        let version = |major, minor| glow::Version { major, minor, ..desktop.clone() };
        assert!(check_version(&version(2, 1)).unwrap_err().contains("has OpenGL 2.1, and OpenGL 3.3 is needed"));
        assert_eq!(check_version(&version(4, 0)), Ok(()));
    }
}
