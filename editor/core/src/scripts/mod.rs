//! Making, editing and attaching scripts, and finding what they name.

pub(crate) mod comments;
mod faults;
pub mod highlight;
#[cfg(test)]
mod tests;
pub(crate) mod usage;

use std::collections::BTreeSet;

pub(crate) use faults::faults;
use ridgeline_formats::{
    AssetPath, Error, Result,
    assets::Assets,
    io::source::Files,
    portable_name,
    project::{
        Id,
        script::{AttachedScript, EXTENSION, FOLDER, read},
    },
};
use ridgeline_sim::{Script, ScriptError, World};

use crate::{
    Session,
    document::{Document, Gesture, LevelSettings, Transaction, naming::unused_name},
};

/// What a script can be attached to.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Owner {
    /// The open one.
    Level,
    Object(Id),
    Player,
    Weapon(String),
    Enemy(String),
}

impl Owner {
    /// Empty if it is gone.
    pub fn scripts<'a>(&self, document: &'a Document) -> &'a [AttachedScript] {
        let definitions = &document.project().definitions;
        let scripts = match self {
            Self::Level => Some(&document.level().scripts),
            Self::Object(id) => document.level().objects.get(id).map(|it| &it.scripts),
            Self::Player => Some(&definitions.player.scripts),
            Self::Weapon(name) => definitions.weapons.get(name).map(|it| &it.scripts),
            Self::Enemy(name) => definitions.enemies.get(name).map(|it| &it.scripts),
        };
        scripts.map_or(&[], Vec::as_slice)
    }

    /// Does nothing if it is gone.
    pub fn change(&self, edit: &mut Transaction, change: impl FnOnce(&mut Vec<AttachedScript>)) {
        match self {
            Self::Level => {
                let mut settings = LevelSettings::of(edit.level());
                change(&mut settings.scripts);
                edit.set_settings(settings);
            }
            Self::Object(id) => edit.change_object(*id, |object| change(&mut object.scripts)),
            Self::Player => edit.change_definitions(|all| change(&mut all.player.scripts)),
            Self::Weapon(name) => {
                edit.change_definitions(|all| _ = all.weapons.get_mut(name).map(|it| change(&mut it.scripts)));
            }
            Self::Enemy(name) => {
                edit.change_definitions(|all| _ = all.enemies.get_mut(name).map(|it| change(&mut it.scripts)));
            }
        }
    }

    /// A definition serves every level, so its scripts can't name the objects of one.
    pub fn is_in_level(&self) -> bool {
        matches!(self, Self::Level | Self::Object(_))
    }

    /// A short script that does something at once.
    fn starting_text(&self) -> &'static str {
        match self {
            Self::Level => include_str!("starters/level.rhai"),
            Self::Object(_) => include_str!("starters/object.rhai"),
            Self::Player => include_str!("starters/player.rhai"),
            Self::Weapon(_) => include_str!("starters/weapon.rhai"),
            Self::Enemy(_) => include_str!("starters/enemy.rhai"),
        }
    }
}

/// One undo step.
pub fn attach(document: &mut Document, owners: &[Owner], file: &AssetPath) {
    document.step("Attach a script", |edit| attach_to(edit, owners, file));
}

fn attach_to(edit: &mut Transaction, owners: &[Owner], file: &AssetPath) {
    for owner in owners {
        owner.change(edit, |scripts| scripts.push(AttachedScript { file: file.clone(), ..Default::default() }));
    }
}

/// Makes a script and attaches it, as one undo step. A name that is taken gets a number.
pub fn create(document: &mut Document, owners: &[Owner], name: &str) -> Result<AssetPath> {
    let name = name.trim();
    let name = name.strip_suffix(&format!(".{EXTENSION}")).unwrap_or(name);
    if name.is_empty() || name.starts_with('.') || portable_name(name) != name {
        let cause =
            r#"a name can't be empty, begin with a dot, be one that Windows keeps, or hold any of / \ : * ? " < > |"#;
        return Err(Error::new("The new script", cause));
    }
    let taken = Vec::from_iter(document.source().list(FOLDER).into_iter().map(|entry| entry.name.to_lowercase()));
    let name = unused_name(name, |name| taken.contains(&format!("{name}.{EXTENSION}").to_lowercase()));
    let file = AssetPath::join(FOLDER, &format!("{name}.{EXTENSION}"));
    document.step("New script", |edit| {
        edit.set_file(&file, Some(owners.first().unwrap_or(&Owner::Level).starting_text().into()));
        attach_to(edit, owners, &file);
    });
    Ok(file)
}

/// Replaces the text that was `shown`. It is an edit like any other, so saving, closing and recovery all cover it.
/// Fails if another program has just changed the file, whose text the session then has.
pub fn write(session: &mut Session, gesture: Gesture, file: &AssetPath, shown: &str, text: &str) -> Result<()> {
    // A text that couldn't be read back could no longer be edited here.
    read(&Files::from([(file.to_string(), text.into())]), file)?;
    if read(&*session.document.source(), file).is_ok_and(|now| now != shown) {
        session.reload(BTreeSet::from([file.clone()]));
        return Err(Error::new(file, "another program has just changed it, and this is its new text"));
    }
    session.document.edit(gesture).set_file(file, Some(text.into()));
    Ok(())
}

pub fn compile(assets: &Assets, file: &AssetPath) -> Result<Script> {
    Ok(Script::compile(file, assets.script(file)?))
}

/// All that is wrong with a script's text, with its parameters as it declares them.
pub fn mistakes(session: &Session, script: &Script) -> Vec<ScriptError> {
    faults(script, &Default::default(), session.document.project(), session.assets())
}

/// The scripts that the session has other texts for than a world that is being played, each with why it can't run.
pub fn changed_since(session: &Session, played: &World) -> Vec<(AssetPath, Option<ScriptError>)> {
    let document = &session.document;
    let attached = usage::of_level(document.level()).chain(usage::of_definitions(&document.project().definitions));
    let changed = |file: &AssetPath| {
        let (old, new) = played.script(file).zip(session.world().script(file))?;
        (old.source() != new.source()).then(|| (file.clone(), new.error().cloned()))
    };
    BTreeSet::from_iter(attached.map(|it| &it.file)).into_iter().filter_map(changed).collect()
}
