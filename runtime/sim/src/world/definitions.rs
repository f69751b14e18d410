//! The definitions, with their models loaded and their clips resolved.

use std::{collections::BTreeMap, sync::Arc};

use glam::{Affine3A, Vec3};
use ridgeline_formats::{
    AssetPath,
    assets::Assets,
    model::{Clip, ClipRole, MarkerKind, Model, Pose},
    project::{
        Definitions, Movement, Visit,
        definitions::{Attack, Delivery, EnemyConfig, PickupConfig, PlayerConfig, Shot, WeaponConfig},
        object::orientation,
        ranges::MAX_ATTACKS,
    },
    text::stable_hash,
};
use serde::{Deserialize, Serialize};

use super::hash::gameplay_hash;
use crate::mover::BodySize;

/// A kind of character.
#[derive(Clone)]
pub(crate) struct EnemyDef {
    pub(crate) name: String,
    pub(crate) kind: EnemyConfig,
    pub(crate) model: Option<Arc<Model>>,
    pub(crate) idle: Option<usize>,
    pub(crate) walk: Option<usize>,
    pub(crate) run: Option<usize>,
    /// The cosine of half its angle of sight.
    pub(crate) sight_cosine: f32,
    /// One for each of the kind's attacks.
    pub(crate) attacks: Vec<AttackDef>,
    /// Changes with its attacks or its clips, which a character in play refers to by index.
    pub(crate) attacks_hash: u64,
}

/// An attack, timed by its clip.
#[derive(Clone)]
pub(crate) struct AttackDef {
    pub(crate) source: ShotId,
    pub(crate) clip: Option<usize>,
    /// Seconds from its start to each shot.
    pub(crate) shot_times: Vec<f32>,
    pub(crate) seconds: f32,
    pub(crate) projectile: Option<Arc<Model>>,
}

#[derive(Clone)]
pub(crate) struct WeaponDef {
    pub(crate) source: ShotId,
    pub(crate) name: String,
    pub(crate) kind: WeaponConfig,
    pub(crate) model: Option<Arc<Model>>,
    /// From the model's space to the camera's.
    pub(crate) transform: Affine3A,
    /// In the model's space, at rest.
    pub(crate) muzzle: Vec3,
    /// Seconds into a melee swing at which it hits. A gun fires at once.
    pub(crate) wind_up: f32,
    pub(crate) second_source: ShotId,
    pub(crate) projectile: Option<Arc<Model>>,
}

#[derive(Clone)]
pub(crate) struct PickupDef {
    pub(crate) name: String,
    pub(crate) kind: PickupConfig,
    pub(crate) model: Option<Arc<Model>>,
}

/// A stable id for the shot of a weapon or an attack, whatever its position among the definitions.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(transparent)]
pub(crate) struct ShotId(pub(crate) u64);

#[derive(Clone)]
pub(crate) struct LoadedDefs {
    /// Clamped to their ranges.
    pub(crate) definitions: Definitions,
    pub(crate) enemies: Vec<EnemyDef>,
    /// In order of slot, then name.
    pub(crate) weapons: Vec<WeaponDef>,
    pub(crate) pickups: Vec<PickupDef>,
    shots: BTreeMap<ShotId, (Shot, Option<Arc<Model>>)>,
    /// Without a level's own movement.
    usual_player: PlayerConfig,
    /// The player's, standing.
    pub(crate) player_size: BodySize,
}

