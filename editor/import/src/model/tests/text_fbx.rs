//! Writes small text FBX files.

use ridgeline_formats::model::Model;

use super::{files, load};

pub(super) const ROOT: usize = 0;
pub(super) const METRES: (&str, &str) = ("UnitScaleFactor", "100");
const TICKS_PER_SECOND: f64 = 46_186_158_000.0;
const IDENTITY: [f32; 16] = [1., 0., 0., 0., 0., 1., 0., 0., 0., 0., 1., 0., 0., 0., 0., 1.];

/// Two units wide and one high, facing +Z, with its bottom left corner at the origin.
pub(super) const QUAD: &str =
    "Vertices: *12 { a: 0,0,0, 2,0,0, 2,1,0, 0,1,0 }\nPolygonVertexIndex: *4 { a: 0,1,2,-4 }\n";

/// Names with their numbers, written with commas.
pub(super) type Properties<'a> = &'a [(&'a str, &'a str)];

fn properties(list: Properties) -> String {
    let kind = |value: &str| match value {
        _ if value.starts_with('"') => "KString",
        _ if value.contains(',') => "Vector3D",
        _ => "Number",
    };
    let lines = list.iter().map(|(name, value)| format!("P: \"{name}\", \"{}\", \"\", \"A\", {value}\n", kind(value)));
    format!("Properties70: {{\n{}}}\n", String::from_iter(lines))
}

pub(super) fn array(name: &str, values: &[impl ToString]) -> String {
    format!("{name}: *{} {{ a: {} }}\n", values.len(), Vec::from_iter(values.iter().map(ToString::to_string)).join(","))
}

/// Values for each corner of each face.
pub(super) fn layer(kind: &str, index: usize, name: &str, values: String) -> String {
    let mapping = "MappingInformationType: \"ByPolygonVertex\"\nReferenceInformationType: \"Direct\"";
    format!("LayerElement{kind}: {index} {{\nName: \"{name}\"\n{mapping}\n{values}}}\n")
}

pub(super) struct TextFbx {
    settings: String,
    objects: Vec<String>,
    connections: String,
}

impl TextFbx {
    /// In metres, with Y up.
    pub(super) fn new() -> Self {
        Self::with_settings(&[METRES])
    }

    pub(super) fn with_settings(settings: Properties) -> Self {
        Self { settings: properties(settings), objects: Vec::new(), connections: String::new() }
    }

    pub(super) fn add(&mut self, [kind, name, class]: [&str; 3], list: Properties, body: &str) -> usize {
        let id = self.objects.len() + 1;
        self.objects.push(format!("{kind}: {id}, \"{kind}::{name}\", \"{class}\" {{\n{}{body}}}\n", properties(list)));
        id
    }

    pub(super) fn connect(&mut self, child: usize, parent: usize) -> usize {
        self.connections += &format!("C: \"OO\",{child},{parent}\n");
        child
    }

    pub(super) fn connect_to_property(&mut self, child: usize, parent: usize, property: &str) {
        self.connections += &format!("C: \"OP\",{child},{parent}, \"{property}\"\n");
    }

    pub(super) fn geometry(&mut self, body: &str) -> usize {
        self.add(["Geometry", "", "Mesh"], &[], body)
    }

    pub(super) fn object(&mut self, name: &str, geometry: usize, list: Properties) -> usize {
        let node = self.add(["Model", name, "Mesh"], list, "");
        self.connect(geometry, node);
        self.connect(node, ROOT)
    }

    pub(super) fn quad(&mut self, name: &str, list: Properties) -> usize {
        let geometry = self.geometry(QUAD);
        self.object(name, geometry, list)
    }

    pub(super) fn material(&mut self, node: usize, list: Properties) -> usize {
        let material = self.add(["Material", "paint", ""], list, "ShadingModel: \"phong\"\n");
        self.connect(material, node)
    }

    pub(super) fn texture(&mut self, material: usize, slot: &str, path: &str, list: Properties) -> usize {
        let texture = self.add(["Texture", "file1", ""], list, &format!("RelativeFilename: \"{path}\"\n"));
        self.connect_to_property(texture, material, slot);
        texture
    }

