//! The looks that a room can be given, from the starter kit's surfaces.

use ridgeline_formats::{
    brush::FaceTexture,
    project::{Colour, object::Light, room::RoomStyle},
};

/// A picture in the kit, the metres that it covers, and its tint.
#[derive(Debug, PartialEq)]
struct Surface(&'static str, f32, Colour);

impl Surface {
    fn texture(&self) -> FaceTexture {
        FaceTexture { colour: self.2, ..FaceTexture::tiled(format!("assets/{}.png", self.0), self.1) }
    }
}

#[derive(Debug, PartialEq)]
pub struct Style {
    pub name: &'static str,
    /// What a new room is called.
    pub(super) noun: &'static str,
    floor: Surface,
    walls: Surface,
    ceiling: Surface,
    trim: Option<Surface>,
    door: Surface,
    light: Colour,
}

const PLAIN: Colour = [255; 3];
const OAK: Surface = Surface("surfaces/planks", 3.0, [170, 140, 120]);

#[rustfmt::skip]
pub const STYLES: [Style; 7] = [
    Style {
        name: "Dungeon", noun: "Hall", light: [255, 218, 176], door: OAK,
        floor: Surface("surfaces/flagstones", 4.0, [215, 215, 225]),
        walls: Surface("surfaces/masonry", 4.0, [220, 225, 240]),
        ceiling: Surface("surfaces/planks", 4.0, [140, 135, 145]),
        trim: Some(Surface("surfaces/flagstones", 2.0, [150, 145, 155])),
    },
    Style {
        name: "Crypt", noun: "Crypt", light: [190, 230, 235], door: Surface("surfaces/planks", 3.0, [110, 115, 125]),
        floor: Surface("surfaces/cracked", 4.0, [200, 205, 215]),
        walls: Surface("surfaces/masonry", 3.0, [165, 180, 205]),
        ceiling: Surface("ground/slate", 4.0, PLAIN),
        trim: Some(Surface("ground/slate", 2.0, [200, 200, 210])),
    },
    Style {
        name: "Cellar", noun: "Cellar", light: [255, 214, 170], door: OAK,
        floor: Surface("ground/cobbles", 3.0, PLAIN),
        walls: Surface("surfaces/brick", 3.0, [205, 215, 225]),
        ceiling: Surface("surfaces/planks", 4.0, [170, 150, 140]),
        trim: Some(Surface("surfaces/masonry", 2.0, PLAIN)),
    },
    Style {
        name: "Manor", noun: "Parlour", light: [255, 232, 205], door: OAK,
        floor: Surface("surfaces/planks", 4.0, [195, 195, 205]),
        walls: Surface("surfaces/plaster", 4.0, [205, 205, 220]),
        ceiling: Surface("surfaces/planks", 4.0, [170, 145, 130]),
        trim: Some(Surface("surfaces/planks", 4.0, [130, 100, 90])),
    },
    Style {
        name: "Temple", noun: "Shrine", light: [255, 236, 205], door: Surface("surfaces/plates", 2.0, PLAIN),
        floor: Surface("surfaces/flagstones", 2.0, [255, 235, 200]),
        walls: Surface("surfaces/masonry", 8.0, [245, 220, 185]),
        ceiling: Surface("surfaces/plates", 4.0, [200, 210, 215]),
        trim: Some(Surface("surfaces/plates", 2.0, PLAIN)),
    },
    Style {
        name: "Base", noun: "Bay", light: [215, 235, 255], door: Surface("surfaces/plates", 2.0, [255, 190, 170]),
        floor: Surface("surfaces/flagstones", 4.0, [150, 170, 200]),
        walls: Surface("surfaces/plates", 4.0, PLAIN),
        ceiling: Surface("surfaces/conveyor", 4.0, PLAIN),
        trim: Some(Surface("surfaces/hazard", 2.0, PLAIN)),
    },
    Style {
        name: "Cave", noun: "Cave", light: [255, 190, 130], door: OAK,
        floor: Surface("ground/gravel", 4.0, PLAIN),
        walls: Surface("ground/rock", 4.0, PLAIN),
        ceiling: Surface("ground/rock", 4.0, [190, 190, 200]),
        trim: None,
    },
];

impl Style {
    /// None for one that the designer has made.
    pub fn of(style: &RoomStyle) -> Option<&'static Self> {
        STYLES.iter().find(|it| it.floor.texture() == style.floor && it.walls.texture() == style.walls)
    }

    pub fn room_style(&self) -> RoomStyle {
        let (ceiling, trim) = (Some(self.ceiling.texture()), self.trim.as_ref().map(Surface::texture));
        RoomStyle { floor: self.floor.texture(), walls: self.walls.texture(), ceiling, trim }
    }

    /// Its boards stand upright.
    pub(super) fn door(&self) -> FaceTexture {
        FaceTexture { turn: 90.0, ..self.door.texture() }
    }

    pub(super) fn light(&self) -> Light {
        Light { colour: self.light, brightness: 1.3, ..Light::default() }
    }
}
