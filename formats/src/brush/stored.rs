//! An object's brushes, as a file holds them.

use std::ops::Deref;

use serde::{Deserialize, Deserializer, Serialize, Serializer, de::Error};

use super::{Brush, Contents, Face, FaceTexture};
use crate::text::is_default;

/// Their planes are rounded as a file's are, so a level plays the same before and after it is saved.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Brushes(Vec<Brush>);

#[derive(Serialize, Deserialize)]
#[serde(rename = "Brush", deny_unknown_fields)]
struct StoredBrush<Faces> {
    #[serde(default, skip_serializing_if = "is_default")]
    contents: Contents,
    faces: Faces,
}

fn rounded(mut faces: Vec<Face>, contents: Contents) -> Result<Brush, super::BrushError> {
    faces.iter_mut().for_each(|face| face.plane = face.plane.rounded());
    Brush::new(faces, contents)
}

impl Brushes {
    pub fn textures_mut(&mut self) -> impl Iterator<Item = &mut FaceTexture> {
        self.0.iter_mut().flat_map(Brush::textures_mut).map(|(_, texture)| texture)
    }
}

/// Leaves out any that is too thin to keep.
impl FromIterator<Brush> for Brushes {
    fn from_iter<I: IntoIterator<Item = Brush>>(brushes: I) -> Self {
        Self(brushes.into_iter().filter_map(|brush| rounded(brush.faces, brush.contents).ok()).collect())
    }
}

impl Deref for Brushes {
    type Target = [Brush];

    fn deref(&self) -> &[Brush] {
        &self.0
    }
}

impl Serialize for Brushes {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(self.iter().map(|brush| StoredBrush { contents: brush.contents, faces: brush.faces() }))
    }
}

impl<'de> Deserialize<'de> for Brushes {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let stored = Vec::<StoredBrush<Vec<Face>>>::deserialize(deserializer)?.into_iter();
        let brushes = stored.map(|brush| rounded(brush.faces, brush.contents).map_err(D::Error::custom));
        brushes.collect::<Result<_, _>>().map(Self)
    }
}
