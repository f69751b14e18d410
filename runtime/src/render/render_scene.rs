//! Keeps a level's scene, and draws it into an egui window or an image.

use std::{
    sync::{Arc, Mutex, MutexGuard, PoisonError},
    time::Duration,
};

use glam::Affine3A;
use ridgeline_formats::{
    assets::Assets,
    images::Image,
    model::Model,
    project::{Definitions, Environment, Id, Level, Region, Terrain, object::Object},
};
use ridgeline_scene::scene_data::{SceneData, culling_sphere};
use ridgeline_scene::{changes::SceneChanges, light::LightUpdate};
use three_d::Viewport;
use web_time::Instant;

use super::{
    frame_view::FrameView,
    framebuffer::{RenderTarget, bind_window, finish},
    gpu::ShaderCache,
    preload::{Preloader, Subject},
    quality::RenderQuality,
    renderer::Renderer,
    terrain,
};
use crate::platform;

/// The background of the message that says why a level can't be drawn.
pub const ERROR_BANNER_COLOUR: egui::Color32 = egui::Color32::from_rgb(131, 7, 29);

/// How long preloading goes on before the window has its turn. One slow shader can overrun it.
const PRELOAD_TIME_PER_FRAME: Duration = Duration::from_millis(80);

/// A level as the renderer draws it. Clones share it. It needs no OpenGL until it paints.
#[derive(Clone, Default)]
pub struct RenderScene(Arc<Mutex<Shared>>);

#[derive(Default)]
struct Shared {
    scene: SceneData,
    renderer: Option<Renderer>,
    shaders: ShaderCache,
    preloader: Preloader,
    /// Whether a frame has been copied to the window.
    was_presented: bool,
    /// Why something could not be preloaded.
    preload_error: Option<String>,
    /// Why the last frame in a window was not drawn in full.
    frame_error: Option<String>,
}

impl RenderScene {
    /// Replaces all that is shown. Assets that fail to load get placeholders.
    pub fn set_level(&self, level: &Level, definitions: &Definitions, assets: &Assets) {
        let scene = SceneData::new(level, definitions, assets);
        self.lock_for_change().scene = scene;
    }

    /// What a baker has yet to be told of the level.
    pub fn take_changes(&self) -> Option<SceneChanges> {
        self.lock().scene.take_changes()
    }

    /// Until it has baked light, all of a level is lit as if it stood in the open.
    pub fn update_light(&self, updates: impl IntoIterator<Item = LightUpdate>) {
        self.lock().scene.light.apply(updates);
    }

    /// Adds, changes or (with `None`) removes one object.
    pub fn set_object(&self, id: Id, object: Option<&Object>, definitions: &Definitions, assets: &Assets) {
        self.lock_for_change().scene.set_object(id, object, definitions, assets);
    }

