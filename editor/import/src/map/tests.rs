use std::fs;

use glam::{DVec2, Vec2, Vec3};
use ridgeline_formats::{
    brush::{Brush, Contents, FaceTexture},
    images::Image,
};
use ridgeline_test_support::corpus;

use super::{wad::Wad, *};

/// From the origin to (64, 32, 16), with `{look}` after each face's points.
fn block(look: &str) -> String {
    let planes = [
        "( 0 0 0 ) ( 0 1 0 ) ( 0 0 1 )",
        "( 0 0 0 ) ( 0 0 1 ) ( 1 0 0 )",
        "( 0 0 0 ) ( 1 0 0 ) ( 0 1 0 )",
        "( 64 32 16 ) ( 64 33 16 ) ( 65 32 16 )",
        "( 64 32 16 ) ( 65 32 16 ) ( 64 32 17 )",
        "( 64 32 16 ) ( 64 32 17 ) ( 64 33 16 )",
    ];
    format!("{{\n{}}}\n", planes.map(|points| format!("{points} {look}\n")).concat())
}

fn world(inside: &str) -> String {
    format!("{{\n\"classname\" \"worldspawn\"\n{inside}}}\n")
}

fn parse(text: &str) -> Map {
    Map::parse("a.map", text.as_bytes()).unwrap()
}

fn solid(brush: &MapBrush) -> Result<Brush, String> {
    let look = |_: &_| (FaceTexture::tiled("a.png", 1.0), DVec2::new(64.0, 32.0));
    MapSpace::QUAKE.brushes(brush, Contents::Solid, look).map(|mut brushes| brushes.remove(0))
}

/// Of textures 16 texels square, each of one colour but for a first texel of colour 255.
fn wad(magic: &[u8; 4], textures: &[(&str, u8)]) -> Vec<u8> {
    let (mut lumps, mut directory) = (Vec::<u8>::new(), Vec::new());
    for (name, colour) in textures {
        let name = format!("{name:\0<16}");
        directory.extend([12 + lumps.len() as u32, 0, 0].map(u32::to_le_bytes).as_flattened());
        directory.extend([if magic == b"WAD2" { 0x44 } else { 0x43 }, 0, 0, 0].iter().chain(name.as_bytes()));
        lumps.extend(name.as_bytes().iter().chain([16, 16, 40, 296, 360, 376].map(u32::to_le_bytes).as_flattened()));
        lumps.extend([255].iter().chain(&[*colour; 339]));
        lumps.extend([0, 1].into_iter().chain((0..=255).flat_map(|index| [index, 7, 9])));
    }
    let header = [textures.len() as u32, 12 + lumps.len() as u32].map(u32::to_le_bytes);
    [magic, header.as_flattened(), &lumps, &directory].concat()
}

#[test]
fn other_peoples_spellings_are_read() {
    let keys = r#""wad" "C:\quake\" // a path
"message" "The \"old\" café" /* no key */
; nor this
"#;
    let looks = ["{fence 0 0 0 1 1", "\"two words\" 0 0 0 1 1 -1", "e1u1/wet [1 0 0 0] [ 0 -1 0 0 ] 0 1e0 0 32 0 0"];
    let text = world(&format!("{keys}{}", looks.map(block).concat())).replace('\n', "\r\n");
    let latin1 = Vec::from_iter(text.chars().map(|letter| letter as u8).chain([0x1a]));
    for bytes in [format!("\u{feff}{text}").into_bytes(), latin1] {
        let world = Map::parse("a.map", &bytes).unwrap().entities.remove(0);
        assert_eq!([world.get("wad"), world.get("MESSAGE")], [Some("C:\\quake\\"), Some("The \"old\" café")]);
        let faces = Vec::from_iter(world.brushes.iter().map(|brush| &brush.faces[5]));
        assert_eq!(Vec::from_iter(faces.iter().map(|it| &it.texture)), ["{fence", "two words", "e1u1/wet"]);
        assert_eq!(Surface::of(faces[2]), Surface::Liquid { kind: Liquid::Water, is_drawn: true });
        let bounds = solid(&world.brushes[0]).unwrap().bounds();
        assert_eq!([bounds.min, bounds.max], [Vec3::NEG_Z, Vec3::new(2.0, 0.5, 0.0)]);
    }
}

#[test]
fn a_broken_brush_spoils_only_itself_and_other_faults_name_their_line() {
    let good = block("a 0 0 0 1 1");
    let patch = "{\npatchDef2\n{\na\n( 3 3 0 0 0 )\n(\n)\n}\n}\n";
    let open = good.replacen("( 0 0 0 ) ( 0 1 0 )", "( 0 0 0 ) ( 0 0 0 )", 1);
    let map = parse(&world(&[good.replacen("64", "nan", 1), patch.into(), open, good.clone()].concat()));
    let faults = Vec::from_iter(map.entities[0].brushes.iter().map(|brush| solid(brush).err().unwrap_or_default()));
    assert!(faults[0].contains("line 7") && faults[1].contains("patch") && faults[2].contains("close"), "{faults:?}");
    assert_eq!(faults[3], "");

    let error = |text: &str| Map::parse("a.map", text.as_bytes()).unwrap_err().to_string();
    assert!(error(&world("{\nbrushDef\n{\n}\n}\n")).contains("line 4") && error("PK\u{3}").contains("not a Quake map"));
    let whole = world(&good);
    (0..whole.len() - 1).for_each(|length| assert!(error(&whole[..length]).starts_with("a.map")));
}

