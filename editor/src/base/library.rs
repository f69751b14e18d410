//! What a designer can choose from: the project's assets, its enemies and pickups, and the markers.

use ridgeline_editor_core::{
    game::definition_edits::title_for,
    objects::{behaviours::BehaviourPreset, copy_paste},
};
use ridgeline_formats::{
    brush::shape::{PropShape, ShapeKind},
    import_settings::ColliderKind,
    project::{
        atmosphere::{Decal, EmitterPreset, LoopingSound},
        object::Billboard,
        prefab::Prefab,
    },
};

use super::{behaviour_icons, prelude::*};

/// The folder of `assets` that it lies in.
pub(crate) fn asset_folder(path: &AssetPath) -> &str {
    match path.folder().split('/').nth(1) {
        // Where format 1 put them.
        Some("pictures") => "textures",
        folder => folder.unwrap_or("Other"),
    }
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Placeable {
    Kind(ObjectKind),
    Prefab(Arc<Prefab>),
    Behaviour(BehaviourPreset),
}

impl Placeable {
    pub(crate) fn icon(&self) -> &'static str {
        match self {
            Self::Kind(kind) => object_kinds::describe(kind).icon,
            Self::Prefab(_) => icon::PUZZLE_PIECE,
            Self::Behaviour(preset) => behaviour_icons::of_preset(preset),
        }
    }

    pub(crate) fn texture(&self) -> Option<&AssetPath> {
        if let Self::Kind(ObjectKind::Billboard(billboard)) = self { Some(&billboard.texture) } else { None }
    }

    /// Its texture, if that is opaque and so could cover a shape.
    pub(crate) fn opaque_texture(&self, session: &Session) -> Option<&AssetPath> {
        let path = self.texture()?;
        session.assets().texture(path).ok()?.pixels.iter().all(|pixel| pixel[3] >= 128).then_some(path)
    }
}

pub(crate) struct LibraryItem {
    pub title: String,
    /// The tab of the asset browser that lists it.
    pub folder: String,
    /// What placing it makes. Skies, scripts and most sounds aren't placed.
    pub placeable: Option<Placeable>,
    /// What shows it.
    pub asset: Option<(AssetPath, AssetKind)>,
    pub prefab_file: Option<AssetPath>,
}

impl LibraryItem {
    /// An enemy, a pickup or a behaviour, which a search puts before the bare model of the same name.
    pub(crate) fn is_definition(&self) -> bool {
        matches!(
            self.placeable,
            Some(Placeable::Kind(ObjectKind::Enemy(_) | ObjectKind::Pickup(_)) | Placeable::Behaviour(_))
        )
    }

    fn new(title: &str, folder: &str, placeable: Option<Placeable>) -> Self {
        Self { title: title_for(title), folder: title_for(folder), placeable, asset: None, prefab_file: None }
    }
}

#[derive(Default)]
pub(crate) struct Library {
    /// Sorted by folder.
    pub items: Vec<LibraryItem>,
    pub assets: Vec<(AssetPath, AssetKind)>,
    /// Files that were copied into the project's folder, and must be imported before they can be used.
    pub unconverted: BTreeSet<AssetPath>,
    pub models: Vec<AssetPath>,
    pub textures: Vec<AssetPath>,
    pub skies: Vec<AssetPath>,
    pub sounds: Vec<AssetPath>,
    pub scripts: Vec<AssetPath>,
    pub fonts: Vec<AssetPath>,
    /// Why some prefabs are not among the items.
    pub problems: Vec<Error>,
}

/// These come before the rest of the kit, since a level is mostly made of them.
const FIRST_FOLDERS: [&str; 14] = [
    "Models",
    "Textures",
    "Prefabs",
    "Shapes",
    "Behaviours",
    "Props",
    "Plants",
    "Enemies",
    "Pickups",
    "Markers",
    "Emitters",
    "Decals",
    "Loops",
    "Scripts",
];

impl Library {
    pub(crate) fn new(session: &Session) -> Self {
        let source = session.assets().source();
        Self::of_files(session, import::list_assets(source), ridgeline_import::unconverted_files(source))
    }

    /// For a change of the definitions alone. Listing the files again would read every model.
    pub(crate) fn update_definitions(&mut self, session: &Session) {
        *self = Self::of_files(session, std::mem::take(&mut self.assets), std::mem::take(&mut self.unconverted));
    }

