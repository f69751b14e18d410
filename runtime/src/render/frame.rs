//! The order in which a frame is drawn.

use std::sync::Arc;

use glam::{Affine3A, Mat4};
use three_d::{Context, Viewport, context as gl};

use super::{
    billboards::BillboardPainter,
    camera::{Camera, Frustum},
    gpu::{Gpu, Pass, Shadows},
    ground::GroundPainter,
    lighting::Lighting,
    models::{Instance, ModelPainter, Surfaces},
    quads::QuadPainter,
    scene::Scene,
    shadows::{ShadowLens, ShadowMap},
    sky::SkyPainter,
    skyline::Skyline,
    target::{Offscreen, Target, hand_back},
    view::{Held, View},
};

const SAMPLES: i32 = 4;

pub(super) struct Renderer {
    pub gpu: Gpu,
    painters: Painters,
    near_shadows: Option<ShadowMap>,
    far_shadows: Option<ShadowMap>,
    far_is_stale: bool,
    /// Since the last frame.
    has_changed: bool,
    multisampled: Option<Offscreen>,
    resolved: Option<Offscreen>,
}

struct Painters {
    ground: GroundPainter,
    models: ModelPainter,
    billboards: BillboardPainter,
    sky: SkyPainter,
    quads: QuadPainter,
}

impl Renderer {
    pub(super) fn new(gl: &Arc<gl::Context>) -> Result<Self, String> {
        let context = Context::from_gl_context(gl.clone()).map_err(|error| error.to_string())?;
        let painters = Painters {
            ground: GroundPainter::default(),
            models: ModelPainter::new(&context),
            billboards: BillboardPainter::new(&context),
            sky: SkyPainter::new(&context),
            quads: QuadPainter::new(&context),
        };
        let (near_shadows, far_shadows, far_is_stale, has_changed, multisampled, resolved) = Default::default();
        Ok(Self {
            gpu: Gpu::new(context),
            painters,
            near_shadows,
            far_shadows,
            far_is_stale,
            has_changed,
            multisampled,
            resolved,
        })
    }

    pub(super) fn note_change(&mut self) {
        (self.far_is_stale, self.has_changed) = (true, true);
    }

    /// Whether another frame of the same view would look better.
    pub(super) fn is_catching_up(&self, view: &View) -> bool {
        view.quality.shadows && self.far_is_stale
    }

    /// Draws straight into `target`, unless anti-aliasing or a render scale needs buffers of our own.
    pub(super) fn draw(&mut self, scene: &mut Scene, view: &View, target: Target) {
        let context = self.gpu.context.clone();
        let (smooth, scale) = (view.quality.anti_aliasing, view.quality.render_scale.clamp(0.25, 1.0));
        let size =
            [target.viewport.width, target.viewport.height].map(|pixels| ((pixels as f32 * scale) as u32).max(1));
        let resolved =
            (smooth || scale < 1.0).then(|| Offscreen::reuse(&mut self.resolved, &context, size, 0)).flatten();
        let multisampled =
            resolved.filter(|_| smooth).and_then(|_| Offscreen::reuse(&mut self.multisampled, &context, size, SAMPLES));
        let chain: Vec<Target> = [multisampled, resolved, Some(target)].into_iter().flatten().collect();
        self.draw_passes(scene, view, chain[0], multisampled.is_some());
        hand_back(&context);
        for step in chain.windows(2) {
            step[0].copy_to(&context, &step[1]);
        }
    }

