//! The passes of a frame, in order: shadow maps, opaque, sky and water, transparent, view model, grade.

use std::sync::Arc;

use glam::{Affine3A, Mat4, Vec3};
use ridgeline_formats::project::Id;
use ridgeline_scene::scene_data::SceneData;
use three_d::{Context, Viewport, context as gl};

use super::{
    baked_light::BakedLight,
    billboards::BillboardRenderer,
    brushes::BrushRenderer,
    camera::{Camera, Frustum},
    frame_view::{DebugLine, FrameView, Sprite, SpriteFacing, ViewModel},
    framebuffer::{FrameBuffers, RenderTarget},
    gpu::{Gpu, ShaderCache},
    grading::GradeRenderer,
    instance::Instance,
    lamp_shadows,
    lighting::{LightMask, Lighting},
    material::RenderQueue,
    models::ModelRenderer,
    occlusion::HorizonOcclusion,
    pass::{RenderPass, ShadowMode},
    preload::{PreloadPass, PreloadStep, Subject},
    shadows::{Casters, ShadowFrustum, ShadowMap, SunShadows},
    sky_and_water::SkyRenderer,
    sprites_and_lines::SpriteRenderer,
    terrain::TerrainRenderer,
    visible_brushwork::{VisibleMesh, visible_meshes},
    wall_occlusion::WallOcclusion,
};

/// Pixels along a side of what preloading draws into.
const PRELOAD_SIDE: u32 = 4;

pub(super) struct Renderer {
    pub gpu: Gpu,
    renderers: SubRenderers,
    pub shadows: SunShadows,
    frame: FrameBuffers,
    preload_frame: FrameBuffers,
}

struct SubRenderers {
    terrain: TerrainRenderer,
    brushes: BrushRenderer,
    models: ModelRenderer,
    billboards: BillboardRenderer,
    sky: SkyRenderer,
    sprites: SpriteRenderer,
    grade: GradeRenderer,
}

impl Renderer {
    pub(super) fn new(gl: &Arc<gl::Context>, shaders: ShaderCache) -> Result<Self, String> {
        let context = Context::from_gl_context(gl.clone()).map_err(|error| error.to_string())?;
        let renderers = SubRenderers {
            terrain: TerrainRenderer::default(),
            brushes: BrushRenderer::new(),
            models: ModelRenderer::new(&context),
            billboards: BillboardRenderer::new(&context),
            sky: SkyRenderer::new(&context),
            sprites: SpriteRenderer::new(&context),
            grade: GradeRenderer::new(&context),
        };
        let (gpu, shadows) = (Gpu::new(context, shaders), SunShadows::default());
        Ok(Self { gpu, renderers, shadows, frame: FrameBuffers::default(), preload_frame: FrameBuffers::default() })
    }

    /// Whether another frame of the same view would have newer shadows.
    pub(super) fn has_stale_shadows(&self, scene: &SceneData, view: &FrameView) -> bool {
        has_shadows(&self.gpu, scene, view) && (self.shadows.is_stale() || scene.brushwork.cut() != view.cut_above)
    }

    /// Returns the target that holds the picture. If the driver refuses a shader, the rest of the frame is still
    /// drawn, and [`Gpu::take_error`] tells of it.
    pub(super) fn draw(
        &mut self,
        scene: &mut SceneData,
        view: &FrameView,
        size: [u32; 2],
    ) -> Result<RenderTarget, String> {
        self.gpu.set_quality(&view.quality);
        let Self { gpu, renderers, shadows, frame, .. } = self;
        if scene.brushwork.cut() != view.cut_above {
            shadows.invalidate();
        }
        scene.brushwork.refresh(view.cut_above);
        frame.draw(&gpu.context, &gpu.driver, size, view.quality.anti_aliasing, |target, is_multisampled| {
            renderers.draw_passes(gpu, shadows, scene, view, target, is_multisampled);
        })
    }

