//! Gathers what goes into a game's pack.

use std::{collections::BTreeSet, path::Path, sync::Arc};

use ridgeline_formats::{
    Error, Result,
    assets::Assets,
    export::cook::Cooker,
    images::Image,
    io::source::{Files, FolderSource},
    project::{
        Level, Project, Visit,
        visit::{Field, NameKind},
    },
};
use ridgeline_sim::World;

use super::{credits, replays};
use crate::{
    playtest::{self, PlaytestLevel, WinChain},
    project,
};

pub(super) const CANCELLED: &str = "the export was cancelled";

pub(super) struct PackContents {
    pub files: Files,
    /// With the settings of only the assets in use.
    pub project: Project,
    pub icon: Option<Arc<Image>>,
    pub chain: WinChain,
    /// The texts that came with the assets in use.
    pub licences: BTreeSet<String>,
    pub warnings: Vec<String>,
}

/// Removes editor-only names, including the groups that no trigger refers to.
fn strip_for_shipping(level: Level) -> Level {
    let named = level.triggers.names();
    level.for_shipping().mapped(|field| {
        if let Field::Name(NameKind::Group, group) = field
            && !named.contains(&(NameKind::Group, group.clone()))
        {
            group.clear();
        }
    })
}

/// Loads everything as the game will, and returns the levels, the cooked assets and the chain of wins.
pub(super) fn gather(root: &Path, check_cancelled: &(dyn Fn(f32) -> Result<()> + Sync)) -> Result<PackContents> {
    let in_root = |error| project::with_full_path(error, root);
    let source = Arc::new(FolderSource::new(root));
    let whole = Project::read(&*source).map_err(in_root)?;
    let read = |name: &String| {
        check_cancelled(0.1).and_then(|()| Level::read(&*source, name).map_err(in_root)).map(strip_for_shipping)
    };
    let levels = whole.game.levels.iter().map(read).collect::<Result<Vec<_>>>()?;
    let definitions = whole.definitions.used_by(levels.iter().flat_map(Visit::names));
    let mut project = Project { definitions, ..whole }.for_shipping();

    let assets = Assets::new(source.clone(), project.imports.clone());
    let mut named = BTreeSet::from_iter([project.game.asset_paths(), project.definitions.asset_paths()].concat());
    let (mut files, mut playables, mut warnings) = (Files::new(), Vec::new(), Vec::new());
    for (name, level) in project.game.levels.iter().zip(levels) {
        named.extend(level.asset_paths());
        files.extend(level.to_packed_files(name).map_err(in_root)?);
        let playable = PlaytestLevel::new(name, &level, World::new(&level, &project.definitions, &assets).into());
        playables.push(Arc::new(playable.with_designer_wins(&*source)));
    }
    let imports = std::mem::take(&mut project.imports);
    files.extend(project.to_files()?);
    let text = files.iter().filter(|(path, _)| path.ends_with(".ron")).map(|(_, bytes)| &bytes[..]).collect();
    let mut cooker = Cooker::new(source.clone(), &imports, text);
    for (kind, path) in &named {
        check_cancelled(0.15)?;
        cooker.add(*kind, path).map_err(in_root)?;
        warnings.extend(assets.load(*kind, path).map_err(in_root)?.iter().map(|warning| format!("{path}: {warning}")));
    }
    let cooked;
    (cooked, project.imports) = cooker.finish();
    let licences = credits::licence_texts(&*source, &imports, project.imports.keys(), &mut warnings);
    let attached =
        named.iter().filter_map(|(_, path)| imports.get(path)).flat_map(|it| &it.attached).map(|it| &it.model);
    warnings.extend(credits::missing_credits(&imports, &named.iter().map(|(_, path)| path).chain(attached).collect()));
    files.extend(cooked);
    files.extend(project.to_files()?);
    let chain =
        playtest::find_chain(&playables, Default::default(), &|fraction| check_cancelled(0.2 + 0.6 * fraction).is_ok());
    let chain = chain.ok_or_else(|| Error::new(root.display(), CANCELLED))?;
    files.extend(replays::to_files(&chain, &playables)?);
    let icon = project.game.theme.icon.as_ref().map(|path| assets.texture(path)).transpose()?;
    Ok(PackContents { files, project, icon, chain, licences, warnings })
}
