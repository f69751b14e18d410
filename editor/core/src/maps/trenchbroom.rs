//! A game configuration for TrenchBroom: its settings, an FGD made from the table, and copies of the project's textures.

use std::{collections::BTreeMap, fmt::Write, path::Path, sync::Arc};

use ridgeline_formats::{
    AssetPath, Error, Result,
    assets::{AssetKind, Assets, import::list_assets},
    images::Image,
    io::{
        source::{Files, Source},
        store::{self, Disk},
    },
    project::Project,
};
use serde_json::json;

use super::{
    light_units::START_OFF,
    {
        convert::{DIFFICULTY_FLAGS, FEET},
        table::{EntityTable, Role, split_flag},
        textures::texels_of,
    },
};

const CONFIG_FILE: &str = "GameConfig.cfg";
const FGD_FILE: &str = "Ridgeline.fgd";
const SPECIAL_TEXTURES: [(&str, [u8; 3]); 4] =
    [("clip", [190, 70, 150]), ("skip", [210, 190, 70]), ("sky", [90, 150, 220]), ("trigger", [220, 120, 50])];

const TARGETS: &str = "\ttarget(target_destination) : \"What it triggers\"
\tkilltarget(target_destination) : \"What it removes\"
\tdelay(float) : \"Seconds before it does so\"
\tmessage(string) : \"Message\"\n";
const NAME: &str = "\ttargetname(target_source) : \"Name\"\n";

pub(super) fn game_name(project: &Project) -> String {
    let title = project.game.title.replace(char::is_control, " ");
    if title.trim().is_empty() { "Ridgeline".into() } else { title }
}

/// What a map calls one of the project's pictures.
pub(super) fn texture_name(picture: &AssetPath) -> String {
    AssetPath::join(picture.folder(), picture.stem()).trim_start_matches("assets/").into()
}

/// Writes it into a folder that is new, is empty or holds an earlier one. Returns how many textures it has.
pub fn export_game_config(
    source: &Arc<dyn Source>,
    project: &Project,
    folder: &Path,
    disk: &dyn Disk,
) -> Result<usize> {
    if std::fs::read_dir(folder).is_ok_and(|mut it| it.next().is_some()) && !folder.join(FGD_FILE).exists() {
        return Err(Error::new(folder.display(), "this folder holds other files; choose a new or empty one"));
    }
    let (table, assets) = (EntityTable::read(&**source)?, Assets::new(source.clone(), project.imports.clone()));
    let mut files = Files::new();
    for (picture, _) in list_assets(&**source).iter().filter(|(_, kind)| *kind == AssetKind::Texture) {
        let (Ok(image), Some(texels)) = (assets.texture(picture), texels_of(&assets, picture)) else { continue };
        let first_frame =
            Image::from_fn(image.width, texels.y as u32, |x, y| image.pixels[(y * image.width + x) as usize]);
        files.insert(format!("game/textures/{}.png", texture_name(picture)), first_frame.to_png()?);
    }
    let count = files.len();
    for (name, colour) in SPECIAL_TEXTURES {
        let striped = Image::from_fn(64, 64, |x, y| {
            let [red, green, blue] = colour.map(|part| if (x + y) % 32 < 16 { part } else { part / 4 * 3 });
            [red, green, blue, 255]
        });
        files.insert(format!("game/textures/special/{name}.png"), striped.to_png()?);
    }
    files.insert(CONFIG_FILE.into(), game_config(project).into());
    files.insert(FGD_FILE.into(), fgd(&table).into());
    std::fs::create_dir_all(folder).map_err(|error| Error::io(folder, &error))?;
    store::commit(disk, folder, &files)?;
    Ok(count)
}

fn game_config(project: &Project) -> String {
    let face = |name: &str| json!({"name": name, "attribs": ["transparent"], "match": "material", "pattern": name});
    let config = json!({
        "version": 9,
        "name": game_name(project),
        "fileformats": [{"format": "Valve"}, {"format": "Standard"}],
        "filesystem": {"searchpath": "game", "packageformat": {"extension": ".zip", "format": "zip"}},
        "materials": {"root": "textures", "extensions": [".png"]},
        "entities": {"definitions": [FGD_FILE], "defaultcolor": "0.6 0.6 0.6 1.0"},
        "tags": {
            "brush": [{
                "name": "trigger", "attribs": ["transparent"], "match": "classname", "pattern": "trigger*",
                "material": "special/trigger",
            }],
            "brushface": [face("clip"), face("skip")],
        },
    });
    format!("{config:#}\n")
}