    /// Draws one thing as a frame would, where it won't be seen.
    pub(super) fn preload(&mut self, scene: &mut SceneData, step: &PreloadStep) -> Result<(), String> {
        self.gpu.set_quality(&step.quality);
        scene.brushwork.refresh(scene.brushwork.cut());
        let Self { gpu, renderers, preload_frame, .. } = self;
        let view = FrameView { quality: step.quality, ..FrameView::default() };
        let (size, is_smooth) = ([PRELOAD_SIDE; 2], step.quality.anti_aliasing);
        let drawn = preload_frame.draw(&gpu.context, &gpu.driver, size, is_smooth, |target, is_multisampled| {
            let Frame { mut lighting, clip_from_world, .. } = renderers.begin_frame(gpu, scene, &view, 1.0);
            let (baked, example) = (BakedLight::new(scene, &view), |has_lights: bool| LightMask {
                lamps: has_lights.into(),
                interiors: 0,
            });
            gpu.lamp_shadow_map(&view.quality);
            lighting.select_lights(scene, &view, &Frustum::new(clip_from_world), None);
            let frustum = ShadowFrustum::near(&view.camera, 0.0, lighting.towards_sun);
            let map =
                has_shadows(gpu, scene, &view).then(|| ShadowMap::new(&gpu.context, PRELOAD_SIDE, frustum)).flatten();
            let (target, shadows, lights) = match (step.pass, &map) {
                (PreloadPass::Lit(lights), None) => (target, ShadowMode::Off, example(lights)),
                (PreloadPass::Lit(lights), Some(map)) => {
                    (target, ShadowMode::Receiving { near: map, far: map }, example(lights))
                }
                // Clearing part of a map, as scrolling it does, takes a shader of the driver's own.
                (PreloadPass::Shadow, Some(map)) => {
                    (map.depths.target.corner(1), ShadowMode::Casting, LightMask::default())
                }
                (PreloadPass::Shadow, None) => return,
            };
            target.clear_depth(&gpu.context);
            let pass =
                begin_pass(gpu, &view, (&lighting, baked), target.viewport, clip_from_world, shadows, is_multisampled);
            renderers.preload(gpu, &pass, target, scene, &step.subject, lights);
        });
        drawn.map(drop)
    }
}

fn has_shadows(gpu: &Gpu, scene: &SceneData, view: &FrameView) -> bool {
    view.quality.shadows && scene.has_sun() && SunShadows::are_possible(&gpu.driver)
}

/// What the passes of a frame start from.
struct Frame {
    /// With no lamps or interiors yet.
    lighting: Lighting,
    clip_from_world: Mat4,
    /// Metres to the near plane.
    near: f32,
    /// The camera's height above the terrain, or zero if there is none.
    altitude: f32,
}

fn begin_pass<'a>(
    gpu: &Gpu,
    view: &FrameView,
    (lighting, baked): (&'a Lighting, BakedLight<'a>),
    viewport: Viewport,
    clip_from_world: Mat4,
    shadows: ShadowMode<'a>,
    is_multisampled: bool,
) -> RenderPass<'a> {
    gpu.begin_pass();
    RenderPass {
        viewport,
        camera: view.camera,
        clip_from_world,
        frustum: Frustum::new(clip_from_world),
        hills: None,
        walls: None,
        cut_above: view.cut_above,
        shows_clip: view.shows_clip,
        lighting,
        baked,
        shadows,
        seconds: view.seconds,
        is_multisampled: is_multisampled && !matches!(shadows, ShadowMode::Casting),
        quality: view.quality,
    }
}

impl SubRenderers {
    fn begin_frame(&mut self, gpu: &Gpu, scene: &mut SceneData, view: &FrameView, aspect: f32) -> Frame {
        let camera = view.camera;
        gpu.drop_unused();
        self.brushes.drop_unused();
        self.models.drop_unused();
        self.billboards.drop_unused();
        if let Some(sky) = scene.new_sky.take() {
            self.sky.set_sky(gpu, sky);
        }
        self.sky.has_land = scene.terrain.is_some();
        if let Some(scene_terrain) = &mut scene.terrain {
            self.terrain.begin_frame(scene_terrain, view);
        }
        let floor = scene.terrain.as_ref().map(|terrain| terrain.data.height_at(camera.position.x, camera.position.z));
        let altitude = floor.map_or(0.0, |floor| camera.position.y - floor);

        let lighting = Lighting::new(scene, view, self.sky.fog_colour());
        // From high up nothing is near, and the depth buffer's precision is better spent far away.
        let near = if view.playing { 0.08 } else { (altitude * 0.01).clamp(0.03, 1.0) };
        let clip_from_world = camera.projection(aspect, near, lighting.fog_range.1) * camera.view_matrix();
        Frame { lighting, clip_from_world, near, altitude }
    }

