//! The passes of a frame, in order: shadow maps, opaque, sky and water, transparent, view model.

use std::sync::Arc;

use glam::{Affine3A, Mat4};
use three_d::{Context, Viewport, context as gl};

use super::{
    billboards::BillboardRenderer,
    camera::{Camera, Frustum},
    frame_view::{FrameView, ViewModel},
    framebuffer::{Offscreen, RenderTarget, restore_state},
    gpu::Gpu,
    lighting::Lighting,
    models::{Instance, ModelRenderer, RenderQueue},
    occlusion::HorizonOcclusion,
    pass::{RenderPass, ShadowMode},
    scene_data::SceneData,
    shadows::{Casters, ShadowFrustum, SunShadows},
    sky_and_water::SkyRenderer,
    sprites_and_lines::SpriteRenderer,
    terrain::TerrainRenderer,
};

const SAMPLES: i32 = 4;

pub(super) struct Renderer {
    pub gpu: Gpu,
    renderers: SubRenderers,
    pub shadows: SunShadows,
    multisampled: Option<Offscreen>,
    resolved: Option<Offscreen>,
}

struct SubRenderers {
    terrain: TerrainRenderer,
    models: ModelRenderer,
    billboards: BillboardRenderer,
    sky: SkyRenderer,
    sprites: SpriteRenderer,
}

impl Renderer {
    pub(super) fn new(gl: &Arc<gl::Context>) -> Result<Self, String> {
        let context = Context::from_gl_context(gl.clone()).map_err(|error| error.to_string())?;
        let renderers = SubRenderers {
            terrain: TerrainRenderer::default(),
            models: ModelRenderer::new(&context),
            billboards: BillboardRenderer::new(&context),
            sky: SkyRenderer::new(&context),
            sprites: SpriteRenderer::new(&context),
        };
        let gpu = Gpu::new(context);
        Ok(Self { gpu, renderers, shadows: SunShadows::default(), multisampled: None, resolved: None })
    }

    /// Whether another frame of the same view would have newer shadows.
    pub(super) fn has_stale_shadows(&self, view: &FrameView) -> bool {
        view.quality.shadows && self.shadows.is_stale()
    }

    /// Draws straight into `target`, unless anti-aliasing or a render scale needs buffers of our own.
    /// If the driver refuses a shader, the rest of the frame is still drawn.
    pub(super) fn draw(&mut self, scene: &mut SceneData, view: &FrameView, target: RenderTarget) -> Result<(), String> {
        let context = self.gpu.context.clone();
        let (smooth, scale) = (view.quality.anti_aliasing, view.quality.render_scale.clamp(0.25, 1.0));
        self.gpu.set_trilinear(view.quality.trilinear);
        let size =
            [target.viewport.width, target.viewport.height].map(|pixels| ((pixels as f32 * scale) as u32).max(1));
        let resolved =
            (smooth || scale < 1.0).then(|| Offscreen::reuse(&mut self.resolved, &context, size, 0)).flatten();
        let multisampled =
            resolved.filter(|_| smooth).and_then(|_| Offscreen::reuse(&mut self.multisampled, &context, size, SAMPLES));
        let chain: Vec<RenderTarget> = [multisampled, resolved, Some(target)].into_iter().flatten().collect();
        self.draw_passes(scene, view, chain[0], multisampled.is_some());
        restore_state(&context);
        for step in chain.windows(2) {
            step[0].blit_to(&context, &step[1]);
        }
        self.gpu.take_error()
    }

    /// Returns the frame's lighting, the camera's transform, and the camera's height above the terrain.
    fn begin_frame(&mut self, scene: &mut SceneData, view: &FrameView, aspect: f32) -> (Lighting, Mat4, f32) {
        let (gpu, renderers, camera) = (&self.gpu, &mut self.renderers, view.camera);
        gpu.drop_unused();
        renderers.models.drop_unused();
        renderers.billboards.drop_unused();
        if let Some(sky) = scene.new_sky.take() {
            renderers.sky.set_sky(&gpu.context, sky);
        }
        if let Some(scene_terrain) = &mut scene.terrain {
            renderers.terrain.begin_frame(scene_terrain, view);
        }
        let floor = scene.terrain.as_ref().map(|terrain| terrain.data.height_at(camera.position.x, camera.position.z));
        let altitude = floor.map_or(0.0, |floor| camera.position.y - floor);

        let mut lighting = Lighting::new(scene, view, renderers.sky.fog_colour());
        // From high up nothing is near, and the depth buffer's precision is better spent far away.
        let near = if view.playing { 0.08 } else { (altitude * 0.01).clamp(0.03, 1.0) };
        let clip_from_world = camera.projection(aspect, near, lighting.fog_range.1) * camera.view_matrix();
        lighting.select_lights(scene, view, &Frustum::new(clip_from_world));
        (lighting, clip_from_world, altitude)
    }