/// How TrenchBroom shows and edits the entities of a role.
struct Class {
    about: String,
    /// The box of a point entity. None for a brush entity.
    size: Option<[[f32; 3]; 2]>,
    colour: &'static str,
    keys: String,
    flags: Vec<(u32, String)>,
}

fn number(key: &str, about: &str, default: f32) -> String {
    format!("\t{key}(float) : \"{about}\" : \"{default}\"\n")
}

fn class_of(role: &Role) -> Class {
    let angle = "\tangle(float) : \"Direction: -1 is up and -2 down\"\n";
    let wired = format!("{NAME}{TARGETS}");
    let mover = |speed, lip, wait| {
        let health = number("health", "Above 0, it is shot to set it off", 0.0);
        let wait = number("wait", "Seconds before it returns: -1 is never", wait);
        [wired.clone(), angle.into(), number("speed", "Speed", speed), number("lip", "Lip", lip), wait, health].concat()
    };
    let brush = |about: &str, keys: String, flags: &[(u32, &str)]| {
        let flags = flags.iter().map(|(flag, about)| (*flag, about.to_string())).collect();
        Class { about: about.into(), size: None, colour: "0 160 200", keys, flags }
    };
    let point = |about: &str, colour, size, keys| Class { size: Some(size), colour, ..brush(about, keys, &[]) };
    let (small, body) = ([[-8.0; 3], [8.0; 3]], |width: f32, height: f32| {
        [[-width / 2.0, -width / 2.0, -FEET], [width / 2.0, width / 2.0, height - FEET]]
    });
    let item = |at: glam::Vec3| [[at.x - 16.0, at.y - 16.0, at.z], [at.x + 16.0, at.y + 16.0, at.z + 32.0]];
    match role {
        Role::Brushes(contents) => brush(&format!("Brushes: {}", contents.name()), String::new(), &[]),
        Role::Wall(contents) => brush(&format!("One object: {}", contents.name()), NAME.into(), &[]),
        Role::Breakable => {
            brush("Breaks when it is shot", wired.clone() + number("health", "Health", 20.0).as_str(), &[])
        }
        Role::Ladder => brush("Climbable area", String::new(), &[]),
        Role::Door { keys } => {
            let mut door =
                brush("Door", mover(100.0, 8.0, 3.0), &[(1, "Starts open"), (4, "Not linked"), (32, "Toggles")]);
            door.flags.extend(keys.iter().map(|(flag, key)| (*flag, format!("Needs {key}"))));
            door
        }
        Role::SecretDoor => {
            let keys = [
                wired.clone(),
                angle.into(),
                number("t_width", "First move", 0.0),
                number("t_length", "Second move", 0.0),
            ];
            brush(
                "Secret door",
                keys.concat(),
                &[(1, "Stays open"), (2, "Left first"), (4, "Down first"), (16, "Always shootable")],
            )
        }
        Role::Button => brush("Button", mover(40.0, 4.0, 1.0), &[]),
        Role::Lift => brush(
            "Lift, drawn at its top",
            [NAME.into(), number("speed", "Speed", 150.0), number("height", "Rise", 0.0)].concat(),
            &[],
        ),
        Role::Train => {
            brush("Platform that follows path corners", wired.clone() + number("speed", "Speed", 100.0).as_str(), &[])
        }
        Role::PathCorner => {
            point("Point of a path", "160 100 40", small, wired.clone() + number("wait", "Seconds here", 0.0).as_str())
        }
        Role::Trigger { repeats: true } => brush(
            "Fires each time",
            wired.clone() + number("wait", "Seconds between", 0.2).as_str(),
            &[(1, "Not by touch")],
        ),
        Role::Trigger { repeats: false } => brush("Fires once", wired.clone(), &[(1, "Not by touch")]),
        Role::Relay => point("Passes a trigger on", "220 120 50", small, wired.clone()),
        Role::Counter => Class {
            flags: vec![(1, "No message".into())],
            ..point(
                "Fires once it has been triggered enough",
                "220 120 50",
                small,
                wired.clone() + number("count", "Times", 2.0).as_str(),
            )
        },
        Role::Secret => brush("Secret", wired.clone(), &[]),
        Role::Teleport => brush("Teleporter", wired.clone(), &[(1, "Player only")]),
        Role::Push => brush(
            "Pushes the player",
            angle.to_owned() + number("speed", "A tenth of the speed", 1000.0).as_str(),
            &[(1, "Once")],
        ),
        Role::Hurt => brush("Hurt zone", NAME.to_owned() + number("dmg", "Damage a second", 5.0).as_str(), &[]),
        Role::Exit => brush("Exit", "\tmap(string) : \"Level to go to, if not the next\"\n".into(), &[]),
        Role::Shooter { .. } => point(
            "Trap",
            "200 60 60",
            small,
            [NAME.into(), angle.into(), number("wait", "Seconds between", 1.0)].concat(),
        ),
        Role::Start => point("Player start", "0 220 0", body(32.0, 56.0), angle.into()),
        Role::SpareStart => point("Player start, if there is no other", "0 140 0", body(32.0, 56.0), angle.into()),
        Role::Marker => point("A place for others to name", "160 160 160", small, format!("{NAME}{angle}")),
        Role::Emitter(emitter) => point(emitter.preset.name(), "255 170 110", small, String::new()),
        Role::Sound(_) => point("Looping sound", "120 210 255", small, String::new()),
        Role::Ignore => point("Not imported", "100 100 100", small, String::new()),
        Role::Light { light, .. } => {
            let keys = [
                NAME.into(),
                number("light", "Brightness and reach", *light),
                number("wait", "Divides its reach", 1.0),
                number("style", "1 flame, 2 pulse, 4 strobe, 10 faulty", 0.0),
                number("angle", "Degrees across a spot light", 40.0),
                "\tmangle(string) : \"Yaw and pitch of a spot light\"\n\t_color(color255) : \"Colour\"\n".into(),
            ];
            Class {
                flags: vec![(START_OFF, "Starts off".into())],
                ..point("Light", "255 240 120", small, keys.concat())
            }
        }
        Role::Enemy { kind, size, .. } => {
            point(&format!("Enemy: {kind}"), "220 0 0", body(size.0, size.1), wired.clone() + angle)
        }
        Role::Pickup { kind, offset } => point(&format!("Pickup: {kind}"), "60 100 240", item(*offset), wired.clone()),
        Role::Prop { model, offset, .. } => {
            point(&format!("Prop: {}", model.stem()), "160 100 220", item(*offset), wired.clone() + angle)
        }
    }
}

