//! The first-person weapon model, with procedural motion for the clips that it lacks.

use std::f32::consts::PI;

use glam::{Affine3A, Vec3};
use ridgeline_formats::{
    model::{ClipRole, Pose},
    project::{definitions::Delivery, object::orientation},
};

use crate::{
    TICK,
    maths::smoothstep,
    rules::{charge_of, phase_seconds},
    state::{InventoryRules, State},
    view::{HeldWeapon, WeaponPhase},
    world::{WeaponDef, World, attached_muzzle},
};

impl State {
    /// None with no weapon, in death, and during a fly-through.
    pub fn held_weapon<'a>(&self, world: &'a World, blend: f32) -> Option<HeldWeapon<'a>> {
        let name = self.inventory.held.as_deref().filter(|_| self.is_alive() && self.story.fly_through.is_none())?;
        let weapon = &world.defs.weapons[world.defs.weapon_index(name)?];
        let (kind, state, behind) = (&weapon.kind, &self.weapon, (1.0 - blend) * TICK);
        let elapsed = (state.elapsed - behind).max(0.0);
        let progress = (elapsed / phase_seconds(state, kind)).min(1.0);

        let pose = self.clip_pose(weapon, progress, behind);
        let (mut shift, turn) =
            if pose.is_some() { Default::default() } else { procedural_motion(weapon, state.phase, progress, elapsed) };
        let idle_seconds = if state.phase == WeaponPhase::Ready { elapsed } else { 0.0 };
        let pose = pose.or_else(|| idle_pose(weapon, idle_seconds)).unwrap_or_default();
        let camera = self.player.camera_at(blend);
        let (sway, rise) = (libm::sinf(camera.strides * PI), libm::cosf(camera.strides * 2.0 * PI));
        shift += Vec3::new(sway * 0.010, (rise - 1.0) * 0.004, 0.0) * camera.bob + Vec3::Y * self.player.dip.0 * 0.15;
        let transform = Affine3A::from_rotation_translation(orientation(turn), shift) * weapon.transform;

        let attached =
            weapon.model.as_ref().filter(|_| kind.muzzle.is_none()).and_then(|model| attached_muzzle(model, &pose));
        let loaded = self.inventory.loaded(name, kind);
        Some(HeldWeapon {
            name: &weapon.name,
            kind,
            model: weapon.model.as_ref(),
            transform,
            pose,
            muzzle: transform.transform_point3(attached.unwrap_or(weapon.muzzle)),
            phase: state.phase,
            progress,
            charge: charge_of(state, weapon).map(|it| it.0).filter(|&it| it > 0.0 && state.phase == WeaponPhase::Ready),
            loaded,
            spare: self.inventory.shots(kind).map(|shots| shots - loaded.unwrap_or(0)),
        })
    }

    /// Drawing and reloading are stretched to the weapon's own times; a shot's clip plays at its own speed.
    fn clip_pose(&self, weapon: &WeaponDef, progress: f32, behind: f32) -> Option<Pose> {
        let model = weapon.model.as_ref()?;
        let find = |role: ClipRole| model.clips_for(role).next().map(|clip| (clip, model.clips[clip].duration()));
        let stretched = |role: ClipRole| find(role).map(|(clip, length)| Pose::at(clip, length * progress * 0.999));
        match self.weapon.phase {
            WeaponPhase::Drawing => stretched(ClipRole::Draw),
            WeaponPhase::Reloading => stretched(ClipRole::Reload),
            WeaponPhase::Lowering => None,
            phase => {
                let ((clip, length), seconds) = (find(ClipRole::Attack)?, (self.weapon.since_shot? - behind).max(0.0));
                (seconds < length || phase == WeaponPhase::Firing).then(|| Pose::at(clip, seconds.min(length * 0.999)))
            }
        }
    }
}

fn idle_pose(weapon: &WeaponDef, seconds: f32) -> Option<Pose> {
    let model = weapon.model.as_ref()?;
    let clip = model.clips_for(ClipRole::Idle).next()?;
    Some(Pose::at(clip, seconds % model.clips[clip].duration().max(TICK)))
}

/// A translation in metres and a rotation in degrees.
fn procedural_motion(weapon: &WeaponDef, phase: WeaponPhase, progress: f32, elapsed: f32) -> (Vec3, Vec3) {
    let lowered = (Vec3::new(0.0, -0.3, 0.1), Vec3::new(-35.0, 0.0, 0.0));
    let ((shift, turn), fraction) = match phase {
        WeaponPhase::Ready => return Default::default(),
        WeaponPhase::Drawing => (lowered, 1.0 - smoothstep(progress)),
        WeaponPhase::Lowering => (lowered, smoothstep(progress)),
        WeaponPhase::Reloading => {
            ((Vec3::new(0.0, -0.08, 0.05), Vec3::new(-10.0, 6.0, 15.0)), smoothstep(progress.min(1.0 - progress) * 4.0))
        }
        WeaponPhase::Firing if weapon.kind.shot.delivery == Delivery::Melee => {
            ((Vec3::new(-0.1, 0.0, -0.2), Vec3::new(-12.0, 20.0, 15.0)), libm::sinf(progress.sqrt() * PI))
        }
        WeaponPhase::Firing => {
            let strength = (0.6 + weapon.kind.recoil * 0.4).min(2.5);
            ((Vec3::Z * 0.035, Vec3::X * 1.5), strength * (1.0 - smoothstep(progress.max(elapsed * 4.0))))
        }
    };
    (shift * fraction, turn * fraction)
}
