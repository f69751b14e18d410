//! What an export leaves out of the pack, and what it leaves in the folder.

use std::fs;

use ridgeline_formats::{
    assets::Assets,
    images::Image,
    io::{pack::Pack, source::Source, store::RealDisk},
    player::replay::Replay,
    project::{
        behaviours::BehaviourKind,
        object::{Object, ObjectKind, Prop},
    },
};
use ridgeline_sim::RUNTIME_MARK;
use ridgeline_test_support::sounds;

use super::{
    tests::{export_with, winnable},
    *,
};
use crate::fixture::{CRATE, Fixture, crate_at, files_in};

fn change_project(fixture: &Fixture, change: impl FnOnce(&mut Project)) {
    let root = fixture.path("Test Game");
    let mut project = Project::read(&FolderSource::new(&root)).unwrap();
    change(&mut project);
    store::commit(&RealDisk, &root, &project.to_files().unwrap()).unwrap();
}

#[test]
fn nothing_private_in_the_assets_or_the_terrain_is_shipped() {
    let mut fixture = winnable();
    let mut lid = crate_at(glam::Vec3::new(20.0, 0.0, 20.0));
    if let ObjectKind::Prop(prop) = &mut lid.kind {
        prop.part = Some("lid".into());
    }
    fixture.add(lid);
    fixture.session.document.save(&RealDisk).unwrap();
    let path = |name: &str| fixture.path("Test Game").join(name);
    let cube = fs::read_to_string(path(CRATE)).unwrap();
    let heights = crate::terrain::to_heightmap(&fixture.level().terrain).to_png().unwrap();
    let skin = Image::from_fn(2, 2, |_, _| [1, 2, 3, 255]);
    for (name, bytes) in [
        (CRATE, format!("# Secret.blend\nmtllib Secret.mtl\no lid\nusemtl Secret\n{cube}o Secret\nf 1 2 3\n").into()),
        ("assets/Secret.mtl", "newmtl Secret\nmap_Kd C:\\Users\\Secret\\Secret.png".into()),
        ("assets/Secret.png", [&skin.to_png().unwrap()[..], b"Secret"].concat()),
        ("assets/title.wav", sounds::wav(6, 8000, &[1; 6])),
        ("levels/test/height.png", [&heights[..], b"Secret"].concat()),
    ] {
        fs::write(path(name), bytes).unwrap();
    }
    change_project(&fixture, |project| project.game.theme.music = Some("assets/title.wav".into()));
    export_with(&fixture, RUNTIME_MARK).unwrap();

    let pack = Pack::open(&fixture.path("out/game.pack")).unwrap();
    for (name, bytes) in files_in(&pack, "").into_iter().chain(files_in(&FolderSource::new(fixture.path("out")), "")) {
        assert!(!format!("{name}{}", String::from_utf8_lossy(&bytes)).contains("Secret"), "{name}");
    }
    let imports = Project::read(&pack).unwrap().imports;
    let assets = Assets::new(std::sync::Arc::new(pack), imports);
    let lid = assets.model_part(&CRATE.into(), Some("lid")).unwrap();
    assert_eq!(lid.materials[lid.meshes[0].material].decode_texture(0), Some(skin));
    assert_eq!(assets.sound(&"assets/title.wav".into()).unwrap().frames(), 1);
}

#[test]
fn a_sound_that_was_copied_in_by_hand_and_cannot_be_played_stops_the_export() {
    let fixture = winnable();
    let whole = sounds::wav(1, 8000, &[1; 100]);
    fs::write(fixture.path("Test Game/assets/title.wav"), &whole[..whole.len() - 50]).unwrap();
    change_project(&fixture, |project| project.game.theme.music = Some("assets/title.wav".into()));
    let error = export_with(&fixture, RUNTIME_MARK).unwrap_err().cause;
    assert!(error.starts_with("an error stops") && error.contains("title.wav: the sound is damaged"), "{error}");
}

