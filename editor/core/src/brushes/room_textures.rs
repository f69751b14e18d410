//! Turns a change to a face of a room into a change to its style, so that it stays a room.

use glam::{Vec3, Vec3Swizzles};
use ridgeline_formats::{
    brush::{Brush, Contents, FaceTexture},
    project::room::{Room, Wall, WallTexture},
};

use super::rebuild::SAME_PLACE;

/// What gives a face of a room its texture.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Surface {
    Floor,
    Ceiling,
    Trim,
    /// The style's, which is also on the outside of the floor and the ceiling.
    Walls,
    Wall(Wall),
}

impl Surface {
    /// `brush` is in the room's own space.
    pub(super) fn of(room: &Room, brush: &Brush, face: usize) -> Self {
        let (bounds, normal) = (brush.bounds(), brush.faces()[face].normal());
        let has_trim = room.style.trim.as_ref().is_some_and(|trim| trim.picture == brush.faces()[face].texture.picture);
        let (is_floor, is_ceiling) = (bounds.max.y < SAME_PLACE, bounds.min.y > room.height - SAME_PLACE);
        let middle = brush.corners().sum::<Vec3>() / brush.corners().len() as f32;
        match room.nearest_wall(middle.xz()).filter(|_| !is_floor && !is_ceiling) {
            _ if brush.contents == Contents::Decoration => Self::Trim,
            None if is_floor && normal.y > 0.5 => Self::Floor,
            None if is_ceiling && normal.y < -0.5 => Self::Ceiling,
            // The side of an opening, or of a hole.
            Some(wall) if has_trim && normal.xz().dot(wall.outwards).abs() < 0.9 => Self::Trim,
            None if has_trim && normal.y.abs() < 0.5 => Self::Trim,
            Some(wall) => Self::Wall(wall),
            None => Self::Walls,
        }
    }

    pub(super) fn set(self, room: &mut Room, texture: FaceTexture) {
        // One texture for faces that look every way can't have axes of its own.
        let upright = FaceTexture { axes: None, ..texture.clone() };
        match self {
            Self::Floor => room.style.floor = texture,
            Self::Ceiling => room.style.ceiling = Some(texture),
            Self::Trim => room.style.trim = Some(upright),
            Self::Walls => room.style.walls = upright,
            Self::Wall(wall) => {
                let mut own = std::mem::take(&mut room.wall_textures);
                own.retain(|it| room.nearest_wall(it.at) != Some(wall));
                own.extend(
                    (texture != room.style.walls).then(|| WallTexture { at: wall.from.midpoint(wall.to), texture }),
                );
                room.wall_textures = own;
            }
        }
    }
}
