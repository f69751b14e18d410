//! The peers' scene (see their README), and the ordinary project that it turns into.

use std::{
    fs,
    path::{Path, PathBuf},
};

use glam::{Vec2, Vec3};
use ridgeline_formats::{
    import_settings::{Axis, ColliderKind, ImportSettings, Origin},
    io::source::Files,
    model::write::{self, MorphCorner, MorphModel, MorphPose},
    project::{
        Environment, Heights, Id, Level, Project, Terrain, TerrainLayer,
        definitions::EnemyConfig,
        object::{Billboard, Enemy, Object, ObjectKind, Patrol, Prop},
    },
};
use ridgeline_sim::angles::yaw_of;
use serde::Deserialize;

pub(crate) const CHARACTER: &str = "assets/character.md2";
pub(crate) const ENEMY: &str = "walker";
const BOX: &str = "assets/box.obj";
const CUBE: &str = "mtllib box.mtl\nusemtl box\nvt 0 0\nvt 1 0\nvt 1 1\nvt 0 1
v -.5 -.5 -.5\nv .5 -.5 -.5\nv .5 -.5 .5\nv -.5 -.5 .5\nv -.5 .5 -.5\nv .5 .5 -.5\nv .5 .5 .5\nv -.5 .5 .5
f 1/1 2/2 3/3 4/4\nf 8/1 7/2 6/3 5/4\nf 1/1 5/2 6/3 2/4\nf 2/1 6/2 7/3 3/4\nf 3/1 7/2 8/3 4/4\nf 4/1 8/2 5/3 1/4\n";

#[derive(Deserialize)]
pub(crate) struct PeerScene {
    #[serde(skip)]
    pub folder: PathBuf,
    terrain: TerrainSettings,
    pub agent: Agent,
    pub view: ViewSettings,
    boxes: Vec<Block>,
    trees: Vec<Tree>,
    pub enemies: Vec<Vec3>,
    pub paths: Vec<PathQuery>,
    pub rays: Vec<Ray>,
    pub camera: Vec<Viewpoint>,
    character: Character,
}

#[derive(Deserialize)]
struct TerrainSettings {
    samples: usize,
    height_range: (f32, f32),
}

#[derive(Deserialize)]
pub(crate) struct Agent {
    radius: f32,
    height: f32,
    max_slope_deg: f32,
    step: f32,
    speed: f32,
}

#[derive(Deserialize)]
pub(crate) struct ViewSettings {
    pub fov_y_deg: f32,
    fog: (f32, f32),
    sun_dir: Vec3,
    ground_tile: f32,
}

#[derive(Deserialize)]
struct Block {
    pos: Vec3,
    size: Vec3,
    yaw: f32,
}

#[derive(Deserialize)]
struct Tree {
    pos: Vec3,
    size: Vec2,
}

#[derive(Deserialize)]
pub(crate) struct PathQuery {
    pub start: Vec3,
    pub goal: Vec3,
}

#[derive(Deserialize)]
pub(crate) struct Ray {
    pub origin: Vec3,
    pub dir: Vec3,
    pub max: f32,
}

#[derive(Deserialize)]
pub(crate) struct Viewpoint {
    pub pos: Vec3,
    pub look_at: Vec3,
}

#[derive(Deserialize)]
struct Character {
    pose_a: Vec<Vec3>,
    pose_b: Vec<Vec3>,
    uvs: Vec<Vec2>,
    triangles: Vec<[u16; 3]>,
}

pub(crate) fn enemy(feet: Vec3, patrol: Patrol) -> Object {
    Object::new(ObjectKind::Enemy(Enemy { kind: ENEMY.into(), patrol }), feet)
}

impl PeerScene {
    pub(crate) fn read(folder: &Path) -> Self {
        let scene = serde_json::from_slice(&fs::read(folder.join("scene.json")).unwrap()).unwrap();
        Self { folder: folder.into(), ..scene }
    }