    /// Shows a door somewhere else until it is next set, with its textures carried along as they are in play.
    pub fn displace_object(&self, id: Id, transform: Affine3A) {
        if let Some(placed) = self.lock_for_change().scene.models.get_mut(&id) {
            (placed.transform, placed.sphere) = (transform, culling_sphere(&placed.model, &transform));
        }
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

    /// Adds these to what is preloaded, in place of those that were given before.
    pub(crate) fn set_unplaced_models(&self, mut models: Vec<Arc<Model>>) {
        let Shared { scene, preloader, .. } = &mut *self.lock();
        models.retain(|model| !scene.models.values().any(|placed| Arc::ptr_eq(&placed.model, model)));
        if !models.iter().map(Arc::as_ptr).eq(scene.unplaced_models.iter().map(Arc::as_ptr)) {
            scene.unplaced_models = models;
            preloader.invalidate();
        }
    }

    /// The mean sRGB colour, from 0 to 1, of the pool that a point is in.
    pub(crate) fn liquid_colour(&self, point: glam::Vec3) -> Option<glam::Vec3> {
        self.lock().scene.brushwork.liquid_at(point).map(super::lighting::mean_colour)
    }

    /// Uses the shaders that `other` has compiled, and adds to them. Call it before this scene is first drawn.
    pub fn share_shaders_with(&self, other: &Self) {
        let shaders = other.lock().shaders.clone();
        self.lock().shaders = shaders;
    }

    /// Compiles the shaders and uploads the assets that playing this level can need at any of `qualities`, a little
    /// in each call. Returns the progress from 0 to 1, or None once all is ready. `gl` must be current.
    pub fn preload(
        &self,
        gl: &Arc<glow::Context>,
        qualities: &[RenderQuality],
        definitions: &Definitions,
        assets: &Assets,
    ) -> Option<f32> {
        let mut shared = self.lock();
        if let Err(error) = shared.preload(gl, qualities, definitions, assets) {
            shared.preload_error.get_or_insert(error);
        }
        shared.preloader.progress()
    }

    /// Why the level can't be drawn in full, such as a shader that the driver refused.
    pub fn error(&self) -> Option<String> {
        let shared = self.lock();
        shared.frame_error.clone().or_else(|| shared.preload_error.clone())
    }

    /// Draws into `rect` when egui paints this frame. A failure is shown in a banner over `rect`.
    pub fn paint(&self, ui: &egui::Ui, rect: egui::Rect, view: FrameView) {
        let view = FrameView { pixels_per_point: ui.pixels_per_point(), ..view };
        if self.lock().has_stale_shadows(&view) {
            ui.ctx().request_repaint();
        }
        if let Some(error) = self.error() {
            paint_error_banner(ui, rect, &error);
        }
        let (this, context) = (platform::shareable(self.clone()), ui.ctx().clone());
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
            let drawn = shared.present(painter.gl(), &view, target);
            if drawn.is_err() != shared.frame_error.is_some() {
                context.request_repaint();
            }
            shared.frame_error = drawn.err();
        });
        ui.painter().add(egui::PaintCallback { rect, callback: Arc::new(callback) });
    }

    /// Draws now, into an image of `size` pixels whatever the render scale. `gl` must be current.
    pub fn capture(&self, gl: &Arc<glow::Context>, size: [u32; 2], view: &FrameView) -> Result<Image, String> {
        let Shared { scene, renderer, shaders, .. } = &mut *self.lock();
        let renderer = init_renderer(renderer, gl, shaders)?;
        let mut drawn = renderer.draw(scene, view, size);
        if renderer.has_stale_shadows(scene, view) {
            drawn = renderer.draw(scene, view, size);
        }
        let image = drawn.map(|target| target.read_pixels(&renderer.gpu.context));
        bind_window(&renderer.gpu.context);
        renderer.gpu.take_error().and(image)
    }

    /// Frees the textures, and the shaders that were made for this terrain, until it is next preloaded or drawn.
    /// The window's OpenGL must be current.
    pub(crate) fn free_gpu_resources(&self) {
        let mut shared = self.lock();
        shared.preloader = Preloader::default();
        shared.shaders.remove(terrain::SHADER);
        if let Some(renderer) = &shared.renderer {
            renderer.gpu.drop_textures();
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
    fn has_stale_shadows(&self, view: &FrameView) -> bool {
        self.renderer.as_ref().is_some_and(|renderer| renderer.has_stale_shadows(&self.scene, view))
    }

    fn preload(
        &mut self,
        gl: &Arc<glow::Context>,
        qualities: &[RenderQuality],
        definitions: &Definitions,
        assets: &Assets,
    ) -> Result<(), String> {
        let renderer = init_renderer(&mut self.renderer, gl, &self.shaders)?;
        if !self.preloader.is_for(qualities) {
            self.preloader.plan(qualities, &Subject::all(&self.scene, definitions, assets), &renderer.gpu.driver);
        }
        if self.preloader.progress().is_none() {
            return Ok(());
        }
        let (start, mut drawn) = (Instant::now(), Ok(()));
        while start.elapsed() < PRELOAD_TIME_PER_FRAME
            && let Some(step) = self.preloader.next_step()
        {
            drawn = drawn.and(renderer.preload(&mut self.scene, &step));
        }
        // Some drivers compile on a thread of their own, and would still be at it when play began.
        finish(&renderer.gpu.context);
        bind_window(&renderer.gpu.context);
        renderer.gpu.take_error().and(drawn)
    }

    /// Draws a frame, and stretches it over `window`.
    fn present(&mut self, gl: &Arc<glow::Context>, view: &FrameView, window: RenderTarget) -> Result<(), String> {
        let renderer = init_renderer(&mut self.renderer, gl, &self.shaders)?;
        let Viewport { width, height, .. } = window.viewport;
        let largest = renderer.gpu.driver.max_target_side as f32 / width.max(height) as f32;
        let scale = view.quality.render_scale.clamp(0.25, 1.0).min(largest);
        let size = [width, height].map(|pixels| ((pixels as f32 * scale) as u32).max(1));
        let (frame, context) = (renderer.draw(&mut self.scene, view, size)?, &renderer.gpu.context);
        let pixelated = self.scene.environment.grade.rows.is_some();
        if !std::mem::replace(&mut self.was_presented, true) {
            // The driver has one shader to copy and one to stretch, and the render scale can change during play.
            [1, 2].into_iter().for_each(|side| frame.corner(1).stretch_to(context, &window.corner(side), pixelated));
        }
        frame.stretch_to(context, &window, pixelated);
        renderer.gpu.take_error()
    }
}

fn init_renderer<'a>(
    renderer: &'a mut Option<Renderer>,
    gl: &Arc<glow::Context>,
    shaders: &ShaderCache,
) -> Result<&'a mut Renderer, String> {
    Ok(match renderer {
        Some(renderer) => renderer,
        empty => empty.insert(Renderer::new(gl, shaders.clone())?),
    })
}
