//! Changes to the textures of faces.

use std::collections::{BTreeMap, BTreeSet};

use glam::{DAffine3, Quat, Vec2, Vec3};
use ridgeline_formats::{
    AssetPath,
    brush::{Brush, Face, FaceKind, FaceTexture, shape::PropShape},
    project::{
        Id,
        object::{Object, ObjectKind},
        ranges,
    },
};

use super::{face_drag::face_in_plane, rebuild::Original, room_textures::Surface};
use crate::{
    Session,
    document::Gesture,
    objects::{faces::room_mut, round_to_step},
    tools::face_picking::FaceId,
};

/// Of one copy of a texture, in metres.
pub const TEXTURE_SIZES: std::ops::RangeInclusive<f32> = 0.01..=1000.0;

/// An axis is 0 across the picture, and 1 down it.
#[derive(Clone, Debug, PartialEq)]
pub enum TextureEdit {
    /// Keeps how it lies. Empty is a plain colour.
    Picture(AssetPath),
    /// Its picture, tint, opacity, size and kind, laid out afresh.
    Paint(FaceTexture),
    /// Continues the texture of another face, round the corner between them.
    Wrap(Face),
    Kind(FaceKind),
    Colour([u8; 3]),
    Opacity(f32),
    Size(usize, f32),
    Shift(usize, f32),
    Turn(f32),
    /// Moves the picture by so many metres in the level.
    Slide(Vec3),
    /// Degrees clockwise, about the middle of the face.
    TurnBy(f32),
    ScaleBy(f32),
    Flip(usize),
    /// So many whole copies cover the face.
    Fit(Vec2),
    /// Lines it up with the level's grid again.
    Reset,
    Lock(bool),
    Smooth(bool),
}

impl TextureEdit {
    /// To the texture of a face with this normal and these corners.
    pub fn apply(&self, texture: &mut FaceTexture, normal: Vec3, polygon: &[Vec3]) {
        let middle = polygon.iter().sum::<Vec3>() / polygon.len().max(1) as f32;
        let at_middle = texture.uv(normal, middle);
        let limited = |size: f32| size.abs().clamp(*TEXTURE_SIZES.start(), *TEXTURE_SIZES.end()).copysign(size);
        match *self {
            Self::Picture(ref path) => (texture.picture, texture.kind) = (path.clone(), FaceKind::Textured),
            Self::Paint(ref held) => {
                let (smooth, locked) = (texture.smooth, texture.locked);
                // A curved side keeps the way that its picture is wrapped round it.
                let lie =
                    if smooth { texture.clone() } else { FaceTexture { size: held.size, ..FaceTexture::default() } };
                let FaceTexture { kind, picture, colour, opacity, .. } = held.clone();
                *texture = FaceTexture { kind, picture, colour, opacity, locked, ..lie };
            }
            Self::Wrap(ref source) => {
                *texture = FaceTexture { smooth: texture.smooth, ..wrapped(source, normal, middle) }
            }
            Self::Kind(kind) => texture.kind = kind,
            Self::Colour(colour) => texture.colour = colour,
            Self::Opacity(opacity) => texture.opacity = opacity,
            Self::Size(axis, metres) => texture.size[axis] = limited(metres.copysign(texture.size[axis])),
            Self::Shift(axis, copies) => texture.shift[axis] = copies,
            Self::Turn(degrees) => texture.turn = degrees,
            Self::Slide(metres) => texture.pin(normal, metres, texture.shift),
            Self::TurnBy(degrees) => texture.turn = round_to_step((texture.turn + degrees).rem_euclid(360.0), 0.001),
            Self::ScaleBy(factor) => texture.size = (texture.size * factor).map(|it| limited(round_to_step(it, 1e-4))),
            Self::Flip(axis) => texture.size[axis] *= -1.0,
            Self::Fit(copies) => texture.fit(normal, polygon.iter().copied(), copies),
            Self::Reset => {
                let FaceTexture { size, shift, turn, axes, .. } = FaceTexture::default();
                (texture.size, texture.shift, texture.turn, texture.axes) = (size, shift, turn, axes);
            }
            Self::Lock(locked) => texture.locked = locked,
            Self::Smooth(smooth) => texture.smooth = smooth,
        }
        if matches!(self, Self::TurnBy(_) | Self::ScaleBy(_) | Self::Flip(_)) {
            texture.pin(normal, middle, at_middle);
        }
    }