impl LoadedDefs {
    pub(super) fn new(definitions: &Definitions, assets: &Assets) -> Self {
        let mut definitions = definitions.clamped();
        for weapon in definitions.weapons.values_mut() {
            weapon.magazine.take_if(|shots| *shots == 0);
        }
        for enemy in definitions.enemies.values_mut() {
            enemy.attacks.truncate(MAX_ATTACKS);
        }
        let enemies: Vec<_> =
            definitions.enemies.iter().map(|(name, kind)| EnemyDef::new(name, kind, assets)).collect();
        let mut weapons: Vec<_> =
            definitions.weapons.iter().map(|(name, kind)| WeaponDef::new(name, kind, assets)).collect();
        weapons.sort_by_key(|weapon| weapon.kind.slot);
        let guns = weapons.iter().map(|weapon| (weapon.source, (weapon.kind.shot.clone(), weapon.projectile.clone())));
        let attacks = enemies.iter().flat_map(|def| def.kind.attacks.iter().zip(&def.attacks));
        let attacks = attacks.map(|(attack, timed)| (timed.source, (attack.shot.clone(), timed.projectile.clone())));
        let second_fires = weapons.iter().filter_map(|weapon| {
            let shot = &weapon.kind.second_fire.as_ref()?.shot;
            Some((weapon.second_source, (shot.clone(), projectile_model(shot, assets))))
        });
        let shots = guns.chain(second_fires).chain(attacks).collect();
        let pickups = definitions.pickups.clone().into_iter();
        let pickups = pickups.map(|(name, kind)| PickupDef { model: load(assets, &kind.model), name, kind }).collect();
        let (usual_player, player_size) = (definitions.player.clone(), size_of_player(&definitions.player));
        Self { definitions, enemies, weapons, pickups, shots, usual_player, player_size }
    }

    pub(super) fn set_movement(&mut self, movement: Option<Movement>) {
        let usual = &self.usual_player;
        self.definitions.player = movement.map_or_else(|| usual.clone(), |own| own.applied_to(usual).clamped());
        self.player_size = size_of_player(&self.definitions.player);
    }

    /// A character's, when it is placed at this scale.
    pub(crate) fn enemy_size(&self, kind: &EnemyConfig, scale: Vec3) -> BodySize {
        let scale = scale.clamp(Vec3::splat(0.05), Vec3::splat(20.0));
        let radius = (kind.radius * scale.x.max(scale.z)).clamp(0.05, 20.0);
        self.player_size.resized(radius, (kind.height * scale.y).clamp(0.1, 60.0))
    }

    pub(crate) fn enemy_index(&self, name: &str) -> Option<usize> {
        self.enemies.binary_search_by_key(&name, |def| &def.name).ok()
    }

    pub(crate) fn weapon_index(&self, name: &str) -> Option<usize> {
        self.weapons.iter().position(|weapon| weapon.name == name)
    }

    pub(crate) fn pickup(&self, name: &str) -> Option<&PickupDef> {
        Some(&self.pickups[self.pickups.binary_search_by_key(&name, |def| &def.name).ok()?])
    }

    /// The shot, and the model of its projectile.
    pub(crate) fn shot(&self, source: ShotId) -> Option<(&Shot, Option<&Arc<Model>>)> {
        self.shots.get(&source).map(|(shot, model)| (shot, model.as_ref()))
    }
}

fn size_of_player(player: &PlayerConfig) -> BodySize {
    let PlayerConfig { radius, height, step_height: step, steepest_slope, gravity, .. } = *player;
    BodySize { radius, height, step, min_floor_y: libm::cosf(steepest_slope.to_radians()), gravity }
}

fn load(assets: &Assets, path: &AssetPath) -> Option<Arc<Model>> {
    assets.model(path).ok()
}

pub(super) fn projectile_model(shot: &Shot, assets: &Assets) -> Option<Arc<Model>> {
    let Delivery::Projectile(projectile) = &shot.delivery else { return None };
    load(assets, projectile.model.as_ref()?)
}

fn strike_seconds(clip: &Clip) -> impl Iterator<Item = f32> {
    let strikes = clip.markers.iter().filter(|marker| marker.kind == MarkerKind::Strike);
    strikes.map(|marker| (marker.frame as f32 / clip.frames_per_second).min(clip.duration()))
}

impl EnemyDef {
    pub(crate) fn clips_for(&self, role: ClipRole) -> impl Iterator<Item = usize> {
        self.model.iter().flat_map(move |model| model.clips_for(role))
    }

