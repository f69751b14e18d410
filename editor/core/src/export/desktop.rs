//! A game for Linux, Windows or macOS: the runtime under the game's name, one pack, and the notices.

use std::path::Path;

use ridgeline_formats::{
    Result,
    export::{app_bundle, icon},
    io::{
        pack,
        source::Files,
        store::{self, Disk},
    },
};

use super::{
    TargetOs, content::PackContents, layout::GameLayout, macos, previous_export, refuse_to_replace, runtime, windows,
};

/// Fails if a file that the game would replace in `out` is not from an export. The notices are not looked at.
pub(super) fn refuse_others_files(layout: &GameLayout, system: TargetOs, out: &Path) -> Result<()> {
    if system == TargetOs::MacOs && !out.join(&layout.pack).exists() {
        refuse_to_replace(&out.join(&layout.bundle).join(app_bundle::INFO), |_| false)?;
    }
    refuse_to_replace(&out.join(&layout.program), runtime::is_runtime)?;
    refuse_to_replace(&out.join(&layout.pack), pack::is_pack)
}

/// Adds all but the notices to `game`, and returns a warning if it can't be finished here. `folder` may be worked in.
pub(super) fn add_files(
    game: &mut Files,
    (layout, system): (&GameLayout, TargetOs),
    program: Vec<u8>,
    contents: &PackContents,
    (folder, disk): (&Path, &dyn Disk),
) -> Result<Option<String>> {
    game.extend([(layout.pack.clone(), pack::write(&contents.all_files())?), (layout.program.clone(), program)]);
    let (picture, settings) = (contents.icon.as_deref(), &contents.project.game);
    match system {
        TargetOs::Linux | TargetOs::Web => Ok(None),
        TargetOs::Windows => Ok(windows::add_icon(game, &layout.program, &icon::to_ico(picture, &settings.theme)?)),
        TargetOs::MacOs => {
            macos::add_info_and_icon(game, layout, settings, picture)?;
            macos::sign(Path::new(macos::CODESIGN), game, layout, folder, disk)
        }
    }
}

/// Returns a warning for each file of an earlier export that can't be removed.
pub(super) fn write(
    game: Files,
    layout: &GameLayout,
    out: &Path,
    runtime: &Path,
    disk: &dyn Disk,
) -> Result<Vec<String>> {
    // A game finishes an export that was cut short, and macOS asks the player before an app looks outside itself.
    let (root, name) = (&out.join(&layout.bundle), layout.within_bundle(&layout.program));
    let game: Files = game.into_iter().map(|(path, bytes)| (layout.within_bundle(&path).into(), bytes)).collect();
    let earlier = previous_export::name_in(root);
    store::commit_with_program(disk, root, &game, Some(name))?;
    Ok(earlier.map(|earlier| previous_export::remove(root, &earlier, name, runtime, disk)).unwrap_or_default())
}