    pub(crate) fn to_project(&self) -> Files {
        let mut project = Project::default();
        project.game.levels = vec!["scene".into()];
        let Agent { radius, height, max_slope_deg, step, speed } = self.agent;
        let player = &mut project.definitions.player;
        (player.radius, player.height, player.steepest_slope, player.step_height) =
            (radius, height, max_slope_deg, step);
        let (model, walk_speed, run_speed) = (CHARACTER.into(), speed, speed);
        let kind = EnemyConfig { model, radius, height, walk_speed, run_speed, ..Default::default() };
        project.definitions.enemies.insert(ENEMY.into(), kind);
        let (up, facing) = (Some(Axis::Y), Some(Axis::MinusZ));
        let as_made = ImportSettings { scale: Some(1.0), up, facing, origin: Origin::AsInFile, ..Default::default() };
        project.imports.insert(BOX.into(), ImportSettings { volume: ColliderKind::Box, ..as_made.clone() });
        project.imports.insert(CHARACTER.into(), as_made);

        let mut files = project.to_files().unwrap();
        files.extend(self.level().to_files("scene").unwrap());
        for name in ["ground.png", "box.png", "tree.png", "skin.png"] {
            files.insert(format!("assets/{name}"), fs::read(self.folder.join(name)).unwrap());
        }
        files.insert(BOX.into(), CUBE.into());
        files.insert("assets/box.mtl".into(), "newmtl box\nKd 1 1 1\nmap_Kd box.png\n".into());
        files.insert(CHARACTER.into(), self.character.to_md2());
        files
    }

    fn level(&self) -> Level {
        let (raw, side) = (fs::read(self.folder.join("height.raw")).unwrap(), self.terrain.samples);
        let heights = Heights::from_fn(side, side, |x, z| u16::from_le_bytes(raw.as_chunks().0[z * side + x]));
        let texture = "assets/ground.png".into();
        let layer = TerrainLayer { texture, size: self.view.ground_tile, ..TerrainLayer::default() };
        let terrain = Terrain { range: self.terrain.height_range, layers: vec![layer], heights, ..Terrain::default() };
        let environment = Environment {
            sun_yaw: yaw_of(-self.view.sun_dir),
            sun_elevation: (-self.view.sun_dir.y).asin().to_degrees(),
            sunlight: [225; 3],
            ambient: [110; 3],
            fog: self.view.fog,
            ..Environment::default()
        };

        let boxes = self.boxes.iter().map(|block| {
            let placed = Object::new(ObjectKind::Prop(Prop { model: BOX.into(), ..Prop::default() }), block.pos);
            Object { scale: block.size, rotation: Vec3::Y * block.yaw.to_degrees(), ..placed }
        });
        let trees = self.trees.iter().map(|tree| {
            let kind = ObjectKind::Billboard(Billboard { texture: "assets/tree.png".into(), ..Billboard::default() });
            Object { scale: tree.size.extend(tree.size.x), ..Object::new(kind, tree.pos) }
        });
        let enemies = self.enemies.iter().map(|&feet| enemy(feet, Patrol::Stand));
        let on_ground = |view: &Viewpoint| view.pos.with_y(terrain.height_at(view.pos.x, view.pos.z));
        let rotation = Vec3::Y * yaw_of(self.camera[0].look_at - self.camera[0].pos);
        let start = Object { rotation, ..Object::new(ObjectKind::Start, on_ground(&self.camera[0])) };
        let exit = Object { scale: Vec3::splat(3.0), ..Object::new(ObjectKind::Exit, on_ground(&self.camera[110])) };
        let objects = [start, exit].into_iter().chain(boxes).chain(trees).chain(enemies);
        Level { objects: (1..).map(Id).zip(objects).collect(), terrain, environment, ..Level::default() }
    }
}

impl Character {
    fn to_md2(&self) -> Vec<u8> {
        let corner =
            |point: u16| MorphCorner { point, texel: (self.uvs[usize::from(point)] * 255.0).as_u16vec2().into() };
        let frame = |name: &str, points: &[Vec3]| MorphPose { name: name.into(), points: points.into() };
        let model = MorphModel {
            skin_size: [256, 256],
            triangles: self.triangles.iter().map(|triangle| triangle.map(corner)).collect(),
            frames: vec![frame("stand1", &self.pose_a), frame("stand2", &self.pose_b)],
        };
        write::md2(CHARACTER, &model, &["skin.png"]).unwrap()
    }
}