    fn draw_passes(&mut self, scene: &mut Scene, view: &View, target: Target, is_multisampled: bool) {
        let (gpu, painters, camera) = (&self.gpu, &mut self.painters, view.camera);
        gpu.drop_unused();
        painters.models.drop_unused();
        if let Some(ground) = &mut scene.ground {
            painters.ground.begin_frame(ground, view);
        }
        let floor = scene.ground.as_ref().map(|ground| ground.terrain.height_at(camera.position.x, camera.position.z));
        let altitude = floor.map_or(0.0, |floor| camera.position.y - floor);

        let mut lighting = Lighting::new(scene, view, painters.sky.haze(gpu, scene.sky.as_ref()));
        // From high up nothing is near, and the depth buffer's precision is better spent far away.
        let near = if view.playing { 0.08 } else { (altitude * 0.01).clamp(0.03, 1.0) };
        let clip_from_world = camera.projection(target.viewport.aspect(), near, lighting.fog.1) * camera.view_matrix();
        lighting.choose_nearest(scene, view, &Frustum::new(clip_from_world));
        let begin = |viewport: Viewport, clip_from_world: Mat4, shadows| {
            gpu.begin_pass();
            let (frustum, seconds) = (Frustum::new(clip_from_world), view.seconds);
            let is_multisampled = is_multisampled && !matches!(shadows, Shadows::Casting);
            Pass {
                viewport,
                camera,
                clip_from_world,
                frustum,
                skyline: None,
                lighting: &lighting,
                shadows,
                seconds,
                is_multisampled,
            }
        };

        let mut shadows = Shadows::Off;
        if view.quality.shadows {
            let mut cast = |slot: &mut Option<ShadowMap>, lens: ShadowLens, view: &View| {
                ShadowMap::draw(slot, &gpu.context, lens, |viewport| {
                    let pass = begin(viewport, lens.clip_from_world, Shadows::Casting);
                    painters.draw_solids(gpu, &pass, scene, &Instance::all_in_view(scene, view, &pass));
                });
            };
            cast(&mut self.near_shadows, ShadowLens::near(&camera, altitude, lighting.towards_sun), view);
            let wide = ShadowLens::far(&camera, altitude, lighting.towards_sun);
            // A drag changes the scene in every frame, so the far map waits for a frame with no change.
            let has_settled = self.far_is_stale && !std::mem::take(&mut self.has_changed);
            if has_settled || self.far_shadows.as_ref().is_none_or(|map| map.lens != wide) {
                cast(&mut self.far_shadows, wide, &View { camera, playing: true, ..View::default() });
                self.far_is_stale = false;
            }
            if let Some((near, far)) = self.near_shadows.as_ref().zip(self.far_shadows.as_ref()) {
                shadows = Shadows::Receiving { near, far };
            }
        }

        target.clear_depth(&gpu.context);
        let hills = scene.ground.as_ref().filter(|_| camera.parallel.is_none());
        let skyline = hills.and_then(|ground| Skyline::new(&ground.terrain, camera.position));
        let pass = Pass { skyline: skyline.as_ref(), ..begin(target.viewport, clip_from_world, shadows) };
        let instances = Instance::all_in_view(scene, view, &pass);
        painters.draw_solids(gpu, &pass, scene, &instances);
        painters.sky.draw_sky(gpu, &pass, scene.sky.as_ref());
        painters.sky.draw_water(gpu, &pass);
        painters.models.draw(gpu, &pass, &instances, Surfaces::SeeThrough);
        painters.quads.draw_sprites(gpu, &pass, &view.sprites, Affine3A::IDENTITY);
        painters.quads.draw_lines(gpu, &pass, &view.lines);

        if let Some(held) = &view.held {
            target.clear_depth(&gpu.context);
            let lens = Camera { vertical_fov_degrees: held.vertical_fov_degrees, ..camera };
            let clip_from_world = lens.projection(target.viewport.aspect(), 0.02, 20.0) * camera.view_matrix();
            painters.draw_held(gpu, &begin(target.viewport, clip_from_world, shadows), held);
        }
    }
}

impl Painters {
    fn draw_solids(&mut self, gpu: &Gpu, pass: &Pass, scene: &Scene, instances: &[Instance]) {
        // Models hide much of the ground, and hills hide most billboards.
        self.models.draw(gpu, pass, instances, Surfaces::Solid);
        if let Some(ground) = &scene.ground {
            self.ground.draw(gpu, pass, ground);
        }
        self.billboards.draw(gpu, pass, scene);
    }

    fn draw_held(&mut self, gpu: &Gpu, pass: &Pass, held: &Held) {
        let space = Affine3A::from_rotation_translation(pass.camera.orientation(), pass.camera.position);
        let instance = [Instance::held(&held.actor, space, pass)];
        self.models.draw(gpu, pass, &instance, Surfaces::Solid);
        self.models.draw(gpu, pass, &instance, Surfaces::SeeThrough);
        self.quads.draw_sprites(gpu, pass, &held.sprites, space);
    }
}