#[test]
fn textures_lie_as_in_quake_and_are_written_back_the_same() {
    let uv = |brush: &Brush, normal: Vec3| {
        let face = brush.faces().iter().find(|face| face.normal().abs_diff_eq(normal, 1e-4)).unwrap();
        face.uv(MapSpace::QUAKE.to_level([64.0, 8.0, 16.0].into())) * Vec2::new(64.0, 32.0)
    };
    for (look, top, east) in [
        ("a 4 2 0 2 1", [36.0, -6.0], [8.0, -14.0]),
        ("a 0 0 90 1 -1", [8.0, -64.0], [16.0, -8.0]),
        ("a [ 0 2 0 3 ] [ 1 0 1 0 ] 45 1 4", [19.0, 20.0], [19.0, 20.0]),
    ] {
        let brush = solid(&parse(&world(&block(look))).entities[0].brushes[0]).unwrap();
        let brushes = vec![MapSpace::QUAKE.map_brush(&brush, |_| ("a b".into(), DVec2::new(64.0, 32.0)))];
        let text = Map { entities: vec![Entity { brushes, ..Entity::new("worldspawn") }] }.to_string();
        for brush in [solid(&parse(&text).entities[0].brushes[0]).unwrap(), brush] {
            assert!(uv(&brush, Vec3::Y).abs_diff_eq(top.into(), 0.01), "{look}: {}", uv(&brush, Vec3::Y));
            assert!(uv(&brush, Vec3::X).abs_diff_eq(east.into(), 0.01), "{look}: {}", uv(&brush, Vec3::X));
        }
    }
}

#[test]
fn textures_are_found_in_moved_wads_and_in_folders() {
    let folder = tempfile::tempdir().unwrap();
    let write = |path: &str, bytes: &[u8]| {
        let path = folder.path().join(path);
        fs::create_dir_all(path.parent().unwrap()).and_then(|()| fs::write(&path, bytes)).map(|()| path).unwrap()
    };
    write("Gfx/Base.WAD", &wad(b"WAD2", &[("WALL", 15), ("+0fan", 1), ("+1fan", 2), ("+afan", 3), ("{net", 4)]));
    write("wads/life.wad", &wad(b"WAD3", &[("crate", 200)]));
    write("textures/Wet/#Pond.png", &Image::placeholder().to_png().unwrap());
    let names = ["wall", "+1FAN", "{net", "crate", "wet/*pond", "clip", "lost"];
    let brushes = names.map(|name| block(&format!("{name} 0 0 0 1 1"))).concat();
    let text = world(&format!("\"wad\" \"D:\\q\\gfx\\base.wad;/nowhere/life.wad;gone.wad\"\n{brushes}"));
    let file = write("maps/a.map", text.as_bytes());

    let report = inspect(&file).unwrap();
    assert_eq!((report.brushes, report.entities, &report.missing_textures[..]), (7, 1, &["lost".to_owned()][..]));
    assert!(report.warnings.len() == 1 && report.warnings[0].contains("gone.wad"));
    let mut finder = TextureFinder::new(&file, &parse(&text));
    let [wall, fan, net, own] = ["wall", "+1fan", "{net", "crate"].map(|name| finder.find(name).unwrap());
    assert_eq!(wall.image.pixels[1][..3], wad::QUAKE_PALETTE[15]);
    assert_eq!((fan.frames, fan.image.height), (2, 32));
    assert_eq!([wall.image.pixels[0][3], net.image.pixels[0][3], net.image.pixels[1][3]], [255, 0, 255]);
    assert_eq!(own.image.pixels[1], [200, 7, 9, 255]);

    write("Gfx/palette.lmp", &[5; 768]);
    assert_eq!(TextureFinder::new(&file, &parse(&text)).find("wall").unwrap().image.pixels[1], [5, 5, 5, 255]);
}

#[test]
fn a_damaged_wad_is_an_error_or_a_whole_picture() {
    let whole = wad(b"WAD3", &[("a", 1)]);
    let mut refused = 0;
    for at in 0..whole.len() {
        let mut flipped = whole.clone();
        flipped[at] ^= 0xff;
        assert!(Wad::parse("a.wad", whole[..at].into()).is_err());
        match Wad::parse("a.wad", flipped).ok().and_then(|wad| wad.texture("a", &wad::QUAKE_PALETTE)?.ok()) {
            Some(MapTexture { image, .. }) => assert_eq!(image.pixels.len() as u32, image.width * image.height),
            None => refused += 1,
        }
    }
    assert!(refused > 20);
}

#[test]
#[ignore = "needs the corpus"]
fn the_corpus_has_its_counts_and_every_texture() {
    let folder = corpus().join("maps");
    let expected: Vec<serde_json::Value> =
        serde_json::from_slice(&fs::read(folder.join("expected.json")).unwrap()).unwrap();
    for map in expected {
        let report = inspect(&folder.join(map["path"].as_str().unwrap())).unwrap().to_json();
        ["brushes", "entities", "missing_textures"].iter().for_each(|key| assert_eq!(report[key], map[key], "{map}"));
        assert!(!report["warnings"].to_string().contains("left out"), "{report}");
    }
}
