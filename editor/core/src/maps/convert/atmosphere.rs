//! Torches' flames, other emitters, and ambient sounds.

use glam::Vec3;
use ridgeline_formats::project::{
    atmosphere::{Emitter, EmitterPreset, LoopingSound},
    object::{Object, ObjectKind},
};

use super::Converter;

/// Metres.
const FLAME_HEIGHTS: (f32, f32) = (0.1, 20.0);
const CRACKLE: &str = "assets/loops/fire.wav";

impl Converter<'_, '_> {
    /// It burns round the entity's light, and crackles.
    pub(super) fn add_flame(&mut self, at: usize, units: f32) {
        let (origin, height) =
            (self.nodes[at].origin, self.space.metres(units).max(FLAME_HEIGHTS.0).min(FLAME_HEIGHTS.1));
        let fire = Object::emitter(EmitterPreset::Fire, origin - Vec3::Y * height * 0.3);
        self.add_scenery(at, "flame", Object { scale: Vec3::new(0.4, 1.0, 0.4) * height, ..fire });
        let crackle = LoopingSound { sound: CRACKLE.into(), volume: 0.5, range: 7.0, switchable: false };
        if self.has_file(&crackle.sound) {
            self.add_scenery(at, "crackle", Object::new(ObjectKind::Sound(crackle), origin));
        }
    }

    pub(super) fn add_emitter(&mut self, at: usize, emitter: &Emitter) {
        let usual = Object::emitter(emitter.preset, self.nodes[at].origin);
        let texture = emitter.texture.clone().filter(|path| self.has_file(path));
        self.add_scenery(at, "", Object { kind: ObjectKind::Emitter(Emitter { texture, ..emitter.clone() }), ..usual });
    }

    pub(super) fn add_sound(&mut self, at: usize, sound: &LoopingSound) {
        if self.has_file(&sound.sound) {
            self.add_scenery(at, "", Object::new(ObjectKind::Sound(sound.clone()), self.nodes[at].origin));
        } else {
            self.lacks(at, &format!("sound {}", sound.sound), "those are left out");
        }
    }

    fn add_scenery(&mut self, at: usize, part: &str, object: Object) {
        let id = self.add(at, part, object);
        self.change(id, |object| object.not_on.clear());
    }
}