#[test]
fn a_new_title_removes_the_earlier_executables_and_nothing_else() {
    let fixture = winnable();
    let export_as = |title: &str| {
        change_project(&fixture, |project| project.game.title = title.into());
        export_with(&fixture, RUNTIME_MARK).unwrap();
        let names = FolderSource::new(fixture.path("out")).list("").into_iter().map(|entry| entry.name);
        names.filter(|name| ![notices::FILE_NAME, pack::FILE_NAME].contains(&&**name)).collect::<Vec<_>>()
    };
    assert_eq!(export_as("First\ntry"), ["First-try"]);
    for copy in ["out/First-try.exe", "out/backup"] {
        fs::copy(fixture.path("out/First-try"), fixture.path(copy)).unwrap();
    }
    assert_eq!(export_as("First try"), ["First-try", "First-try.exe", "backup"]);
    assert_eq!(export_as("Second"), ["Second", "backup"]);
    assert_eq!(export_as("SECOND").len(), 2);

    fs::write(fixture.path("out/SECOND"), "my notes").unwrap();
    assert_eq!(export_as("Third").len(), 3);
    assert_eq!(fs::read(fixture.path("out/SECOND")).unwrap(), b"my notes");
}

#[test]
fn no_comment_label_or_unused_definition_is_shipped() {
    let fixture = winnable();
    let path = |name: &str| fixture.path("Test Game").join(name);
    let level = fs::read_to_string(path("levels/test/level.ron")).unwrap();
    let items = r#"objects: { // Secret
        90: (name: "Secret", group: "Secret/guards", kind: Enemy(kind: "guard"), position: (5, 0, 5), dormant: true),"#;
    let story = r#"triggers: { 91: (name: "Secret", when: Timer(900), actions: [Spawn(Group("guards"))]),"#;
    let route = r#"routes: { 92: (name: "Secret"),"#;
    let level = level.replace("objects: {", items).replace("triggers: {", story).replace("routes: {", route);
    fs::write(path("levels/test/level.ron"), level).unwrap();
    let definitions = r#"/* Secret */ (
        enemies: {"guard": (model: "assets/crate.obj", drops: ["gun"]), "Secret": (model: "assets/Secret.obj")},
        pickups: {"gun": (gives: (weapons: ["gun"])), "Secret": ()},
        weapons: {"gun": (ammunition: "shots"), "Secret": ()}, ammunition: {"shots": (), "Secret": ()},
        renamed: {Weapon: {"pistol": "gun", "Secret too": "Secret"}})"#;
    fs::write(path("definitions.ron"), definitions).unwrap();
    fs::copy(path(CRATE), path("assets/Secret.obj")).unwrap();
    assert!(export_with(&fixture, RUNTIME_MARK).unwrap().chain.is_complete());

    let pack = Pack::open(&fixture.path("out/game.pack")).unwrap();
    for (name, bytes) in files_in(&pack, "") {
        assert!(!format!("{name}{}", String::from_utf8_lossy(&bytes)).contains("Secret"), "{name}");
    }
    let shipped = Project::read(&pack).unwrap().definitions;
    assert!(shipped.ammunition.contains_key("shots") && shipped.renamed.len() == 1);

    // A player's replay is of the level as the designer has it.
    let win = Replay::read("", &pack.read("levels/test/win.replay").unwrap()).unwrap();
    assert_eq!(ridgeline_sim::verify_proof(crate::Session::new(fixture.reopen()).world(), &win), Ok(()));
}

#[test]
fn a_lever_ships_with_the_clip_that_its_button_plays() {
    let (mut fixture, lever) = (winnable(), "assets/props/lever.mdl");
    let prop = Prop { model: lever.into(), ..Prop::default() };
    let behaviours = vec![BehaviourKind::Button.with_defaults()];
    fs::create_dir_all(fixture.path("Test Game/assets/props")).unwrap();
    fs::write(fixture.path("Test Game").join(lever), &ridgeline_assets::blank()[lever]).unwrap();
    fixture.add(Object { behaviours, ..Object::new(ObjectKind::Prop(prop), glam::Vec3::new(20.0, 0.0, 20.0)) });
    fixture.session.document.save(&RealDisk).unwrap();
    export_with(&fixture, RUNTIME_MARK).unwrap();

    let pack = Pack::open(&fixture.path("out/game.pack")).unwrap();
    let imports = Project::read(&pack).unwrap().imports;
    let model = Assets::new(std::sync::Arc::new(pack), imports).model(&lever.into()).unwrap();
    assert!(model.clips.iter().any(|clip| clip.name == "on"));
}
