//! Finds the files of a project whose clips fit a character.

use std::collections::{BTreeMap, BTreeSet};

use ridgeline_formats::{
    AssetPath,
    assets::import,
    import_settings::ImportTable,
    io::source::{Source, list_files},
    model::{self, ClipRole, Model},
};

/// A character that has all of these takes no clips unasked.
const NEEDED_ROLES: [ClipRole; 4] = [ClipRole::Idle, ClipRole::Walk, ClipRole::Attack, ClipRole::Death];

pub(super) struct Rig {
    /// Only its bones and the clips that move them, without their frames.
    pub outline: Model,
    pub has_only_clips: bool,
}

/// The models of a project that have bones.
pub struct Rigs(pub(super) BTreeMap<AssetPath, Rig>);

impl Rigs {
    /// Reads every model, so it is slow.
    pub fn load(source: &dyn Source, imports: &ImportTable) -> Self {
        let load = |path: AssetPath| {
            let model = Model::load_rig(source, &path, &imports.get(&path).cloned().unwrap_or_default()).ok()??;
            let moving = (0..model.clips.len()).filter(|&clip| model.moves_bones(clip));
            let (clips, has_only_clips) = (moving.map(|it| model.clips[it].clone()).collect(), model.has_only_clips());
            Some((path, Rig { outline: Model { bones: model.bones, clips, ..Model::default() }, has_only_clips }))
        };
        let files = list_files(source, import::ROOT).into_iter();
        Self(files.filter(|path| model::EXTENSIONS.contains(&path.extension().as_str())).filter_map(load).collect())
    }

    pub fn with_clips(&self) -> impl Iterator<Item = &AssetPath> {
        self.0.iter().filter(|(_, rig)| !rig.outline.clips.is_empty()).map(|(path, _)| path)
    }

    /// The files that would add to a character's own clips and those of the files that it `has`, best first.
    pub fn clip_files_for(&self, path: &AssetPath, has: &[AssetPath]) -> Vec<AssetPath> {
        let Some(own) = self.0.get(path).filter(|rig| !rig.has_only_clips).map(|rig| &rig.outline) else {
            return Vec::new();
        };
        if NEEDED_ROLES.iter().all(|&role| own.clips_for(role).next().is_some()) {
            return Vec::new();
        }
        let others = self.0.iter().filter(|(file, rig)| *file != path && !rig.outline.clips.is_empty());
        let mut fitting: Vec<_> =
            others.filter_map(|(file, rig)| Some((own.skeleton_agreement(&rig.outline)?, file, rig))).collect();
        let remoteness = |file: &AssetPath, rig: &Rig| (file.folder() != path.folder(), !rig.has_only_clips);
        fitting.sort_by(|a, b| b.0.total_cmp(&a.0).then(remoteness(a.1, a.2).cmp(&remoteness(b.1, b.2))));

        let sources = has.iter().chain([path]).filter_map(|file| self.0.get(file));
        let mut known: Vec<_> = sources.flat_map(|rig| &rig.outline.clips).collect();
        let (best, mut files) = (fitting.first().map_or(0.0, |best| best.0), Vec::new());
        for (agreement, file, rig) in fitting {
            let names = BTreeSet::from_iter(known.iter().map(|clip| &clip.name));
            let is_lacking = |role| known.iter().all(|clip| clip.role != Some(role));
            let fills_gap = NEEDED_ROLES.iter().any(|&it| is_lacking(it) && rig.outline.clips_for(it).next().is_some());
            // Another maker's rig, or another character, is only drawn on for what is lacking.
            let is_its_library = agreement > best * 0.8 && (rig.has_only_clips || file.folder() == path.folder());
            let is_new = rig.outline.clips.iter().any(|clip| !names.contains(&clip.name));
            if is_new && (fills_gap || is_its_library || known.is_empty()) {
                known.extend(&rig.outline.clips);
                files.push(file.clone());
            }
        }
        files
    }
}