pub(super) fn fgd(table: &EntityTable) -> String {
    let mut classes = BTreeMap::<&str, Class>::new();
    // A plain classname comes before its variants. TrenchBroom defines its groups itself.
    for (key, role) in table.entities.iter().filter(|(key, _)| !key.contains('*') && *key != "func_group") {
        let ((classname, flag), class) = (split_flag(key), class_of(role));
        match classes.get_mut(classname) {
            Some(plain) => plain.flags.push((flag, class.about)),
            None if *role == Role::Ignore => {}
            None => _ = classes.insert(classname, class),
        }
    }
    let mut text = "// Made by Ridgeline from the project's table of map entities.\n".to_owned();
    for (classname, Class { about, size, colour, keys, mut flags }) in classes {
        let corner = |[x, y, z]: [f32; 3]| format!("{x} {y} {z}");
        let kind = size
            .map_or("@SolidClass".into(), |[min, max]| format!("@PointClass size({}, {})", corner(min), corner(max)));
        _ = write!(text, "\n{kind} color({colour}) = {classname} : \"{}\"\n[\n{keys}", about.replace('"', "'"));
        if classname == "worldspawn" {
            text += "\tmessage(string) : \"The level's title\"\n]\n";
            continue;
        }
        flags.extend(DIFFICULTY_FLAGS.map(|(flag, difficulty)| (flag, format!("Not on {difficulty:?}"))));
        flags.sort();
        text += "\tspawnflags(flags) =\n\t[\n";
        flags.iter().for_each(|(flag, about)| _ = writeln!(text, "\t\t{flag} : \"{}\" : 0", about.replace('"', "'")));
        text += "\t]\n]\n";
    }
    text
}
