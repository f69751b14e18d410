use std::io::Read;

use ridgeline_formats::{
    io::{pack::Pack, source::Source, store::RealDisk},
    player::replay::Replay,
    project::Level,
};
use ridgeline_sim::RUNTIME_MARK;

use super::*;
use crate::{
    fixture::{CRATE, Fixture, files_in},
    playtest::Winner,
};

pub(super) fn winnable() -> Fixture {
    let mut fixture = Fixture::new();
    let win = fixture.make_winnable();
    fixture.save();
    std::fs::write(fixture.path("Test Game").join(Replay::win_path("test")), win.to_bytes().unwrap()).unwrap();
    fixture
}

/// Stands in for the runtime, and does `verify` when it is asked to.
#[cfg(unix)]
fn script(verify: &str) -> String {
    format!("#!/bin/sh\nif [ $1 = --version ]; then echo '{RUNTIME_MARK}'; else {verify}; fi\n")
}

pub(super) fn export_with(fixture: &Fixture, runtime: &str) -> Result<ExportReport> {
    std::fs::write(fixture.path("runtime"), runtime).unwrap();
    export(&fixture.path("Test Game"), &fixture.path("out"), &fixture.path("runtime"), &RealDisk, &|_| true)
}

#[test]
fn the_pack_holds_what_is_used_and_is_the_same_each_time() {
    let mut fixture = winnable();
    fixture.add_crate(20.0, 20.0);
    fixture.save();
    std::fs::write(fixture.path("Test Game/assets/unused.png"), "unused").unwrap();
    let exported = export_with(&fixture, RUNTIME_MARK).unwrap();
    assert_eq!(exported.executable, fixture.path("out/Test-Game"));
    assert_eq!(FolderSource::new(fixture.path("out")).list("").len(), 3);
    let pack = Pack::open(&fixture.path("out/game.pack")).unwrap();
    assert!(pack.read(CRATE).is_ok() && pack.read("assets/unused.png").is_err());
    assert_eq!(&Level::read(&pack, "test").unwrap(), fixture.session.document.level());

    let first = std::fs::read(fixture.path("out/game.pack")).unwrap();
    export_with(&fixture, RUNTIME_MARK).unwrap();
    assert_eq!(first, std::fs::read(fixture.path("out/game.pack")).unwrap());
}

#[test]
fn a_game_for_macos_is_one_app_and_replaces_no_other() {
    let fixture = winnable();
    std::fs::write(fixture.path("runtime"), [b"\xcf\xfa\xed\xfe", RUNTIME_MARK.as_bytes()].concat()).unwrap();
    let export_to =
        |out| export(&fixture.path("Test Game"), &fixture.path(out), &fixture.path("runtime"), &RealDisk, &|_| true);
    export_to("out").unwrap();
    let exported = export_to("out").unwrap();
    assert_eq!((exported.written(), exported.system), (&*fixture.path("out/Test-Game.app"), TargetOs::MacOs));
    let files = files_in(&FolderSource::new(fixture.path("out")), "");
    let names =
        ["Info.plist", "MacOS/Test-Game", "Resources/NOTICES.txt", "Resources/game.pack", "Resources/icon.icns"];
    let names = names.map(|name| format!("Test-Game.app/Contents/{name}"));
    assert_eq!(Vec::from_iter(files.keys().cloned()), names);
    let icon = &files[&names[4]];
    assert_eq!(icon[..8], [*b"icns", (icon.len() as u32).to_be_bytes()].concat());

    export_to("out.zip").unwrap();
    let mut archive = zip::ZipArchive::new(std::fs::File::open(fixture.path("out.zip")).unwrap()).unwrap();
    assert_eq!(archive.by_name(&names[1]).unwrap().unix_mode().map(|mode| mode & 0o777), Some(0o755));

    RealDisk.write(&fixture.path("apps").join(&names[0]), b"another maker's").unwrap();
    assert!(export_to("apps").unwrap_err().cause.contains("in the way"));
}