    /// The shape whose every face has had this done, if a shape can say so.
    fn applied_to_shape(&self, shape: &PropShape) -> Option<PropShape> {
        use TextureEdit::*;
        matches!(self, Picture(_) | Paint(_) | Kind(_) | Colour(_) | ScaleBy(_) | Reset | Lock(_)).then_some(())?;
        let mut wanted = shape.face_texture();
        self.apply(&mut wanted, Vec3::Y, &[]);
        let (texture, colour, local_texture) = (wanted.picture.clone(), wanted.colour, wanted.locked);
        let changed = PropShape { form: shape.form, texture, tile_metres: wanted.size.x, colour, local_texture };
        (changed.face_texture() == wanted && ranges::SHAPE_TILE.contains(&changed.tile_metres)).then_some(changed)
    }
}

/// The texture of `source`, folded over the line where its plane meets that of a face.
fn wrapped(source: &Face, normal: Vec3, point: Vec3) -> FaceTexture {
    let (from, mut texture) = (source.normal(), source.texture.clone());
    let towards_fold = from.reject_from_normalized(normal);
    if towards_fold.length() > 1e-3 {
        let fold = point - towards_fold * (source.plane.height_of(point.as_dvec3()) as f32 / towards_fold.dot(from));
        let axes = texture.axes.unwrap_or_else(|| FaceTexture::default_axes(from));
        // An imported texture may be projected from an axis that its face isn't square to.
        texture
            .set_axes(normal, axes.map(|it| Quat::from_rotation_arc(from, normal) * it.reject_from_normalized(from)));
        texture.pin(normal, fold, source.uv(fold));
    }
    texture
}

pub fn faces_of(session: &Session, object: Id) -> BTreeSet<FaceId> {
    let brushes = session.brushes(object).iter().enumerate();
    brushes.flat_map(|(brush, it)| (0..it.faces().len()).map(move |face| FaceId { object, brush, face })).collect()
}

/// What looks like one face: those of its object that lie in its plane and have its texture, as round a carved hole.
pub fn flush_with(session: &Session, id: FaceId) -> BTreeSet<FaceId> {
    let Some((_, face)) = id.get(session) else { return BTreeSet::new() };
    let flush = |(index, brush): (usize, &Brush)| {
        let own = face_in_plane(brush, face.plane).filter(|&own| brush.faces()[own].texture == face.texture)?;
        Some(FaceId { brush: index, face: own, ..id })
    };
    session.brushes(id.object).iter().enumerate().filter_map(flush).chain([id]).collect()
}

/// The faces that go with this one when more than a face is meant: all of its object, or all the walls of a room.
pub fn whole_of(session: &Session, face: FaceId) -> BTreeSet<FaceId> {
    let Some(object) = session.document.level().objects.get(&face.object) else { return BTreeSet::new() };
    let Some(room) = object.as_room() else { return faces_of(session, face.object) };
    let brushes = object.local_brushes();
    let surface = |id: &FaceId| {
        let surface = Surface::of(room, brushes.get(id.brush).filter(|it| id.face < it.faces().len())?, id.face);
        Some(if let Surface::Wall(_) = surface { Surface::Walls } else { surface })
    };
    let wanted = surface(&face);
    faces_of(session, face.object).into_iter().filter(|id| surface(id) == wanted).collect()
}

/// Every face that can be selected and shows what one of `faces` shows.
pub fn similar(session: &Session, faces: &BTreeSet<FaceId>) -> BTreeSet<FaceId> {
    let look = |id: &FaceId| id.get(session).map(|(_, face)| (face.texture.kind, &face.texture.picture));
    let (looks, objects) = (BTreeSet::from_iter(faces.iter().map(look)), &session.document.level().objects);
    let open = session.brushwork().filter(|(id, _)| objects.get(id).is_some_and(|it| !it.hidden && !it.locked));
    open.flat_map(|(id, _)| faces_of(session, id)).filter(|id| looks.contains(&look(id))).collect()
}

