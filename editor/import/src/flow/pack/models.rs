//! Loads a pack's models as the project will, and gives them one scale, so that a door and its handle are never read in
//! different units.

use std::{collections::BTreeMap, ops::RangeInclusive};

use ridgeline_formats::{
    Result,
    assets::AssetKind,
    model::{Model, scale::FileSize},
};

use crate::flow::incoming::Incoming;

/// A model that the pack's scale would take outside these metres was not made with the others.
const POSSIBLE_SIZE: RangeInclusive<f32> = 0.001..=2000.0;

/// Puts a character first, as the asset to show. `report` gets the fraction done, and fails to cancel.
pub(super) fn load_and_scale(pack: &mut Incoming, report: &dyn Fn(f32) -> Result<()>) -> Result<()> {
    let models = Vec::from_iter(pack.assets.iter().filter(|it| it.kind == AssetKind::Model).map(|it| it.path.clone()));
    let (mut sizes, mut interest) = (BTreeMap::new(), BTreeMap::new());
    for (done, path) in models.iter().enumerate() {
        report(done as f32 / models.len() as f32)?;
        match Model::load(&pack.files, path, &Default::default()) {
            Ok(model) => {
                let is_character = model.choices.size.is_some_and(|size| size.is_character);
                // A library of clips has a bare mannequin, or no mesh at all.
                interest.insert(path, (!model.meshes.is_empty(), is_character, is_character && model.clips.is_empty()));
                sizes.extend(model.choices.size.map(|size| (path, size)));
                pack.warnings.extend(model.warnings.iter().map(|warning| format!("{path}: {warning}")));
            }
            Err(error) => {
                pack.files.remove(&**path);
                pack.assets.retain(|asset| asset.path != *path);
                pack.refused.push(error);
            }
        }
    }
    let (all, mut reasons) = (Vec::from_iter(sizes.values().copied()), BTreeMap::<_, usize>::new());
    for asset in &mut pack.assets {
        let Some(size) = sizes.get(&asset.path).filter(|size| size.longest > 0.0) else { continue };
        let typical = typical(size, &all);
        asset.settings.scale = Some(typical.scale()).filter(|scale| *scale != size.scale());
        *reasons.entry(typical.reason()).or_default() += 1;
    }
    pack.notes.extend(reasons.into_iter().map(|(reason, count)| match count {
        1 => format!("For its model, {reason}"),
        _ => format!("For {count} models, at one scale, {reason}"),
    }));
    pack.assets.sort_by_key(|asset| std::cmp::Reverse(interest.get(&asset.path)));
    Ok(())
}

/// The model whose scale this one is to have: the middle one of those that state the same unit. If any of them are
/// characters, it is one of those, since their size is the best known.
fn typical(size: &FileSize, all: &[FileSize]) -> FileSize {
    let mut alike = Vec::from_iter(all.iter().filter(|other| other.unit == size.unit && other.longest > 0.0));
    if alike.iter().any(|other| other.is_character) {
        alike.retain(|other| other.is_character);
    }
    alike.sort_by(|a, b| a.longest.total_cmp(&b.longest));
    let middle = alike.get(alike.len() / 2).filter(|middle| POSSIBLE_SIZE.contains(&(size.longest * middle.scale())));
    **middle.unwrap_or(&size)
}
