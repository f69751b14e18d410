//! Gathers what goes into a game's pack.

use std::{
    collections::{BTreeMap, BTreeSet},
    path::Path,
    sync::Arc,
};

use ridgeline_bake::Baker;
use ridgeline_formats::{
    Error, Result,
    assets::{AssetKind, Assets},
    export::cook::Cooker,
    images::Image,
    io::source::{Files, FolderSource, Source},
    language::Languages,
    project::{
        Definitions, Level, Project, Visit,
        visit::{Field, NameKind},
    },
};
use ridgeline_scene::light::LevelLight;
use ridgeline_sim::World;

use super::{credits, replays};
use crate::{
    languages::{self, GameTexts},
    playtest::{self, PlaytestLevel, WinChain},
    project,
    scripts::comments::without_comments,
    scripts::usage::{self, ScriptReader},
};

pub(super) const CANCELLED: &str = "the export was cancelled";

pub(super) struct PackContents {
    /// For each level, the files that no earlier one needs. The first has all that the levels share.
    pub levels: Vec<Files>,
    pub wins: Files,
    pub languages: Languages,
    /// With the settings of only the assets in use.
    pub project: Project,
    pub icon: Option<Arc<Image>>,
    pub chain: WinChain,
    /// The texts that came with the assets in use.
    pub licences: BTreeSet<String>,
    pub warnings: Vec<String>,
}

impl PackContents {
    pub(super) fn all_files(&self) -> Files {
        self.levels.iter().chain([&self.wins]).flatten().map(|(path, bytes)| (path.clone(), bytes.clone())).collect()
    }
}

/// Removes editor-only names, including the groups that no trigger, behaviour or script refers to.
fn strip_for_shipping(level: Level, definitions: &Definitions, scripts: &mut ScriptReader) -> Level {
    let mut named = level.triggers.names();
    named.extend(level.objects.values().flat_map(|object| object.behaviours.names()));
    let literals = scripts.literals(usage::of_level(&level).chain(usage::of_definitions(definitions)));
    level.for_shipping().mapped(|field| {
        if let Field::Name(NameKind::Group, group) = field
            && !named.contains(&(NameKind::Group, group.clone()))
            && !literals.contains(group)
        {
            group.clear();
        }
    })
}