/// Adds the change to the gesture. A room stays a room, and a shape stays one if all of it changes alike.
pub fn edit_faces(session: &mut Session, gesture: Gesture, faces: &BTreeSet<FaceId>, change: &TextureEdit) {
    let mut by_object: BTreeMap<Id, Vec<FaceId>> = BTreeMap::new();
    faces.iter().for_each(|face| by_object.entry(face.object).or_default().push(*face));
    let mut held =
        Vec::from_iter(by_object.into_iter().filter_map(|(id, faces)| Some((Original::of(session, id)?, faces))));
    held.retain(|(original, _)| !original.object.locked);
    let mut sheets = Sheets::new();
    for (Original { brushes, .. }, faces) in &mut held {
        faces.retain(|id| brushes.get(id.brush).is_some_and(|brush| id.face < brush.faces().len()));
        for id in faces {
            let brush = &brushes[id.brush];
            sheets.entry(sheet_of(*id, brush, change)).or_default().extend(brush.polygon(id.face));
        }
    }
    for (original, faces) in held {
        if let Some(object) = retextured(&original, faces, &sheets, change) {
            session.document.edit(gesture).set_object(original.id, Some(object));
        }
    }
}

type Sheet = (Option<Id>, [i64; 4]);
/// The corners of each.
type Sheets = BTreeMap<Sheet, Vec<Vec3>>;

/// Faces in one plane are turned and scaled as one sheet, and so stay in line. Each object's is fitted on its own.
fn sheet_of(id: FaceId, brush: &Brush, change: &TextureEdit) -> Sheet {
    let plane = brush.faces()[id.face].plane;
    let rounded = plane.normal.extend(plane.distance).to_array().map(|number| (number * 128.0).round() as i64);
    (matches!(change, TextureEdit::Fit(_)).then_some(id.object), rounded)
}

/// None if nothing changes.
fn retextured(original: &Original, faces: Vec<FaceId>, sheets: &Sheets, change: &TextureEdit) -> Option<Object> {
    let (mut object, mut brushes) = (original.object.clone(), original.brushes.clone());
    let is_all = faces.len() == brushes.iter().map(|brush| brush.faces().len()).sum::<usize>();
    if let ObjectKind::Prop(prop) = &mut object.kind
        && let Some(shape) = prop.shape.as_deref_mut().filter(|_| is_all)
        && let Some(changed) = change.applied_to_shape(shape)
    {
        *shape = changed;
        return Some(object);
    }
    for id in &faces {
        let corners = sheets.get(&sheet_of(*id, &brushes[id.brush], change))?;
        let (normal, texture) = brushes[id.brush].textures_mut().nth(id.face)?;
        change.apply(texture, normal, corners);
    }
    if brushes == original.brushes {
        return None;
    }
    let Some(before) = original.object.as_room() else { return object.with_brushes(&brushes) };
    let placement = DAffine3::from_rotation_translation(object.orientation().as_dquat(), object.position.as_dvec3());
    let (local, room) = (original.object.local_brushes(), room_mut(&mut object)?);
    let mut surfaces: Vec<(Surface, FaceId)> = Vec::new();
    for id in faces {
        let surface = Surface::of(before, local.get(id.brush)?, id.face);
        surfaces.extend(surfaces.iter().all(|known| known.0 != surface).then_some((surface, id)));
    }
    // The style comes first, so that a wall which then matches it needs no texture of its own.
    surfaces.sort_by_key(|(surface, _)| matches!(surface, Surface::Wall(_)));
    for (surface, id) in surfaces {
        let brush: Brush = brushes[id.brush].transformed(&placement.inverse());
        surface.set(room, brush.faces()[id.face].texture.clone());
    }
    Some(object)
}

/// Gives a picture to all of each of these objects, or to the walls of a room, as one undo step.
pub fn cover(session: &mut Session, ids: &BTreeSet<Id>, picture: &AssetPath) {
    let mut faces = BTreeSet::new();
    for &id in ids {
        let Some(object) = session.document.level().objects.get(&id) else { continue };
        let (all, brushes) = (faces_of(session, id), object.local_brushes());
        let is_wanted = |it: &FaceId| match object.as_room().zip(brushes.get(it.brush)) {
            Some((room, brush)) => matches!(Surface::of(room, brush, it.face), Surface::Wall(_) | Surface::Walls),
            None => true,
        };
        faces.extend(all.into_iter().filter(is_wanted));
    }
    step(session, &faces, &TextureEdit::Picture(picture.clone()));
}

/// As [`edit_faces`], as one undo step.
pub fn step(session: &mut Session, faces: &BTreeSet<FaceId>, change: &TextureEdit) {
    session.document.finish();
    edit_faces(session, Gesture::new("Change texture"), faces, change);
    session.document.finish();
}