#[test]
fn a_wrong_runtime_a_missing_asset_and_a_file_in_the_way_are_refused() {
    let mut fixture = winnable();
    let error_for = |fixture: &Fixture, runtime| export_with(fixture, runtime).unwrap_err().to_string();
    assert!(error_for(&fixture, "echo").contains("not a Ridgeline runtime"));
    for (ours, other) in [("rules ", "rules 9"), ("formats ", "formats 9"), ("version ", "version 9")] {
        let said = export_with(&fixture, &RUNTIME_MARK.replace(ours, other)).unwrap_err().to_string();
        assert!(said.contains("another version") && said.contains("other rules") && said.contains("Put "), "{said}");
    }

    std::fs::create_dir(fixture.path("out")).unwrap();
    std::fs::write(fixture.path("out/Test-Game"), "my notes").unwrap();
    assert!(error_for(&fixture, RUNTIME_MARK).contains("in the way"));
    assert_eq!(std::fs::read(fixture.path("out/Test-Game")).unwrap(), b"my notes");
    std::fs::remove_file(fixture.path("out/Test-Game")).unwrap();

    fixture.add_crate(20.0, 20.0);
    fixture.save();
    std::fs::remove_file(fixture.path("Test Game").join(CRATE)).unwrap();
    assert!(error_for(&fixture, RUNTIME_MARK).contains("crate.obj"));
}

#[test]
fn any_title_makes_a_usable_file_name() {
    let names = ["../Up: 2!", "山脊 线", "?", "COM1"].map(layout::executable_name);
    assert_eq!(names, ["Up-2", "山脊-线", "game", "COM1_"]);
}

#[test]
fn an_error_of_the_checks_stops_it_before_anything_is_written() {
    let fixture = Fixture::new();
    let error = export_with(&fixture, RUNTIME_MARK).unwrap_err().cause;
    assert!(error.starts_with("an error stops the export:\n  test: "), "{error}");
    assert!(!fixture.path("out").exists());
}

#[cfg(unix)]
#[test]
fn the_game_is_run_from_an_empty_folder_and_one_that_fails_replaces_nothing() {
    let fixture = winnable();
    let checks = r#"test $1 = --verify -a -z "$(ls -A)$DISPLAY" -a -f "$(dirname "$0")/game.pack""#;
    let exported = export_with(&fixture, &script(checks)).unwrap();
    assert!(exported.is_verified() && exported.levels[0].is_verified && exported.warnings.len() == 1, "{exported:?}");
    assert!(exported.warnings[0].contains("no notices"));

    let error = export_with(&fixture, &script("echo 'error: it differs' >&2; exit 1")).unwrap_err();
    assert_eq!(error.cause, "it failed its own check: it differs");
    assert_eq!(std::fs::read_to_string(&exported.executable).unwrap(), script(checks));
    assert_eq!(FolderSource::new(fixture.path("out")).list("").len(), 3);
}

#[cfg(unix)]
#[test]
fn cancelling_stops_a_game_that_never_finishes_its_check() {
    let fixture = winnable();
    let begun = fixture.path("begun");
    std::fs::write(fixture.path("runtime"), script(&format!("touch '{}'; exec sleep 600", begun.display()))).unwrap();
    let (project, out, runtime) = (fixture.path("Test Game"), fixture.path("out"), fixture.path("runtime"));
    assert!(export(&project, &out, &runtime, &RealDisk, &|_| !begun.exists()).unwrap_err().cause.contains("cancelled"));
    assert_eq!(FolderSource::new(out).list(""), []);
}

#[test]
fn a_runtime_for_another_system_is_shipped_with_its_runs_and_a_warning() {
    let fixture = winnable();
    let magic = if cfg!(windows) { "\x7fELF" } else { "MZ" };
    let exported = export_with(&fixture, &format!("{magic}{RUNTIME_MARK}")).unwrap();
    assert!(!exported.is_verified() && !exported.levels[0].is_verified);
    let [.., not_run, level] = &exported.warnings[..] else { panic!("{exported:?}") };
    assert!(not_run.contains("can't be run here") && level.starts_with("test is not verified"));
    let stored = Pack::open(&fixture.path("out/game.pack")).unwrap().read(&Replay::win_path("test")).unwrap();
    assert_eq!(ridgeline_sim::verify_proof(fixture.session.world(), &Replay::read("", &stored).unwrap()), Ok(()));
}