    fn draw_passes(&mut self, scene: &mut SceneData, view: &FrameView, target: RenderTarget, is_multisampled: bool) {
        let (lighting, clip_from_world, altitude) = self.begin_frame(scene, view, target.viewport.aspect());
        let (gpu, renderers, camera) = (&self.gpu, &mut self.renderers, view.camera);
        let begin = |viewport: Viewport, clip_from_world: Mat4, shadows| {
            gpu.begin_pass();
            let (frustum, seconds) = (Frustum::new(clip_from_world), view.seconds);
            let is_multisampled = is_multisampled && !matches!(shadows, ShadowMode::Casting);
            RenderPass {
                viewport,
                camera,
                clip_from_world,
                frustum,
                occlusion: None,
                lighting: &lighting,
                shadows,
                seconds,
                is_multisampled,
                quality: view.quality,
            }
        };

        let cast = |viewport, clip_from_world, casters| {
            let pass = begin(viewport, clip_from_world, ShadowMode::Casting);
            let instances = Instance::casters(scene, view, &pass, casters);
            if casters == Casters::Dynamic {
                renderers.models.draw(gpu, &pass, &instances, RenderQueue::Opaque);
            } else {
                renderers.draw_opaque(gpu, &pass, scene, &instances);
            }
            instances.iter().map(|instance| instance.sphere).collect()
        };
        let frustums =
            [ShadowFrustum::near, ShadowFrustum::far].map(|fit| fit(&camera, altitude, lighting.towards_sun));
        let maps = view.quality.shadows.then(|| self.shadows.update(&gpu.context, frustums, cast)).flatten();
        let shadows = maps.map_or(ShadowMode::Off, |[near, far]| ShadowMode::Receiving { near, far });

        target.clear_depth(&gpu.context);
        let hills = scene.terrain.as_ref().filter(|_| camera.orthographic.is_none());
        let occlusion = hills.and_then(|scene_terrain| HorizonOcclusion::new(&scene_terrain.data, camera.position));
        let pass = RenderPass { occlusion: occlusion.as_ref(), ..begin(target.viewport, clip_from_world, shadows) };
        let instances = Instance::visible(scene, view, &pass);
        renderers.draw_opaque(gpu, &pass, scene, &instances);
        renderers.sky.draw_sky(gpu, &pass);
        renderers.sky.draw_water(gpu, &pass);
        renderers.models.draw(gpu, &pass, &instances, RenderQueue::Transparent);
        renderers.sprites.draw_sprites(gpu, &pass, &view.sprites, Affine3A::IDENTITY);
        renderers.sprites.draw_lines(gpu, &pass, &view.lines);

        if let Some(view_model) = &view.view_model {
            target.clear_depth(&gpu.context);
            let weapon_camera = Camera { vertical_fov_degrees: view_model.vertical_fov_degrees, ..camera };
            let clip_from_world = weapon_camera.projection(target.viewport.aspect(), 0.02, 20.0) * camera.view_matrix();
            renderers.draw_view_model(gpu, &begin(target.viewport, clip_from_world, shadows), view_model);
        }
    }
}

impl SubRenderers {
    /// Near billboards and models hide much of the terrain, and hills hide many far billboards.
    fn draw_opaque(&mut self, gpu: &Gpu, pass: &RenderPass, scene: &SceneData, instances: &[Instance]) {
        let [near, far] = BillboardRenderer::cull(pass, scene);
        self.billboards.draw(gpu, pass, &near);
        self.models.draw(gpu, pass, instances, RenderQueue::Opaque);
        if let Some(scene_terrain) = &scene.terrain {
            self.terrain.draw(gpu, pass, scene_terrain);
        }
        self.billboards.draw(gpu, pass, &far);
    }

    fn draw_view_model(&mut self, gpu: &Gpu, pass: &RenderPass, view_model: &ViewModel) {
        let space = Affine3A::from_rotation_translation(pass.camera.orientation(), pass.camera.position);
        let instance = [Instance::view_model(&view_model.actor, space, pass)];
        self.models.draw(gpu, pass, &instance, RenderQueue::Opaque);
        self.models.draw(gpu, pass, &instance, RenderQueue::Transparent);
        self.sprites.draw_sprites(gpu, pass, &view_model.sprites, space);
    }
}