/// Loads everything as the game will, and returns the levels, the cooked assets and the chain of wins. If
/// `is_lossy`, sounds, pictures and light are compressed.
pub(super) fn gather(
    root: &Path,
    is_lossy: bool,
    check_cancelled: &(dyn Fn(f32) -> Result<()> + Sync),
) -> Result<PackContents> {
    let in_root = |error| project::with_full_path(error, root);
    let source = Arc::new(FolderSource::new(root));
    let whole = Project::read(&*source).map_err(in_root)?;
    let mut scripts = ScriptReader::new(&*source);
    let read = |name: &String| {
        let level = check_cancelled(0.1).and_then(|()| Level::read(&*source, name).map_err(in_root))?;
        Ok(strip_for_shipping(level, &whole.definitions, &mut scripts))
    };
    let levels = whole.game.levels.iter().map(read).collect::<Result<Vec<_>>>()?;
    let (all, player) = (&whole.definitions, &whole.definitions.player);
    let names = levels.iter().flat_map(Visit::names).chain(player.names());
    let definitions =
        all.used_by(scripts.names(all, names, levels.iter().flat_map(usage::of_level).chain(&player.scripts)));
    let mut project = Project { definitions, ..whole }.for_shipping();

    let assets = Assets::new(source.clone(), project.imports.clone());
    let (mut parts, mut needs, mut playables, mut texts) = (Vec::new(), Vec::new(), Vec::new(), GameTexts::default());
    for (name, level) in project.game.levels.iter().zip(levels) {
        texts.set_level(name, &level);
        needs.push([level.asset_paths(), scripts.sounds(usage::of_level(&level))].concat());
        parts.push(level.to_packed_files(name).map_err(in_root)?);
        let playable = PlaytestLevel::new(name, &level, World::new(&level, &project.definitions, &assets).into());
        playables.push(Arc::new(playable.with_designer_wins(&*source)));
    }
    needs[0].extend([project.game.asset_paths(), project.definitions.asset_paths()].concat());
    needs[0].extend(scripts.sounds(usage::of_definitions(&project.definitions)));
    let imports = std::mem::take(&mut project.imports);
    parts[0].extend(project.to_files()?);
    // Scripts name clips too, and a switch plays its clip "on" without being told to.
    let script_files = needs.iter().flatten().filter(|(kind, _)| *kind == AssetKind::Script).map(|(_, path)| path);
    let code = BTreeSet::from_iter(script_files).into_iter().filter_map(|path| source.read(path).ok());
    let code = Vec::from_iter(code.chain([b"\"on\"".to_vec()]));
    let ron = parts.iter().flatten().filter(|(path, _)| path.ends_with(".ron")).map(|(_, bytes)| bytes);
    let text = ron.chain(&code).map(Vec::as_slice).collect();
    let cooker = Cooker::new(source.clone(), &imports, text);
    let mut cooker = if is_lossy { cooker.lossy(ridgeline_import::sound::compress) } else { cooker };
    let (mut named, mut part_of, mut warnings) = (BTreeSet::new(), BTreeMap::new(), Vec::new());
    for (part, needed) in needs.iter().enumerate() {
        for (kind, path) in needed.iter().filter(|&asset| named.insert(asset.clone())) {
            check_cancelled(0.15)?;
            cooker.add(*kind, path).map_err(in_root)?;
            warnings
                .extend(assets.load(*kind, path).map_err(in_root)?.iter().map(|warning| format!("{path}: {warning}")));
        }
        cooker.paths().for_each(|path| _ = part_of.entry(path.clone()).or_insert(part));
    }
    let mut cooked;
    (cooked, project.imports) = cooker.finish();
    for (_, path) in named.iter().filter(|(kind, _)| *kind == AssetKind::Script) {
        let source = assets.script(path).map_err(in_root)?;
        cooked.insert(path.to_string(), without_comments(path, &source).into_bytes());
    }
    let licences = credits::licence_texts(&*source, &imports, project.imports.keys(), &mut warnings);
    let attached =
        named.iter().filter_map(|(_, path)| imports.get(path)).flat_map(|it| &it.attached).map(|it| &it.model);
    let art = named.iter().filter(|(kind, _)| *kind != AssetKind::Script).map(|(_, path)| path);
    warnings.extend(credits::missing_credits(&imports, &art.chain(attached).collect()));
    cooked.into_iter().for_each(|(path, bytes)| _ = parts[part_of[&path]].insert(path, bytes));
    parts[0].extend(project.to_files()?);
    parts[0]
        .extend(languages::for_shipping(&Languages::read(&*source, &project.game), &texts.list(&project, &*source)?)?);
    let languages = Languages::read(&parts[0], &project.game);
    for (index, (name, files)) in project.game.levels.iter().zip(&mut parts).enumerate() {
        // As the game will read it, since its lightmaps must fit the same polygons.
        let (level, file) = (Level::read(files, name)?, LevelLight::file_of(name));
        let mut baker = Baker::for_level(&level, &project.definitions, &assets);
        let done = |fraction: f32| 0.2 + 0.3 * (index as f32 + fraction) / playables.len() as f32;
        baker.finish_cached(&mut |fraction| check_cancelled(done(fraction)).is_ok());
        if baker.progress().is_some() {
            return Err(Error::new(root.display(), CANCELLED));
        }
        let light = if is_lossy { &baker.light().for_download() } else { baker.light() };
        files.insert(file.clone(), light.write(&file)?);
    }
    let chain =
        playtest::find_chain(&playables, Default::default(), &|fraction| check_cancelled(0.5 + 0.3 * fraction).is_ok());
    let chain = chain.ok_or_else(|| Error::new(root.display(), CANCELLED))?;
    let wins = replays::to_files(&chain, &playables)?;
    let icon = project.game.theme.icon.as_ref().map(|path| assets.texture(path)).transpose()?;
    Ok(PackContents { levels: parts, wins, languages, project, icon, chain, licences, warnings })
}
