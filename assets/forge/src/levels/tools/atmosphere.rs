//! Places emitters, decals and looping sounds.

use ridgeline_formats::project::{
    atmosphere::{Decal, EmitterPreset, LoopingSound},
    object::ObjectKind,
};

use super::builder::{LevelBuilder, Location, ObjectBuilder};

impl LevelBuilder {
    pub(crate) fn emitter(&mut self, preset: EmitterPreset, location: impl Into<Location>) -> ObjectBuilder<'_> {
        self.add(ObjectKind::Emitter(preset.into()), location).sized(preset.size().into())
    }

    /// One of the kit's loops, by name.
    pub(crate) fn looping(&mut self, name: &str, location: impl Into<Location>, volume: f32, range: f32) {
        let sound = format!("assets/loops/{name}.wav").into();
        self.add(ObjectKind::Sound(LoopingSound { sound, volume, range, ..LoopingSound::default() }), location);
    }

    /// One of the kit's, on a wall that faces as the location does.
    pub(crate) fn decal(&mut self, name: &str, location: impl Into<Location>, metres: f32) -> ObjectBuilder<'_> {
        let decal = Decal { texture: format!("assets/decals/{name}.png").into(), ..Decal::default() };
        self.add(ObjectKind::Decal(decal), location).sized([metres, metres, 1.0])
    }

    pub(crate) fn floor_decal(&mut self, name: &str, location: impl Into<Location>, metres: f32) {
        self.decal(name, location, metres).object.rotation.x = 90.0;
    }

    /// A brazier that burns and crackles.
    pub(crate) fn brazier(&mut self, location: impl Into<Location>, scale: f32) -> ObjectBuilder<'_> {
        let location = location.into();
        self.emitter(EmitterPreset::Fire, location.at(0.0, scale, 0.0)).sized([
            0.55 * scale,
            0.9 * scale,
            0.55 * scale,
        ]);
        self.looping("fire", location.at(0.0, scale, 0.0), 0.5, 9.0 * scale);
        self.lamp("brazier", location).scaled(scale)
    }
}