    pub(super) fn bone(&mut self, name: &str, parent: usize, list: Properties) -> usize {
        let node = self.add(["Model", name, "LimbNode"], list, "");
        let attribute = self.add(["NodeAttribute", name, "LimbNode"], &[], "");
        self.connect(attribute, node);
        self.connect(node, parent)
    }

    /// Binds `points` to a bone that stands `height` above the origin.
    pub(super) fn skin(&mut self, geometry: usize, bone: usize, height: f32, points: &[u32]) {
        let skin = self.add(["Deformer", "", "Skin"], &[], "");
        let [mut to_bone, mut to_world] = [IDENTITY; 2];
        (to_bone[13], to_world[13]) = (-height, height);
        let weights = [array("Indexes", points), array("Weights", &vec![1; points.len()])];
        let body = [weights, [array("Transform", &to_bone), array("TransformLink", &to_world)]].concat().concat();
        let cluster = self.add(["Deformer", "", "Cluster"], &[], &body);
        self.connect(skin, geometry);
        self.connect(cluster, skin);
        self.connect(bone, cluster);
    }

    /// One curve, straight between `keys` of seconds and values. `channel` is such as `["Lcl Rotation", "Z"]`.
    pub(super) fn take(&mut self, name: &str, span: [f64; 2], target: usize, channel: [&str; 2], keys: &[(f64, f32)]) {
        let ticks = |seconds: f64| (seconds * TICKS_PER_SECOND) as i64;
        let [start, stop] = span.map(|seconds| ticks(seconds).to_string());
        let stack = self.add(["AnimationStack", name, ""], &[("LocalStart", &start), ("LocalStop", &stop)], "");
        let layer = self.add(["AnimationLayer", "", ""], &[], "");
        let values = self.add(["AnimationCurveNode", "", ""], &[], "");
        let (times, keys): (Vec<i64>, Vec<f32>) = keys.iter().map(|&(time, value)| (ticks(time), value)).unzip();
        let body = [
            array("KeyTime", &times),
            array("KeyValueFloat", &keys),
            array("KeyAttrFlags", &[4]),
            array("KeyAttrDataFloat", &[0; 4]),
            array("KeyAttrRefCount", &[keys.len()]),
        ];
        let curve = self.add(["AnimationCurve", "", ""], &[], &body.concat());
        self.connect(layer, stack);
        self.connect(values, layer);
        self.connect_to_property(values, target, channel[0]);
        self.connect_to_property(curve, values, &format!("d|{}", channel[1]));
    }

    pub(super) fn bytes(&self) -> Vec<u8> {
        let Self { settings, objects, connections } = self;
        let header = "; FBX 7.4.0 project file\nFBXHeaderExtension: {\nFBXVersion: 7400\n}";
        let objects = objects.concat();
        format!(
            "{header}\nGlobalSettings: {{\n{settings}}}\nObjects: {{\n{objects}}}\nConnections: {{\n{connections}}}\n"
        )
        .into()
    }

    #[track_caller]
    pub(super) fn load(&self) -> Model {
        load(&files([("a.fbx", self.bytes())]), "a.fbx")
    }
}

/// In centimetres: a quad whose top follows a bone that swings a quarter turn in a second.
pub(super) fn waving_flag() -> TextFbx {
    let mut fbx = TextFbx::with_settings(&[("UnitScaleFactor", "1")]);
    let geometry =
        fbx.geometry("Vertices: *12 { a: 0,0,0, 50,0,0, 50,200,0, 0,200,0 }\nPolygonVertexIndex: *4 { a: 0,1,2,-4 }\n");
    let flag = fbx.object("flag", geometry, &[]);
    fbx.material(flag, &[("DiffuseColor", "1,0,0")]);
    let hips = fbx.bone("mixamorig:Hips", ROOT, &[]);
    let spine = fbx.bone("mixamorig:Spine", hips, &[("Lcl Translation", "0,100,0")]);
    fbx.bone("handslot.r", spine, &[]);
    fbx.skin(geometry, spine, 100.0, &[2, 3]);
    fbx.take("Wave", [0.0, 1.0], spine, ["Lcl Rotation", "Z"], &[(0.0, 0.0), (1.0, 90.0)]);
    fbx
}
