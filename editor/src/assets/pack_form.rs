//! Buttons that give one asset's scale or credit to the rest of its pack.

use ridgeline_formats::import_settings::ImportSettings;

use crate::base::prelude::*;

/// Where single files are imported to. What they hold has nothing else in common.
const KIND_FOLDERS: [&str; 7] = ["models", "textures", "pictures", "skies", "sounds", "music", "fonts"];

pub(super) fn share_scale(ui: &mut Ui, editor: &mut EditorContext, path: &AssetPath, from: &ImportSettings) {
    if from.scale.is_some() {
        let models = in_pack(editor, path, |kind| kind == AssetKind::Model);
        share(ui, editor, "Give the whole pack this scale", models, |settings| settings.scale = from.scale);
    }
}

pub(super) fn share_credit(ui: &mut Ui, editor: &mut EditorContext, path: &AssetPath, from: &ImportSettings) {
    if !from.author.is_empty() || !from.licence.is_empty() {
        let assets = in_pack(editor, path, |_| true);
        share(ui, editor, "Give the whole pack this credit", assets, |settings| {
            (settings.author, settings.licence) = (from.author.clone(), from.licence.clone());
        });
    }
}

/// The others in an asset's category. The starter kit's are no pack.
fn in_pack(editor: &EditorContext, path: &AssetPath, is_wanted: impl Fn(AssetKind) -> bool) -> Vec<AssetPath> {
    let (folder, imports) = (asset_folder(path), &editor.session.document.project().imports);
    let is_own = |path: &AssetPath| imports.get(path).is_none_or(|it| it.author != ridgeline_import::KIT_AUTHOR);
    let is_pack = !KIND_FOLDERS.contains(&folder) && is_own(path);
    let others = editor.library.assets.iter().filter(|(other, kind)| is_pack && other != path && is_wanted(*kind));
    others.map(|(other, _)| other).filter(|other| asset_folder(other) == folder && is_own(other)).cloned().collect()
}

/// Shows the button only if it would change something.
fn share(
    ui: &mut Ui,
    editor: &mut EditorContext,
    name: &str,
    paths: Vec<AssetPath>,
    set: impl Fn(&mut ImportSettings),
) {
    let changed = |path: AssetPath| {
        let before = editor.session.document.project().imports.get(&path).cloned().unwrap_or_default();
        let mut settings = before.clone();
        set(&mut settings);
        (settings != before).then_some((path, settings))
    };
    let changes = Vec::from_iter(paths.into_iter().filter_map(changed));
    let hint = format!("Changes {}", counted(changes.len(), "other asset"));
    if !changes.is_empty() && ui.button(name).on_hover_text(hint).clicked() {
        editor.session.document.step(name, |edit| {
            changes.into_iter().for_each(|(path, settings)| edit.set_import_settings(&path, settings));
        });
    }
}
