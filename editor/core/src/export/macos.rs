//! Describes and signs a game's `.app`.

use std::{io, path::Path, process::Stdio};

use ridgeline_formats::{
    Result,
    export::{app_bundle, build_paths, icon},
    images::Image,
    io::{
        process,
        source::{Files, read_file},
        store::Disk,
    },
    project::Game,
};

use super::{
    layout::{GameLayout, executable_name},
    staging::StagingFolder,
};

pub(super) const CODESIGN: &str = "/usr/bin/codesign";
const SEAL: &str = "Contents/_CodeSignature/CodeResources";

pub(super) fn add_info_and_icon(
    files: &mut Files,
    layout: &GameLayout,
    game: &Game,
    icon: Option<&Image>,
) -> Result<()> {
    let bundle = &layout.bundle;
    files.insert(format!("{bundle}/{}", app_bundle::INFO), app_bundle::info(game, &executable_name(&game.title)));
    files.insert(format!("{bundle}/{}/{}", app_bundle::RESOURCES, app_bundle::ICON), icon::to_icns(icon, &game.theme)?);
    Ok(())
}

/// macOS calls a downloaded app damaged unless its signature covers all of its files. An ad hoc signature needs no
/// account with Apple. If signing fails, returns a warning and leaves `game` as it was.
pub(super) fn sign(
    codesign: &Path,
    game: &mut Files,
    layout: &GameLayout,
    out: &Path,
    disk: &dyn Disk,
) -> Result<Option<String>> {
    let mut cleaned = game.clone();
    cleaned.entry(layout.program.clone()).and_modify(|program| build_paths::remove_before_signing(program));
    let mut staging = StagingFolder::write(out, &cleaned, &layout.program, disk)?;
    let (bundle, seal) = (&layout.bundle, format!("{}/{SEAL}", layout.bundle));
    let results = [layout.program.clone(), seal].map(|name| (staging.path(&name), name));
    let mut command = process::command(codesign);
    command.args(["--force", "--sign", "-"]).arg(staging.path(bundle)).stderr(Stdio::piped());
    let cause = match command.output() {
        Ok(output) if output.status.success() => {
            for (path, name) in results {
                game.insert(name, read_file(&path)?);
            }
            return Ok(None);
        }
        Ok(output) => String::from_utf8_lossy(&output.stderr).trim().into(),
        Err(error) if error.kind() == io::ErrorKind::NotFound => "only a Mac can sign it".into(),
        Err(error) => error.to_string(),
    };
    Ok(Some(format!(
        "{bundle} is not signed ({cause}), so a Mac that downloads it will call it damaged; \
         on a Mac, run: codesign --force --sign - {bundle}"
    )))
}

#[cfg(test)]
#[cfg(unix)]
mod tests {
    use ridgeline_formats::io::store::RealDisk;

    use super::*;
    use crate::export::TargetOs;

    const PROGRAM: &[u8] = b"\xcf\xfa\xed\xfeRIDGELINE-BUILD-FOLDER:\n/Users/al\0/Users/al/main.rs";

    fn signed_by(script: &str) -> (Files, Option<String>) {
        let (folder, layout) = (tempfile::tempdir().unwrap(), GameLayout::new("A", TargetOs::MacOs));
        let (codesign, out) = (folder.path().join("codesign"), folder.path().join("out"));
        // Another process writes it, since one of ours that starts meanwhile would hold it open.
        let write = ["-c", r#"printf '#!/bin/sh\n%s\n' "$0" > "$1"; chmod +x "$1""#, script];
        assert!(process::command("sh").args(write).arg(&codesign).status().unwrap().success());
        let mut game = Files::from([(layout.program.clone(), PROGRAM.into())]);
        let warning = sign(&codesign, &mut game, &layout, &out, &RealDisk).unwrap();
        assert_eq!(out.read_dir().unwrap().count(), 0);
        (game, warning)
    }

    #[test]
    fn a_signed_app_has_its_seal_and_no_build_paths() {
        let (game, warning) = signed_by(
            r#"cd "$4/Contents"; mkdir _CodeSignature; echo seal > _CodeSignature/CodeResources; echo x >> MacOS/A"#,
        );
        assert_eq!((warning, &game["A.app/Contents/_CodeSignature/CodeResources"][..]), (None, &b"seal\n"[..]));
        assert!(game["A.app/Contents/MacOS/A"].ends_with(b"\0_________/main.rsx\n"));
    }

    #[test]
    fn an_app_that_cannot_be_signed_keeps_the_linkers_signature() {
        let (game, warning) = signed_by("echo refused >&2; exit 1");
        assert!(warning.unwrap().starts_with("A.app is not signed (refused)"));
        assert_eq!(Vec::from_iter(game.into_values()), [PROGRAM]);
    }
}