#[test]
fn the_bots_lowest_seed_is_stored_and_a_level_that_nobody_won_is_only_a_warning() {
    let mut fixture = winnable();
    let exported = export_with(&fixture, RUNTIME_MARK).unwrap();
    assert!(matches!(exported.levels[0].run, Ok(StoredRun { winner: Winner::Bot, seed: 1, .. })), "{exported:?}");

    let exit = *fixture.level().objects.keys().next_back().unwrap();
    fixture.session.document.step("Raise", |edit| edit.set_position(exit, glam::Vec3::new(60.0, 30.0, 45.0)));
    fixture.save();
    let exported = export_with(&fixture, RUNTIME_MARK).unwrap();
    assert!(exported.warnings.last().unwrap().starts_with("test is not verified: the bot did not finish it"));
    assert!(Pack::open(&fixture.path("out/game.pack")).unwrap().read(&Replay::win_path("test")).is_err());
}

#[cfg(unix)]
#[test]
fn a_game_with_no_way_to_its_ending_is_exported_unverified_and_the_game_must_agree() {
    use ridgeline_formats::project::object::{Object, ObjectKind};

    let mut fixture = winnable();
    let exit = *fixture.level().objects.iter().find(|(_, object)| object.kind == ObjectKind::Exit).unwrap().0;
    let again = format!(r#"(when: Entered({}), actions: [ChangeLevel("test")])"#, exit.0);
    fixture.session.document.step("Loop", |edit| {
        let zone = Object { kind: ObjectKind::Zone, ..edit.level().objects[&exit].clone() };
        edit.set_object(exit, Some(zone));
        edit.add_trigger(ridgeline_formats::text::read("test", again.as_bytes()).unwrap());
    });
    fixture.save();
    let exported = export_with(&fixture, &script("exit 3")).unwrap();
    assert!(exported.was_run && !exported.is_verified() && !exported.levels[0].is_verified);
    assert!(exported.warnings.iter().any(|warning| warning.ends_with("test leads to test")), "{exported:?}");
    assert!(export_with(&fixture, &script("exit 0")).unwrap_err().cause.contains("failed its own check"));
    assert!(export_with(&winnable(), &script("exit 3")).unwrap_err().cause.contains("failed its own check"));
}

#[test]
fn an_archive_holds_the_folders_files_is_the_same_each_time_and_replaces_only_its_own_kind() {
    let fixture = winnable();
    export_with(&fixture, RUNTIME_MARK).unwrap();
    let file = fixture.path("game.ZIP");
    let zip = || export(&fixture.path("Test Game"), &file, &fixture.path("runtime"), &RealDisk, &|_| true);
    let exported = zip().unwrap();
    let first = std::fs::read(&file).unwrap();
    assert_eq!((exported.archive, exported.bytes), (Some(file.clone()), first.len()));
    let mut archive = zip::ZipArchive::new(std::io::Cursor::new(&first)).unwrap();
    assert_eq!(archive.len(), 3);
    for (name, mode) in [("Test-Game", 0o755), ("game.pack", 0o644), ("NOTICES.txt", 0o644)] {
        let (mut entry, mut bytes) = (archive.by_name(name).unwrap(), Vec::new());
        entry.read_to_end(&mut bytes).unwrap();
        assert_eq!(entry.unix_mode().unwrap() & 0o777, mode);
        assert!(bytes == std::fs::read(fixture.path("out").join(name)).unwrap());
    }
    zip().unwrap();
    assert!(first == std::fs::read(&file).unwrap());

    std::fs::write(&file, "PK of my own").unwrap();
    assert!(zip().unwrap_err().cause.contains("in the way"));
}

#[test]
fn only_the_makers_of_assets_in_use_are_credited() {
    let mut fixture = winnable();
    fixture.add_crate(20.0, 20.0);
    fixture.save();
    let makers = format!(
        r#"(version: 1, assets: {{"{CRATE}": (author: "Box works", licence: "CC0"), "assets/b.png": (author: "Idle")}})"#
    );
    std::fs::write(fixture.path("Test Game/assets.ron"), makers).unwrap();
    export_with(&fixture, RUNTIME_MARK).unwrap();
    let notices = std::fs::read_to_string(fixture.path("out/NOTICES.txt")).unwrap();
    assert!(notices.contains(&format!("Box works\nCC0\n  {CRATE}")) && !notices.contains("Idle"), "{notices}");
    assert_eq!(Project::read(&Pack::open(&fixture.path("out/game.pack")).unwrap()).unwrap().imports.len(), 1);
}

#[test]
fn a_licences_text_is_shipped_and_art_with_no_credit_is_warned_of() {
    let mut fixture = winnable();
    fixture.add_crate(20.0, 20.0);
    fixture.save();
    std::fs::write(fixture.path("Test Game/assets/License.txt"), "Share and enjoy").unwrap();
    let warnings_with = |settings: &str| {
        let imports = format!(r#"(version: 2, assets: {{"{CRATE}": ({settings})}})"#);
        std::fs::write(fixture.path("Test Game/assets.ron"), imports).unwrap();
        let warnings = export_with(&fixture, RUNTIME_MARK).unwrap().warnings;
        warnings.into_iter().filter(|warning| warning.contains("assets")).collect::<String>()
    };
    assert!(warnings_with("").starts_with(&format!("no author or licence is set for {CRATE};")));
    assert!(warnings_with(r#"licence: "CC0""#).starts_with("no author is set"));
    assert!(warnings_with(r#"author: "A", licence: "B", licence_file: "assets/Lost.txt""#).contains("Lost.txt"));
    assert_eq!(warnings_with(r#"author: "A", licence: "B", licence_file: "assets/License.txt""#), "");
    assert!(std::fs::read_to_string(fixture.path("out/NOTICES.txt")).unwrap().contains("\nShare and enjoy\n"));
}

#[test]
fn the_pack_holds_scripts_and_all_that_they_name() {
    use ridgeline_formats::project::{definitions::PickupConfig, object::Object};

    use crate::scripts::{self, Owner};

    let mut fixture = winnable();
    for group in ["named", "unnamed"] {
        fixture.add(Object { group: group.into(), ..crate::fixture::crate_at(glam::Vec3::new(5.0, 0.0, 5.0)) });
    }
    let pickup = PickupConfig { model: CRATE.into(), ..Default::default() };
    fixture.define(|all| all.pickups.extend(["prize", "unused"].map(|name| (name.into(), pickup.clone()))));
    let text = r#"fn on_press() { despawn(group("named")); spawn_pickup("prize", eye()); play_sound("assets/a.wav"); } // Secret"#;
    let sound = ridgeline_assets::blank()["assets/sounds/alarm.wav"].clone();
    let files = [("assets/a.rhai", text.into()), ("assets/draft.rhai", "(".into()), ("assets/a.wav", sound)];
    fixture.session.document.step("Add", |edit| edit.add_files(files.map(|(path, bytes)| (path.into(), bytes)).into()));
    scripts::attach(&mut fixture.session.document, &[Owner::Player], &"assets/a.rhai".into());
    fixture.save();

    let exported = export_with(&fixture, RUNTIME_MARK).unwrap();
    assert!(exported.warnings.iter().all(|warning| !warning.contains(".rhai")), "{:?}", exported.warnings);
    let pack = Pack::open(&fixture.path("out/game.pack")).unwrap();
    assert_eq!(
        ["a.rhai", "a.wav", "draft.rhai"].map(|name| pack.read(&format!("assets/{name}")).is_ok()),
        [true, true, false]
    );
    assert!(pack.read("assets/a.rhai").unwrap().trim_ascii_end().ends_with(b"}"));
    assert_eq!(Vec::from_iter(Project::read(&pack).unwrap().definitions.pickups.into_keys()), ["prize"]);
    let groups = Level::read(&pack, "test").unwrap().objects.into_values().map(|object| object.group);
    assert_eq!(String::from_iter(groups), "named");
}