    fn new(name: &str, kind: &EnemyConfig, assets: &Assets) -> Self {
        let model = load(assets, &kind.model);
        let first = |roles: &[ClipRole]| roles.iter().find_map(|&role| model.as_ref()?.clips_for(role).next());
        // A model whose clips have no roles still looks more alive playing its first.
        let unsorted = model.as_ref().and_then(|model| model.clips.iter().position(|clip| clip.role.is_none()));
        let mut attacks: Vec<AttackDef> = Vec::new();
        for attack in &kind.attacks {
            let mut source = ShotId(stable_hash(&(name, gameplay_hash(&attack.shot))));
            // Two attacks may differ only in how they look.
            while attacks.iter().any(|other| other.source == source) {
                source.0 = source.0.wrapping_add(1);
            }
            attacks.push(AttackDef::new(source, attack, model.as_deref(), assets));
        }
        let clips = model.iter().flat_map(|model| &model.clips);
        let clips: Vec<_> = clips.map(|clip| (clip.role, clip.duration(), clip.ground_speed)).collect();
        let timings: Vec<_> = attacks.iter().map(|timed| (timed.clip, &timed.shot_times)).collect();
        Self {
            attacks_hash: stable_hash(&(gameplay_hash(&kind.attacks), timings, clips)),
            name: name.to_owned(),
            kind: kind.clone(),
            idle: first(&[ClipRole::Idle]),
            walk: first(&[ClipRole::Walk, ClipRole::Run, ClipRole::Idle]).or(unsorted),
            run: first(&[ClipRole::Run, ClipRole::Walk, ClipRole::Idle]).or(unsorted),
            sight_cosine: libm::cosf((kind.sight_angle * 0.5).to_radians()),
            attacks,
            model,
        }
    }
}

impl AttackDef {
    fn new(source: ShotId, attack: &Attack, model: Option<&Model>, assets: &Assets) -> Self {
        let named = |model: &Model| model.clip_named(attack.clip.as_deref()?);
        let index = model.and_then(|model| named(model).or(model.clips_for(ClipRole::Attack).next()));
        let clip = model.zip(index).map(|(model, index)| &model.clips[index]);
        let mut markers: Vec<f32> = clip.into_iter().flat_map(strike_seconds).collect();
        if markers.is_empty() || attack.leap.is_some() {
            markers = vec![attack.wind_up];
        }
        let burst = |start: f32| (0..attack.burst).map(move |shot| start + shot as f32 * attack.burst_interval);
        let mut strikes: Vec<f32> = markers.into_iter().flat_map(burst).collect();
        strikes.sort_by(f32::total_cmp);
        let seconds = (strikes[strikes.len() - 1] + 0.2).max(clip.map_or(0.0, |clip| clip.duration().min(10.0)));
        Self { source, clip: index, shot_times: strikes, seconds, projectile: projectile_model(&attack.shot, assets) }
    }
}

impl WeaponDef {
    fn new(name: &str, kind: &WeaponConfig, assets: &Assets) -> Self {
        let model = load(assets, &kind.model);
        let hand = Affine3A::from_scale(Vec3::new(if kind.mirrored { -1.0 } else { 1.0 }, 1.0, 1.0));
        let placed =
            Affine3A::from_scale_rotation_translation(Vec3::splat(kind.scale), orientation(kind.rotation), kind.offset);
        let find_muzzle = |model: &Model| attached_muzzle(model, &Pose::default()).or_else(|| frontmost_point(model));
        let found = model.as_deref().and_then(find_muzzle);
        let swung = model.as_deref().filter(|_| kind.shot.delivery == Delivery::Melee);
        let marked =
            swung.and_then(|model| strike_seconds(&model.clips[model.clips_for(ClipRole::Attack).next()?]).next());
        Self {
            name: name.to_owned(),
            kind: kind.clone(),
            source: ShotId(stable_hash(&name)),
            second_source: ShotId(stable_hash(&(name, 2))),
            wind_up: marked.unwrap_or(0.0).min(kind.interval * 0.5),
            transform: hand * placed,
            muzzle: kind.muzzle.or(found).unwrap_or(Vec3::new(0.15, -0.15, -0.6)),
            projectile: projectile_model(&kind.shot, assets),
            model,
        }
    }
}

pub(crate) fn attached_muzzle(model: &Model, pose: &Pose) -> Option<Vec3> {
    let attachment = model.attachments.first()?;
    let bone = *model.bone_transforms(pose).get(attachment.bone)?;
    Some((model.placement * bone).transform_point3(attachment.offset))
}

fn frontmost_point(model: &Model) -> Option<Vec3> {
    let points =
        model.meshes.iter().filter(|mesh| mesh.visible).flat_map(|mesh| model.positions(mesh, &Pose::default()));
    points.min_by(|a, b| a.z.total_cmp(&b.z))
}
