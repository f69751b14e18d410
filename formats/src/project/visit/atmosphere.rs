use super::{Field, Visit, Visitor, media, numbers, sounds};
use crate::{
    io::path::AssetKind,
    project::{
        atmosphere::{Decal, Emitter, LoopingSound, Weather},
        ranges,
    },
};

impl Visit for Emitter {
    fn visit(&mut self, visitor: Visitor) {
        let Self { preset: _, amount, colour: _, texture, switchable: _ } = self;
        numbers(visitor, ranges::EMITTER_AMOUNT, [amount]);
        media(visitor, AssetKind::Texture, [texture]);
        visitor(Field::Presentation(self));
    }
}

impl Visit for Decal {
    fn visit(&mut self, visitor: Visitor) {
        let Self { texture, colour: _, opacity } = self;
        visitor(Field::Asset(AssetKind::Texture, texture));
        numbers(visitor, ranges::FRACTION, [opacity]);
        visitor(Field::Presentation(self));
    }
}

impl Visit for LoopingSound {
    fn visit(&mut self, visitor: Visitor) {
        let Self { sound, volume, range, switchable: _ } = self;
        visitor(Field::Asset(AssetKind::Sound, sound));
        numbers(visitor, ranges::FRACTION, [volume]);
        numbers(visitor, ranges::SOUND_RANGE, [range]);
        visitor(Field::Presentation(self));
    }
}

impl Visit for Weather {
    fn visit(&mut self, visitor: Visitor) {
        let Self { kind: _, amount, sound } = self;
        numbers(visitor, ranges::FRACTION, [amount]);
        sounds(visitor, [sound]);
    }
}
