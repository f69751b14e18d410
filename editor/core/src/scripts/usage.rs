//! What scripts name. Any text in a script or its parameters may be a name, so all that one could mean is kept.

use std::collections::{BTreeMap, BTreeSet};

use ridgeline_formats::{
    AssetPath,
    assets::AssetKind,
    audio,
    io::source::Source,
    project::{
        Definitions, Level,
        definitions::DefKind,
        script::{self, AttachedScript, Parameter},
        visit::NameKind,
    },
};
use ridgeline_sim::Script;

/// Its own, and its objects'.
pub(crate) fn of_level(level: &Level) -> impl Iterator<Item = &AttachedScript> {
    level.scripts.iter().chain(level.objects.values().flat_map(|object| &object.scripts))
}

pub(crate) fn of_definitions(definitions: &Definitions) -> impl Iterator<Item = &AttachedScript> {
    let weapons = definitions.weapons.values().flat_map(|it| &it.scripts);
    definitions.player.scripts.iter().chain(weapons).chain(definitions.enemies.values().flat_map(|it| &it.scripts))
}

pub(crate) fn of_definition<'a>(definitions: &'a Definitions, category: DefKind, name: &str) -> &'a [AttachedScript] {
    let scripts = match category {
        DefKind::Weapon => definitions.weapons.get(name).map(|it| &it.scripts),
        DefKind::Enemy => definitions.enemies.get(name).map(|it| &it.scripts),
        DefKind::Pickup | DefKind::Ammunition | DefKind::Key => None,
    };
    scripts.map_or(&[], Vec::as_slice)
}

/// Compiles each script once. One that can't be read names nothing.
pub(crate) struct ScriptReader<'a> {
    source: &'a dyn Source,
    compiled: BTreeMap<AssetPath, Script>,
}

impl<'a> ScriptReader<'a> {
    pub(crate) fn new(source: &'a dyn Source) -> Self {
        Self { source, compiled: BTreeMap::new() }
    }

    fn script(&mut self, file: &AssetPath) -> &Script {
        let compile = || Script::compile(file, script::read(self.source, file).unwrap_or_default().into());
        self.compiled.entry(file.clone()).or_insert_with(compile)
    }

    /// Every text in these scripts and their parameters.
    pub(crate) fn literals<'b>(&mut self, attached: impl IntoIterator<Item = &'b AttachedScript>) -> BTreeSet<String> {
        let mut literals = BTreeSet::new();
        for AttachedScript { file, parameters } in attached {
            literals.extend(self.script(file).literals().map(String::from));
            literals.extend(parameters.values().filter_map(text_of).cloned());
        }
        literals
    }

    /// What the player reads of it, with its parameters in place of the texts that they replace.
    pub(crate) fn shown_texts(&mut self, attached: &AttachedScript) -> Vec<String> {
        let script = self.script(&attached.file);
        let given = |text: String| {
            let replacing = script.parameters().iter().filter(|it| text_of(&it.default) == Some(&text));
            let given = Vec::from_iter(replacing.filter_map(|it| text_of(&it.value_in(&attached.parameters)).cloned()));
            if given.is_empty() { vec![text] } else { given }
        };
        script.texts().into_iter().flat_map(given).collect()
    }

    /// The sounds of the project that these scripts name.
    pub(crate) fn sounds<'b>(
        &mut self,
        attached: impl IntoIterator<Item = &'b AttachedScript>,
    ) -> Vec<(AssetKind, AssetPath)> {
        let paths = self.literals(attached).into_iter().map(AssetPath::from);
        let is_sound = |path: &AssetPath| {
            let is_listed = || self.source.list(path.folder()).iter().any(|entry| entry.name == path.file_name());
            path.starts_with("assets/") && audio::EXTENSIONS.contains(&path.extension().as_str()) && is_listed()
        };
        paths.filter(is_sound).map(|path| (AssetKind::Sound, path)).collect()
    }

    /// `names`, with all that `attached` could name, and the scripts of the definitions that those lead to.
    pub(crate) fn names<'b>(
        &mut self,
        definitions: &Definitions,
        names: impl IntoIterator<Item = (NameKind, String)>,
        attached: impl IntoIterator<Item = &'b AttachedScript>,
    ) -> BTreeSet<(NameKind, String)> {
        let (mut names, mut literals) = (BTreeSet::from_iter(names), self.literals(attached));
        loop {
            names.extend(definitions.names_among(literals.iter().map(String::as_str)));
            let (reached, known) = (definitions.reachable_from(names.clone()), literals.len());
            literals.extend(self.literals(reached.iter().flat_map(|it| of_definition(definitions, it.0, &it.1))));
            if literals.len() == known {
                return names;
            }
        }
    }
}

fn text_of(parameter: &Parameter) -> Option<&String> {
    if let Parameter::Text(text) = parameter { Some(text) } else { None }
}