    fn of_files(session: &Session, assets: Vec<(AssetPath, AssetKind)>, unconverted: BTreeSet<AssetPath>) -> Self {
        let mut library = Self { assets: assets.clone(), unconverted, ..Self::default() };
        let definitions = &session.document.project().definitions;
        let mut add = |title: &str, folder: &str, kind: Option<ObjectKind>, asset| {
            library.items.push(LibraryItem { asset, ..LibraryItem::new(title, folder, kind.map(Placeable::Kind)) });
        };
        for (name, enemy) in &definitions.enemies {
            let kind = ObjectKind::Enemy(Enemy { kind: name.clone(), ..Enemy::default() });
            add(name, "Enemies", Some(kind), Some((enemy.model.clone(), AssetKind::Model)));
        }
        for (name, pickup) in &definitions.pickups {
            let kind = ObjectKind::Pickup(Pickup { kind: name.clone() });
            add(name, "Pickups", Some(kind), Some((pickup.model.clone(), AssetKind::Model)));
        }
        for kind in object_kinds::markers() {
            add(&object_kinds::describe(&kind).name, "Markers", Some(kind), None);
        }
        for preset in EmitterPreset::ALL {
            add(preset.name(), "Emitters", Some(ObjectKind::Emitter(preset.into())), None);
        }
        for form in ShapeKind::ALL {
            add(form.name(), "Shapes", Some(Object::shape(PropShape::new(form, ""), Vec3::ZERO, Vec3::ONE).kind), None);
        }
        for (path, asset_kind) in &assets {
            let billboard = || Billboard { texture: path.clone(), ..Billboard::default() };
            let kind = match asset_kind {
                AssetKind::Model if definitions.pickups.values().any(|pickup| pickup.model == *path) => continue,
                AssetKind::Model => Some(ObjectKind::Prop(Prop { model: path.clone(), ..Prop::default() })),
                AssetKind::Texture if asset_folder(path) == "decals" => {
                    Some(ObjectKind::Decal(Decal { texture: path.clone(), ..Decal::default() }))
                }
                AssetKind::Sound if asset_folder(path) == "loops" => {
                    Some(ObjectKind::Sound(LoopingSound { sound: path.clone(), ..LoopingSound::default() }))
                }
                AssetKind::Texture => Some(ObjectKind::Billboard(billboard())),
                AssetKind::Sky | AssetKind::Sound | AssetKind::Script | AssetKind::File => None,
            };
            add(import::display_name(path), asset_folder(path), kind, Some((path.clone(), *asset_kind)));
        }
        let source = session.assets().source();
        for path in Prefab::list(source) {
            match source.read(&path).and_then(|bytes| copy_paste::read(&path, &bytes)) {
                Ok(prefab) => {
                    let item = LibraryItem::new(path.stem(), "Prefabs", Some(Placeable::Prefab(prefab.into())));
                    library.items.push(LibraryItem { prefab_file: Some(path), ..item });
                }
                Err(error) => library.problems.push(error),
            }
        }
        for preset in BehaviourPreset::all(definitions) {
            let title = preset.title.into();
            library
                .items
                .push(LibraryItem { title, ..LibraryItem::new("", "Behaviours", Some(Placeable::Behaviour(preset))) });
        }
        for (path, kind) in assets {
            match kind {
                AssetKind::Model => library.models.push(path),
                AssetKind::Texture => library.textures.push(path),
                AssetKind::Sky => library.skies.push(path),
                AssetKind::Sound => library.sounds.push(path),
                AssetKind::Script => library.scripts.push(path),
                AssetKind::File => library.fonts.push(path),
            }
        }
        let imports = &session.document.project().imports;
        let in_kit = imports.iter().filter(|(_, settings)| settings.author == ridgeline_import::KIT_AUTHOR);
        let kit_folders = BTreeSet::from_iter(in_kit.map(|(path, _)| title_for(asset_folder(path))));
        // A designer's packs come before all else, and their models before their textures.
        library.items.sort_by_cached_key(|item| {
            let listed = FIRST_FOLDERS.iter().position(|folder| *folder == item.folder);
            let place = listed.or(kit_folders.contains(&item.folder).then_some(usize::MAX));
            (place, item.folder.clone(), item.asset.as_ref().map(|(_, kind)| *kind))
        });
        library
    }
}

pub(crate) fn collider_name(volume: ColliderKind) -> &'static str {
    match volume {
        ColliderKind::Automatic => "Automatic",
        ColliderKind::Box => "Box",
        ColliderKind::Sphere => "Sphere",
        ColliderKind::Capsule => "Capsule",
        ColliderKind::Boxes => "Several boxes",
        ColliderKind::Mesh => "Exact mesh",
        ColliderKind::None => "None",
    }
}
