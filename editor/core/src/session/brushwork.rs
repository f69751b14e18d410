//! The level's brushwork where it stands, kept so that no frame has to build or place a brush again.

use std::{
    collections::{BTreeMap, BTreeSet},
    sync::OnceLock,
};

use ridgeline_formats::{
    bounds::Aabb,
    brush::{Brush, Contents, FaceKind},
    project::{Id, Level, object::Object},
};

use super::Session;
use crate::document::kind_info::brushwork_bounds;

struct Placed {
    bounds: Aabb,
    /// Made when they are first asked for.
    brushes: OnceLock<Vec<Brush>>,
}

#[derive(Default)]
pub(super) struct PlacedBrushwork {
    objects: BTreeMap<Id, Placed>,
    unseen: BTreeSet<Id>,
}

/// Whether the game draws none of it.
pub(crate) fn is_unseen(brush: &Brush) -> bool {
    brush.contents == Contents::Clip || brush.faces().iter().all(|face| face.texture.kind == FaceKind::Hidden)
}

impl PlacedBrushwork {
    pub(super) fn of(level: &Level) -> Self {
        let mut placed = Self::default();
        level.objects.iter().for_each(|(&id, object)| placed.set(id, Some(object)));
        placed
    }

    pub(super) fn set(&mut self, id: Id, object: Option<&Object>) {
        self.objects.remove(&id);
        self.unseen.remove(&id);
        let Some((object, bounds)) = object.and_then(|object| Some((object, brushwork_bounds(object)?))) else {
            return;
        };
        self.objects.insert(id, Placed { bounds: bounds.transformed(&object.transform()), brushes: OnceLock::new() });
        let is_plain = object.as_shape().is_none() && object.as_room().is_none();
        self.unseen.extend((is_plain && object.local_brushes().iter().any(is_unseen)).then_some(id));
    }
}

impl Session {
    /// Each shape, room and object of plain brushes, with its box in the level, as of the last refresh.
    pub fn brushwork(&self) -> impl Iterator<Item = (Id, Aabb)> {
        self.brushwork.objects.iter().map(|(&id, placed)| (id, placed.bounds))
    }

    /// Those that hold a brush which the game doesn't draw.
    pub(crate) fn unseen_brushwork(&self) -> impl Iterator<Item = (Id, Aabb)> {
        self.brushwork.unseen.iter().map(|id| (*id, self.brushwork.objects[id].bounds))
    }

    /// An object's brushes in the level's space, as of the last refresh. For drawing and picking, and not for editing.
    pub fn brushes(&self, id: Id) -> &[Brush] {
        let both = self.brushwork.objects.get(&id).zip(self.document.level().objects.get(&id));
        both.map_or(&[], |(placed, object)| placed.brushes.get_or_init(|| object.brushes()))
    }
}