    fn draw_passes(
        &mut self,
        gpu: &Gpu,
        sun_shadows: &mut SunShadows,
        scene: &mut SceneData,
        view: &FrameView,
        target: RenderTarget,
        is_multisampled: bool,
    ) {
        let (camera, aspect) = (view.camera, target.viewport.aspect());
        let Frame { mut lighting, clip_from_world, near, altitude } = self.begin_frame(gpu, scene, view, aspect);
        let frustum = Frustum::new(clip_from_world);
        let mut walls = scene.brushwork.root().bounds.and_then(|_| WallOcclusion::new(&camera, aspect, near));
        let brushwork = visible_meshes(&scene.brushwork, camera.position, &frustum, walls.as_mut());
        lighting.select_lights(scene, view, &frustum, walls.as_ref());
        let begin = |viewport, clip_from_world, shadows| {
            begin_pass(
                gpu,
                view,
                (&lighting, BakedLight::new(scene, view)),
                viewport,
                clip_from_world,
                shadows,
                is_multisampled,
            )
        };

        if let Some(map) = gpu.lamp_shadow_map(&view.quality) {
            for (light, row) in lighting.lamps.iter().filter_map(|lamp| Some((lamp.light, lamp.shadow_row?))) {
                for (viewport, clip_from_world) in lamp_shadows::views(light.position, light.range, row) {
                    RenderTarget { scissor: viewport.into(), ..map.target }.clear_depth(&gpu.context);
                    self.cast_from_lamp(
                        gpu,
                        &begin(viewport, clip_from_world, ShadowMode::Casting),
                        view,
                        light.position,
                    );
                }
            }
        }
        let cast = |viewport, clip_from_world, casters| {
            let pass = begin(viewport, clip_from_world, ShadowMode::Casting);
            let instances = Instance::casters(view, &pass, casters);
            if casters == Casters::Dynamic {
                self.models.draw(gpu, &pass, &instances, RenderQueue::Opaque);
            } else {
                let brushwork = visible_meshes(&scene.brushwork, camera.position, &pass.frustum, None);
                self.draw_opaque(gpu, &pass, scene, &brushwork, &instances);
            }
            instances.iter().map(|instance| instance.sphere).collect()
        };
        let frustums =
            [ShadowFrustum::near, ShadowFrustum::far].map(|fit| fit(&camera, altitude, lighting.towards_sun));
        let maps = has_shadows(gpu, scene, view).then(|| sun_shadows.update(&gpu.context, frustums, cast)).flatten();
        let shadows = maps.map_or(ShadowMode::Off, |[near, far]| ShadowMode::Receiving { near, far });

        target.clear_depth(&gpu.context);
        let hills = scene.terrain.as_ref().filter(|_| camera.orthographic.is_none() && view.cut_above.is_none());
        let hills = hills.and_then(|scene_terrain| HorizonOcclusion::new(&scene_terrain.data, camera.position));
        let (hills, walls) = (hills.as_ref(), walls.as_ref());
        let pass = RenderPass { hills, walls, ..begin(target.viewport, clip_from_world, shadows) };
        let instances = Instance::visible(gpu, view, &pass);
        BrushRenderer::upload_lightmaps(gpu, &pass, &brushwork);
        self.draw_opaque(gpu, &pass, scene, &brushwork, &instances);
        self.sky.draw_sky(gpu, &pass);
        self.sky.draw_water(gpu, &pass);
        self.brushes.draw(gpu, &pass, &self.sky, &brushwork, RenderQueue::Transparent);
        self.models.draw(gpu, &pass, &instances, RenderQueue::Transparent);
        // The editor chooses which of its guides to show.
        let pass = RenderPass { cut_above: None, ..pass };
        self.sprites.draw_sprites(gpu, &pass, &view.sprites, Affine3A::IDENTITY);
        // Guides keep their own colours, unless the view model is about to clear the depth that they need.
        if view.view_model.is_none() {
            self.grade.draw(gpu, &pass, target, &scene.environment.grade);
        }
        self.sprites.draw_lines(gpu, &pass, &view.lines, view.pixels_per_point);

        if let Some(view_model) = &view.view_model {
            target.clear_depth(&gpu.context);
            let weapon_camera = Camera { vertical_fov_degrees: view_model.vertical_fov_degrees, ..camera };
            let clip_from_world = weapon_camera.projection(aspect, 0.02, 20.0) * camera.view_matrix();
            self.draw_view_model(gpu, &begin(target.viewport, clip_from_world, shadows), view_model);
            self.grade.draw(gpu, &pass, target, &scene.environment.grade);
        }
    }

