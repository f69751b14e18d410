//! The passes of a frame, in order: shadow maps, opaque, sky and water, transparent, view model.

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
    shadows::{Casters, ShadowLens, SunShadows},
    sky::SkyPainter,
    skyline::Skyline,
    target::{Offscreen, Target, hand_back},
    view::{Held, View},
};

const SAMPLES: i32 = 4;

pub(super) struct Renderer {
    pub gpu: Gpu,
    painters: Painters,
    shadows: SunShadows,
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
        Ok(Self {
            gpu: Gpu::new(context),
            painters,
            shadows: SunShadows::default(),
            multisampled: None,
            resolved: None,
        })
    }

    pub(super) fn note_change(&mut self) {
        self.shadows.note_change();
    }

    /// Whether another frame of the same view would have newer shadows.
    pub(super) fn is_catching_up(&self, view: &View) -> bool {
        view.quality.shadows && self.shadows.is_catching_up()
    }

    /// Draws straight into `target`, unless anti-aliasing or a render scale needs buffers of our own.
    pub(super) fn draw(&mut self, scene: &mut Scene, view: &View, target: Target) {
        let context = self.gpu.context.clone();
        let (smooth, scale) = (view.quality.anti_aliasing, view.quality.render_scale.clamp(0.25, 1.0));
        self.gpu.suit(scale);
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

    /// Sends the graphics card the ground that `view` would show, as drawing it does first.
    pub(super) fn upload(&mut self, scene: &mut Scene, view: &View, aspect: f32) {
        let (lighting, clip_from_world, _) = self.begin_frame(scene, view, aspect);
        if let Some(ground) = &scene.ground {
            let (frustum, eye) = (Frustum::new(clip_from_world), view.camera.position);
            self.painters.ground.upload(&self.gpu.context, ground, &frustum, eye, lighting.fog.1);
        }
    }

    /// Returns the frame's lighting, the camera's transform, and the camera's height above the terrain.
    fn begin_frame(&mut self, scene: &mut Scene, view: &View, aspect: f32) -> (Lighting, Mat4, f32) {
        let (gpu, painters, camera) = (&self.gpu, &mut self.painters, view.camera);
        gpu.drop_unused();
        painters.models.drop_unused();
        painters.billboards.drop_unused();
        if let Some(sky) = scene.new_sky.take() {
            painters.sky.show(&gpu.context, sky);
        }
        if let Some(ground) = &mut scene.ground {
            painters.ground.begin_frame(ground, view);
        }
        let floor = scene.ground.as_ref().map(|ground| ground.terrain.height_at(camera.position.x, camera.position.z));
        let altitude = floor.map_or(0.0, |floor| camera.position.y - floor);

        let mut lighting = Lighting::new(scene, view, painters.sky.haze());
        // From high up nothing is near, and the depth buffer's precision is better spent far away.
        let near = if view.playing { 0.08 } else { (altitude * 0.01).clamp(0.03, 1.0) };
        let clip_from_world = camera.projection(aspect, near, lighting.fog.1) * camera.view_matrix();
        lighting.choose_nearest(scene, view, &Frustum::new(clip_from_world));
        (lighting, clip_from_world, altitude)
    }

    fn draw_passes(&mut self, scene: &mut Scene, view: &View, target: Target, is_multisampled: bool) {
        let (lighting, clip_from_world, altitude) = self.begin_frame(scene, view, target.viewport.aspect());
        let (gpu, painters, camera) = (&self.gpu, &mut self.painters, view.camera);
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

        let cast = |viewport, clip_from_world, casters| {
            let pass = begin(viewport, clip_from_world, Shadows::Casting);
            let instances = Instance::casting(scene, view, &pass, casters);
            if casters == Casters::Moving {
                painters.models.draw(gpu, &pass, &instances, Surfaces::Solid);
            } else {
                painters.draw_solids(gpu, &pass, scene, || &instances);
            }
            instances.iter().map(|instance| instance.sphere).collect()
        };
        let lenses = [ShadowLens::near, ShadowLens::far].map(|lens| lens(&camera, altitude, lighting.towards_sun));
        let maps = view.quality.shadows.then(|| self.shadows.update(&gpu.context, lenses, cast)).flatten();
        let shadows = maps.map_or(Shadows::Off, |[near, far]| Shadows::Receiving { near, far });

        target.clear_depth(&gpu.context);
        let hills = scene.ground.as_ref().filter(|_| camera.parallel.is_none());
        let skyline = hills.and_then(|ground| Skyline::new(&ground.terrain, camera.position));
        let pass = Pass { skyline: skyline.as_ref(), ..begin(target.viewport, clip_from_world, shadows) };
        let instances = painters.draw_solids(gpu, &pass, scene, || Instance::all_in_view(scene, view, &pass));
        painters.sky.draw_sky(gpu, &pass);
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
    /// Near billboards and models hide much of the terrain, and hills hide many far billboards. Near billboards are
    /// quick to submit and slow to shade, so models are culled while the driver draws them.
    fn draw_solids<'a, Found: AsRef<[Instance<'a>]>>(
        &mut self,
        gpu: &Gpu,
        pass: &Pass,
        scene: &Scene,
        find_models: impl FnOnce() -> Found,
    ) -> Found {
        let [near, far] = BillboardPainter::in_view(pass, scene);
        self.billboards.draw(gpu, pass, &near);
        gpu.start_shading(pass);
        let instances = find_models();
        self.models.draw(gpu, pass, instances.as_ref(), Surfaces::Solid);
        gpu.start_shading(pass);
        if let Some(ground) = &scene.ground {
            self.ground.draw(gpu, pass, ground);
        }
        gpu.start_shading(pass);
        self.billboards.draw(gpu, pass, &far);
        instances
    }

    fn draw_held(&mut self, gpu: &Gpu, pass: &Pass, held: &Held) {
        let space = Affine3A::from_rotation_translation(pass.camera.orientation(), pass.camera.position);
        let instance = [Instance::held(&held.actor, space, pass)];
        self.models.draw(gpu, pass, &instance, Surfaces::Solid);
        self.models.draw(gpu, pass, &instance, Surfaces::SeeThrough);
        self.quads.draw_sprites(gpu, pass, &held.sprites, space);
    }
}
