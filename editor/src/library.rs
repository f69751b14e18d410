//! What a designer can choose from: the project's assets, its enemies and pickups, and the markers.

use std::sync::Arc;

use glam::Vec3;
use ridgeline_editor_core::{Session, game::definition_edits::title_for, objects::copy_paste};
use ridgeline_formats::{
    AssetPath, Error,
    assets::{AssetKind, import},
    model::shape::{PropShape, ShapeKind},
    project::{
        object::{Billboard, Enemy, Interior, Light, Object, ObjectKind, Pickup, Prop},
        prefab::Prefab,
    },
};

use crate::theme::icon;

/// The folder of `assets` that it lies in.
pub(crate) fn shelf(path: &AssetPath) -> &str {
    path.folder().split('/').nth(1).unwrap_or("Other")
}

#[derive(Clone)]
pub(crate) enum Placeable {
    Kind(ObjectKind),
    Prefab(Arc<Prefab>),
}

impl Placeable {
    /// Its picture, if that has no holes and so could cover a shape.
    pub(crate) fn surface(&self, session: &Session) -> Option<&AssetPath> {
        let Self::Kind(ObjectKind::Billboard(Billboard { texture: path, .. })) = self else { return None };
        session.assets().texture(path).ok()?.pixels.iter().all(|pixel| pixel[3] >= 128).then_some(path)
    }
}

pub(crate) struct Item {
    pub title: String,
    pub shelf: String,
    /// What placing it makes. Skies and sounds aren't placed.
    pub placeable: Option<Placeable>,
    /// What shows it.
    pub asset: Option<(AssetPath, AssetKind)>,
    pub prefab_file: Option<AssetPath>,
}

#[derive(Default)]
pub(crate) struct Library {
    /// Shelf by shelf.
    pub items: Vec<Item>,
    pub models: Vec<AssetPath>,
    pub pictures: Vec<AssetPath>,
    pub skies: Vec<AssetPath>,
    pub sounds: Vec<AssetPath>,
    pub fonts: Vec<AssetPath>,
    /// Why some prefabs are not among the items.
    pub problems: Vec<Error>,
}

/// These come first, since a level is mostly made of them.
const FIRST_SHELVES: [&str; 9] =
    ["Models", "Pictures", "Prefabs", "Shapes", "Props", "Plants", "Enemies", "Pickups", "Markers"];

impl Library {
    pub(crate) fn new(session: &Session) -> Self {
        let mut library = Self::default();
        let definitions = &session.document.project().definitions;
        let mut add = |title: &str, shelf: &str, kind: Option<ObjectKind>, asset| {
            let placeable = kind.map(Placeable::Kind);
            library.items.push(Item {
                title: title_for(title),
                shelf: title_for(shelf),
                placeable,
                asset,
                prefab_file: None,
            });
        };
        for (name, enemy) in &definitions.enemies {
            let kind = ObjectKind::Enemy(Enemy { kind: name.clone(), ..Enemy::default() });
            add(name, "Enemies", Some(kind), Some((enemy.model.clone(), AssetKind::Model)));
        }
        for (name, pickup) in &definitions.pickups {
            let kind = ObjectKind::Pickup(Pickup { kind: name.clone() });
            add(name, "Pickups", Some(kind), Some((pickup.model.clone(), AssetKind::Model)));
        }
        let (light, interior) = (ObjectKind::Light(Light::default()), ObjectKind::Interior(Interior::default()));
        for kind in [ObjectKind::Start, ObjectKind::Exit, ObjectKind::Zone, light, interior, ObjectKind::Ladder] {
            add(&describe(&kind).1, "Markers", Some(kind), None);
        }
        for form in ShapeKind::ALL {
            add(form.name(), "Shapes", Some(Object::shape(PropShape::new(form, ""), Vec3::ZERO, Vec3::ONE).kind), None);
        }
        let assets = import::list_assets(session.assets().source());
        for (path, asset_kind) in &assets {
            let kind = match asset_kind {
                AssetKind::Model if definitions.pickups.values().any(|pickup| pickup.model == *path) => continue,
                AssetKind::Model => Some(ObjectKind::Prop(Prop { model: path.clone(), ..Prop::default() })),
                AssetKind::Texture => {
                    Some(ObjectKind::Billboard(Billboard { texture: path.clone(), ..Billboard::default() }))
                }
                AssetKind::Sky | AssetKind::Sound | AssetKind::File => None,
            };
            add(import::display_name(path), shelf(path), kind, Some((path.clone(), *asset_kind)));
        }
        let source = session.assets().source();
        for path in Prefab::list(source) {
            match source.read(&path).and_then(|bytes| copy_paste::read(&path, &bytes)) {
                Ok(prefab) => {
                    let placeable = Some(Placeable::Prefab(prefab.into()));
                    library.items.push(Item {
                        title: title_for(path.stem()),
                        shelf: "Prefabs".into(),
                        placeable,
                        asset: None,
                        prefab_file: Some(path),
                    });
                }
                Err(error) => library.problems.push(error),
            }
        }
        for (path, kind) in assets {
            match kind {
                AssetKind::Model => library.models.push(path),
                AssetKind::Texture => library.pictures.push(path),
                AssetKind::Sky => library.skies.push(path),
                AssetKind::Sound => library.sounds.push(path),
                AssetKind::File => library.fonts.push(path),
            }
        }
        library.items.sort_by_cached_key(|item| {
            (FIRST_SHELVES.iter().position(|shelf| *shelf == item.shelf).unwrap_or(usize::MAX), item.shelf.clone())
        });
        library
    }
}

/// An icon, and what to call an object of this kind that has no name of its own.
pub(crate) fn describe(kind: &ObjectKind) -> (&'static str, String) {
    match kind {
        ObjectKind::Prop(Prop { shape: Some(shape), .. }) => {
            let icon = match shape.form {
                ShapeKind::Block => icon::CUBE_TRANSPARENT,
                ShapeKind::Ramp => icon::TRIANGLE,
                ShapeKind::Stairs { .. } => icon::STAIRS,
                ShapeKind::Cylinder { .. } => icon::CYLINDER,
            };
            (icon, shape.form.name().into())
        }
        ObjectKind::Prop(prop) => {
            (icon::CUBE, title_for(prop.part.as_deref().unwrap_or(import::display_name(&prop.model))))
        }
        ObjectKind::Billboard(billboard) => (icon::TREE_EVERGREEN, title_for(import::display_name(&billboard.texture))),
        ObjectKind::Enemy(enemy) => (icon::SKULL, title_for(&enemy.kind)),
        ObjectKind::Pickup(pickup) => (icon::FIRST_AID_KIT, title_for(&pickup.kind)),
        ObjectKind::Light(_) => (icon::LIGHTBULB, "Light".into()),
        ObjectKind::Interior(_) => (icon::HOUSE, "Interior".into()),
        ObjectKind::Zone => (icon::BOUNDING_BOX, "Zone".into()),
        ObjectKind::Ladder => (icon::LADDER_SIMPLE, "Climbable area".into()),
        ObjectKind::Start => (icon::PERSON_SIMPLE, "Player start".into()),
        ObjectKind::Exit => (icon::FLAG_CHECKERED, "Exit".into()),
    }
}

pub(crate) fn name(object: &Object) -> String {
    if object.name.is_empty() { describe(&object.kind).1 } else { object.name.clone() }
}

/// Its icon and name.
pub(crate) fn caption(object: &Object) -> String {
    format!("{}  {}", describe(&object.kind).0, name(object))
}