    fn preload(
        &mut self,
        gpu: &Gpu,
        pass: &RenderPass,
        target: RenderTarget,
        scene: &SceneData,
        subject: &Subject,
        lights: LightMask,
    ) {
        match subject {
            Subject::SkyAndWater => {
                self.sky.draw_sky(gpu, pass);
                self.sky.draw_water(gpu, pass);
            }
            Subject::Lines => {
                self.sprites.draw_lines(gpu, pass, &[DebugLine { ends: [Vec3::ZERO; 2], colour: [0; 4] }], 1.0)
            }
            Subject::Grade => self.grade.draw(gpu, pass, target, &scene.environment.grade),
            Subject::Sprite(texture) => {
                let (texture, facing) = (texture.clone(), SpriteFacing::Camera { radians: 0.0 });
                let sprite = Sprite {
                    texture,
                    centre: Vec3::ZERO,
                    size: 0.0,
                    facing,
                    colour: [0; 4],
                    additive: false,
                    is_lit: false,
                };
                self.sprites.draw_sprites(gpu, pass, &[sprite], Affine3A::IDENTITY);
            }
            &Subject::Terrain(layout) => {
                scene.terrain.iter().for_each(|it| TerrainRenderer::preload(gpu, pass, it, layout, lights));
            }
            Subject::Billboard(billboard) => self.billboards.draw(gpu, pass, &[(0.0, (Id::NONE, billboard), lights)]),
            Subject::Surface(surface) => self.brushes.preload(gpu, pass, &self.sky, surface, lights),
            Subject::Model(model) => self.models.preload(gpu, pass, Instance::unseen(model, lights)),
            Subject::Lightmapped(model) => self.models.preload(
                gpu,
                pass,
                Instance::unseen(&model.source, lights).with_lightmap(gpu, pass, Id::NONE, model),
            ),
        }
    }

    fn cast_from_lamp(&mut self, gpu: &Gpu, pass: &RenderPass, view: &FrameView, lamp: Vec3) {
        let brushwork = visible_meshes(&pass.baked.scene.brushwork, lamp, &pass.frustum, None);
        self.brushes.draw(gpu, pass, &self.sky, &brushwork, RenderQueue::Opaque);
        self.models.draw(gpu, pass, &Instance::shading_lamp(view, pass, lamp), RenderQueue::Opaque);
    }

    /// Near billboards and models hide much of the terrain, and hills hide many far billboards.
    fn draw_opaque(
        &mut self,
        gpu: &Gpu,
        pass: &RenderPass,
        scene: &SceneData,
        brushwork: &[VisibleMesh],
        instances: &[Instance],
    ) {
        let [near, far] = BillboardRenderer::cull(pass, scene);
        self.billboards.draw(gpu, pass, &near);
        self.models.draw(gpu, pass, instances, RenderQueue::Opaque);
        self.brushes.draw(gpu, pass, &self.sky, brushwork, RenderQueue::Opaque);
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
