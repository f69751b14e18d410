//! Keeps a level's scene, and draws it into an egui window or an image.

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use eframe::{egui, egui_glow, glow};
use ridgeline_formats::{
    assets::Assets,
    images::Image,
    project::{Definitions, Environment, Id, Level, Region, Terrain, object::Object},
};
use three_d::Viewport;

use super::{
    frame_view::FrameView,
    framebuffer::{Offscreen, RenderTarget},
    renderer::Renderer,
    scene_data::SceneData,
};

/// The background of the message that says why a level can't be drawn.
pub const ERROR_BANNER_COLOUR: egui::Color32 = egui::Color32::from_rgb(131, 7, 29);

/// A level as the renderer draws it. Clones share it. It needs no OpenGL until it paints.
#[derive(Clone, Default)]
pub struct RenderScene(Arc<Mutex<Shared>>);

#[derive(Default)]
struct Shared {
    scene: SceneData,
    renderer: Option<Renderer>,
    /// Why the last frame in a window was not drawn in full.
    error: Option<String>,
}

impl RenderScene {
    /// Replaces all that is shown. Assets that fail to load get placeholders.
    pub fn set_level(&self, level: &Level, definitions: &Definitions, assets: &Assets) {
        let mut scene = SceneData::default();
        scene.set_environment(&level.environment, assets);
        scene.set_terrain(&level.terrain, assets);
        for (&id, object) in &level.objects {
            scene.set_object(id, Some(object), definitions, assets);
        }
        self.lock_for_change().scene = scene;
    }

    /// Adds, changes or (with `None`) removes one object.
    pub fn set_object(&self, id: Id, object: Option<&Object>, definitions: &Definitions, assets: &Assets) {
        self.lock_for_change().scene.set_object(id, object, definitions, assets);
    }

    /// Takes only the heights, paint and holes of `samples`, or with `None` the whole terrain and its layers.
    pub fn set_terrain(&self, terrain: &Terrain, samples: Option<Region>, assets: &Assets) {
        match samples {
            Some(samples) => self.lock_for_change().scene.update_terrain(terrain, samples),
            None => self.lock_for_change().scene.set_terrain(terrain, assets),
        }
    }

    pub fn set_environment(&self, environment: &Environment, assets: &Assets) {
        self.lock().scene.set_environment(environment, assets);
    }

    /// Draws into `rect` when egui paints this frame. The window needs a depth buffer.
    /// A failure is shown in a banner over `rect`.
    pub fn paint(&self, ui: &egui::Ui, rect: egui::Rect, view: FrameView) {
        if self.lock().renderer.as_ref().is_some_and(|renderer| renderer.has_stale_shadows(&view)) {
            ui.ctx().request_repaint();
        }
        if let Some(error) = &self.lock().error {
            paint_error_banner(ui, rect, error);
        }
        let (this, context) = (self.clone(), ui.ctx().clone());
        let callback = egui_glow::CallbackFn::new(move |info, painter| {
            let area = |pixels: egui::epaint::ViewportInPixels| Viewport {
                x: pixels.left_px,
                y: pixels.from_bottom_px,
                width: pixels.width_px.max(0) as u32,
                height: pixels.height_px.max(0) as u32,
            };
            let viewport = area(info.viewport_in_pixels());
            let visible = viewport.intersection(area(info.clip_rect_in_pixels()));
            if visible.width == 0 || visible.height == 0 {
                return;
            }
            let target = RenderTarget { framebuffer: painter.intermediate_fbo(), viewport, scissor: visible.into() };
            let mut shared = this.lock();
            let drawn =
                shared.init_renderer(painter.gl()).and_then(|(renderer, scene)| renderer.draw(scene, &view, target));
            if drawn.is_err() != shared.error.is_some() {
                context.request_repaint();
            }
            shared.error = drawn.err();
        });
        ui.painter().add(egui::PaintCallback { rect, callback: Arc::new(callback) });
    }

    /// Draws now, into an image of `size` pixels. `gl` must be current.
    pub fn capture(&self, gl: &Arc<glow::Context>, size: [u32; 2], view: &FrameView) -> Result<Image, String> {
        let mut shared = self.lock();
        let (renderer, scene) = shared.init_renderer(gl)?;
        let offscreen = Offscreen::new(&renderer.gpu.context, size, 0)?;
        renderer.draw(scene, view, offscreen.target)?;
        if renderer.has_stale_shadows(view) {
            renderer.draw(scene, view, offscreen.target)?;
        }
        Ok(offscreen.target.read_pixels(&renderer.gpu.context))
    }

    /// Frees the shaders and textures until it is next drawn. The window's OpenGL must be current.
    pub(crate) fn free_gpu_resources(&self) {
        if let Some(renderer) = &self.lock().renderer {
            renderer.gpu.drop_programs_and_textures();
        }
    }

    /// For a change that may move shadows.
    fn lock_for_change(&self) -> MutexGuard<'_, Shared> {
        let mut shared = self.lock();
        if let Some(renderer) = &mut shared.renderer {
            renderer.shadows.invalidate();
        }
        shared
    }

    fn lock(&self) -> MutexGuard<'_, Shared> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

fn paint_error_banner(ui: &egui::Ui, rect: egui::Rect, error: &str) {
    // Above the HUD and the menus, which are painted later.
    let layer = egui::LayerId::new(egui::Order::Middle, ui.id().with("render error"));
    let (painter, margin) = (ui.painter_at(rect).with_layer_id(layer), egui::Vec2::splat(12.0));
    let text = format!("The level can't be drawn in full: {error}");
    let text =
        painter.layout(text, egui::FontId::proportional(15.0), egui::Color32::WHITE, rect.width() - margin.x * 2.0);
    painter.rect_filled(rect.with_max_y(rect.top() + text.size().y + margin.y * 2.0), 0.0, ERROR_BANNER_COLOUR);
    painter.galley(rect.min + margin, text, egui::Color32::WHITE);
}

impl Shared {
    fn init_renderer(&mut self, gl: &Arc<glow::Context>) -> Result<(&mut Renderer, &mut SceneData), String> {
        let renderer = match &mut self.renderer {
            Some(renderer) => renderer,
            empty => empty.insert(Renderer::new(gl)?),
        };
        Ok((renderer, &mut self.scene))
    }
}
