//! An OpenGL context with no window.

use std::sync::Arc;

use eframe::glow;

/// Runs `draw` with a current context. Needs EGL, which Mesa and the GPU vendors provide on Linux.
#[cfg(target_os = "linux")]
#[allow(unsafe_code)]
pub(crate) fn with_context<T>(draw: impl FnOnce(&Arc<glow::Context>) -> T) -> Result<T, String> {
    use glutin::{
        api::egl::{context::PossiblyCurrentContext, device::Device, display::Display},
        config::{ConfigSurfaceTypes, ConfigTemplateBuilder},
        context::{ContextApi, ContextAttributesBuilder, Version},
        display::GlDisplay,
    };

    fn open(device: &Device) -> Option<(Display, PossiblyCurrentContext)> {
        let template = ConfigTemplateBuilder::new().with_surface_type(ConfigSurfaceTypes::empty()).build();
        let api = ContextApi::OpenGl(Some(Version::new(3, 3)));
        // SAFETY: these calls are unsafe for the native handles that they may be given, and none is.
        unsafe {
            let display = Display::with_device(device, None).ok()?;
            let config = display.find_configs(template).ok()?.next()?;
            let context =
                display.create_context(&config, &ContextAttributesBuilder::new().with_context_api(api).build(None));
            Some((display, context.ok()?.make_current_surfaceless().ok()?))
        }
    }

    let opened = Device::query_devices().into_iter().flatten().find_map(|device| open(&device));
    let (display, _current) = opened.ok_or(
        "OpenGL 3.3 through EGL is needed to draw, and this system has none; \
         install a graphics driver (on Debian and Ubuntu: libegl1 and libgl1-mesa-dri)",
    )?;
    // SAFETY: the context is current, and stays so until this function returns.
    let gl = unsafe { glow::Context::from_loader_function_cstr(|name| display.get_proc_address(name)) };
    Ok(draw(&Arc::new(gl)))
}

#[cfg(not(target_os = "linux"))]
pub(crate) fn with_context<T>(draw: impl FnOnce(&Arc<glow::Context>) -> T) -> Result<T, String> {
    ridgeline_runtime::window::with_hidden_window(draw)
}
