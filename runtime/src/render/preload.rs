//! Lists all that a level can come to draw, so that each thing can be drawn once, unseen, before the level is shown.
//!
//! Drawing is the only sure way to have a shader compiled: drivers finish the job at its first draw, and do it again
//! for other textures, blending and framebuffers. It uploads the meshes and textures too.

use std::{
    collections::{BTreeMap, HashSet, VecDeque},
    sync::Arc,
};

use ridgeline_formats::{
    assets::{AssetKind, Assets},
    images::Image,
    model::Model,
    project::{Definitions, Visit, definitions::EffectTextures},
};
use ridgeline_scene::{
    brushwork::Surface,
    light::UnwrappedModel,
    placeholder::placeholder_model,
    scene_data::{PlacedBillboard, SceneData},
};

use super::{driver::Driver, quality::RenderQuality, terrain::MAX_LAYOUTS};

/// One thing, drawn in one way.
pub(super) struct PreloadStep {
    pub subject: Subject,
    pub pass: PreloadPass,
    pub quality: RenderQuality,
}

#[derive(Clone)]
pub(super) enum Subject {
    SkyAndWater,
    Lines,
    Grade,
    Sprite(Option<Arc<Image>>),
    /// With this one of its shaders, each of which is slow to compile.
    Terrain(usize),
    Billboard(PlacedBillboard),
    Model(Arc<Model>),
    Lightmapped(Arc<UnwrappedModel>),
    /// Of merged brushwork.
    Surface(Arc<Surface>),
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum PreloadPass {
    /// With or without moving lights. A graphics card has one shader for both.
    Lit(bool),
    Shadow,
}

/// The parts of a quality that are not just numbers to a shader.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct PipelineState {
    shadows: bool,
    anti_aliasing: bool,
    trilinear: bool,
    is_anisotropic: bool,
    surface_detail: bool,
    bloom: bool,
}

#[derive(Default)]
pub(super) struct Preloader {
    /// Those that `steps` were listed for.
    qualities: Vec<RenderQuality>,
    steps: VecDeque<PreloadStep>,
    step_count: usize,
    /// With the address of each asset.
    done: HashSet<(usize, PreloadPass, PipelineState)>,
}

impl Preloader {
    pub(super) fn is_for(&self, qualities: &[RenderQuality]) -> bool {
        self.qualities == qualities
    }

    /// Has the steps listed again, since there are new subjects.
    pub(super) fn invalidate(&mut self) {
        self.qualities.clear();
    }

    /// Lists the steps that are still to be done for these qualities.
    pub(super) fn plan(&mut self, qualities: &[RenderQuality], subjects: &[Subject], driver: &Driver) {
        self.steps.clear();
        let mut planned = HashSet::new();
        for &quality in qualities {
            let lit =
                [false, true].into_iter().filter(|&has_lights| has_lights || driver.is_software).map(PreloadPass::Lit);
            for (index, pass) in lit.chain(quality.shadows.then_some(PreloadPass::Shadow)).enumerate() {
                if planned.insert((pass, PipelineState::of(&quality))) {
                    let subjects = subjects.iter().filter(|subject| index == 0 || subject.is_lit());
                    let steps = subjects.map(|subject| PreloadStep { subject: subject.clone(), pass, quality });
                    self.steps.extend(steps.filter(|step| step.key().is_none_or(|key| !self.done.contains(&key))));
                }
            }
        }
        (self.qualities, self.step_count) = (qualities.into(), self.steps.len());
    }

    pub(super) fn next_step(&mut self) -> Option<PreloadStep> {
        self.steps.pop_front().inspect(|step| self.done.extend(step.key()))
    }

    /// From 0 to 1, and None once all is done.
    pub(super) fn progress(&self) -> Option<f32> {
        (!self.steps.is_empty()).then(|| 1.0 - self.steps.len() as f32 / self.step_count as f32)
    }
}

impl PipelineState {
    fn of(
        &RenderQuality { shadows, anti_aliasing, trilinear, anisotropy, surface_detail, bloom, .. }: &RenderQuality,
    ) -> Self {
        Self { shadows, anti_aliasing, trilinear, is_anisotropic: anisotropy > 1, surface_detail, bloom }
    }
}

impl PreloadStep {
    /// None for what an edit changes in place, which is therefore always drawn again.
    fn key(&self) -> Option<(usize, PreloadPass, PipelineState)> {
        let address = match &self.subject {
            Subject::Model(model) => Arc::as_ptr(model).addr(),
            Subject::Lightmapped(model) => Arc::as_ptr(model).addr(),
            Subject::Surface(surface) => Arc::as_ptr(surface).addr(),
            Subject::Billboard(billboard) => Arc::as_ptr(&billboard.texture).addr(),
            Subject::SkyAndWater | Subject::Lines | Subject::Grade | Subject::Sprite(_) | Subject::Terrain(_) => {
                return None;
            }
        };
        Some((address, self.pass, PipelineState::of(&self.quality)))
    }
}

impl Subject {
    /// What is placed in the level, and what play can bring into it: weapons, projectiles, drops and effects.
    pub(super) fn all(scene: &SceneData, definitions: &Definitions, assets: &Assets) -> Vec<Self> {
        let EffectTextures { flash, fireball, smoke, spark, debris, scorch, bullet_hole, splash } =
            &definitions.effects;
        let effects = [flash, fireball, smoke, spark, debris, scorch, bullet_hole, splash, &None];
        let sprites =
            effects.into_iter().map(|path| Self::Sprite(path.as_ref().and_then(|it| assets.texture(it).ok())));
        let billboards: BTreeMap<_, _> = scene.billboards.values().map(|it| (Arc::as_ptr(&it.texture), it)).collect();
        // The scene has the level's own enemies, and those of other levels are not needed.
        let mut carried = definitions.clone();
        carried.enemies.values_mut().for_each(|enemy| enemy.model = Default::default());
        let paths =
            carried.asset_paths().into_iter().filter(|(kind, path)| *kind == AssetKind::Model && !path.is_empty());
        let carried = paths.map(|(_, path)| assets.model(&path).unwrap_or_else(|_| placeholder_model()));
        let placed = scene
            .models
            .values()
            .filter(|it| it.unwrapped.is_none() || it.changes_in_play)
            .map(|placed| placed.model.clone())
            .chain(scene.unplaced_models.iter().cloned());
        let models: BTreeMap<_, _> = placed.chain(carried).map(|model| (Arc::as_ptr(&model), model)).collect();

        let mut subjects: Vec<Self> = sprites.chain([Self::Lines, Self::SkyAndWater, Self::Grade]).collect();
        subjects.extend(billboards.into_values().cloned().map(Self::Billboard));
        subjects.extend(models.into_values().map(Self::Model));
        let unwrapped =
            BTreeMap::from_iter(scene.models.values().flat_map(|it| &it.unwrapped).map(|it| (Arc::as_ptr(it), it)));
        subjects.extend(unwrapped.into_values().cloned().map(Self::Lightmapped));
        subjects.extend(scene.brushwork.surfaces().cloned().map(Self::Surface));
        subjects.extend(scene.terrain.iter().flat_map(|_| 0..MAX_LAYOUTS).map(Self::Terrain));
        subjects
    }

    fn is_lit(&self) -> bool {
        !matches!(self, Self::SkyAndWater | Self::Lines | Self::Grade | Self::Sprite(_))
    }
}
