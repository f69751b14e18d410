"""Bake a building's diffuse light with Cycles (format: README.md). Blender runs this."""
import argparse
import json
import math
import statistics
import sys
import time
from typing import Any

import bpy
from mathutils import Vector

Json = dict[str, Any]
Light = list[list[float]]
Span = tuple[int, int]

REFERENCE_SAMPLES = 4096
# Russian roulette ends nearly every path sooner.
BOUNCES = 32
ATLAS_WIDTH = 256
# A Cycles lamp of this many watts gives a light of 1 at 1 m. `calibrate` checks it.
UNIT_WATTS = 4 * math.pi**2
# A spot is at full strength within this share of its cone.
SPOT_CORE = 0.75


def z_up(point: list[float]) -> Vector:
    x, y, z = point
    return Vector((x, -z, y))


def add_node(tree: bpy.types.NodeTree, kind: str, inputs: dict, **settings: object) -> bpy.types.Node:
    """Each input is a value, or a socket to link."""
    node = tree.nodes.new("ShaderNode" + kind)
    for name, value in settings.items():
        setattr(node, name, value)
    for name, value in inputs.items():
        if isinstance(value, bpy.types.NodeSocket):
            tree.links.new(value, node.inputs[name])
        else:
            node.inputs[name].default_value = value
    return node


def calculate(tree: bpy.types.NodeTree, operation: str, *inputs: object, clamp: bool = False) -> bpy.types.NodeSocket:
    return add_node(tree, "Math", dict(enumerate(inputs)), operation=operation, use_clamp=clamp).outputs[0]


def empty_tree(owner: bpy.types.ID) -> bpy.types.NodeTree:
    owner.use_nodes = True
    owner.node_tree.nodes.clear()
    return owner.node_tree


def place(data: bpy.types.ID, position: Vector) -> bpy.types.Object:
    placed = bpy.data.objects.new(data.name, data)
    placed.location = position
    bpy.context.scene.collection.objects.link(placed)
    return placed


def add_lamp(lamp: Json) -> None:
    data = bpy.data.lights.new("lamp", "POINT")
    data.energy, data.shadow_soft_size = UNIT_WATTS, lamp["radius"]
    tree = empty_tree(data)
    # The constant output undoes the inverse square: it is the strength times the squared length of the ray.
    squared = add_node(tree, "LightFalloff", {"Strength": 1.0}).outputs["Constant"]
    fade = calculate(tree, "MULTIPLY_ADD", squared, -1 / lamp["range"] ** 2, 1.0, clamp=True)
    strength = calculate(tree, "MULTIPLY", calculate(tree, "MULTIPLY", fade, fade), squared)
    if lamp["cone_deg"]:
        # Cycles' own spot is a disc, which also dims by the cosine from its axis.
        outwards, half = add_node(tree, "NewGeometry", {}).outputs["Incoming"], math.radians(lamp["cone_deg"] / 2)
        cosine = add_node(tree, "VectorMath", {0: outwards, 1: z_up(lamp["dir"])}, operation="DOT_PRODUCT")
        ends = {0: cosine.outputs["Value"], 1: math.cos(half), 2: math.cos(half * SPOT_CORE)}
        beam = add_node(tree, "MapRange", ends, interpolation_type="SMOOTHSTEP")
        strength = calculate(tree, "MULTIPLY", strength, beam.outputs[0])
    emission = add_node(tree, "Emission", {"Color": (*lamp["light"], 1), "Strength": strength})
    add_node(tree, "OutputLight", {"Surface": emission.outputs[0]})
    place(data, z_up(lamp["pos"]))


def add_sun(sun: Json) -> None:
    data = bpy.data.lights.new("sun", "SUN")
    data.color, data.energy = sun["light"], math.pi
    place(data, Vector()).rotation_euler = z_up(sun["towards"]).to_track_quat("Z", "Y").to_euler()


def set_sky(sky: Json) -> None:
    world = bpy.context.scene.world = bpy.data.worlds.new("sky")
    # So even a sky is found sooner by the paths themselves, which leaves all the shadow rays to the lamps.
    world.cycles.sampling_method = "NONE"
    tree = empty_tree(world)
    way = add_node(tree, "SeparateXYZ", {0: add_node(tree, "TexCoord", {}).outputs["Generated"]})
    below, above = (add_node(tree, "Background", {"Color": (*sky[half], 1)}).outputs[0] for half in ("below", "above"))
    mixed = add_node(tree, "MixShader", {0: calculate(tree, "GREATER_THAN", way.outputs["Z"], 0.0), 1: below, 2: above})
    add_node(tree, "OutputWorld", {"Surface": mixed.outputs[0]})


def pack(patches: list[Json]) -> tuple[list[tuple[int, int]], int]:
    """Return where each patch begins in the atlas, and the atlas's height."""
    places, x, y, shelf = {}, 0, 0, 0
    for index in sorted(range(len(patches)), key=lambda index: -patches[index]["size"][1]):
        width, height = patches[index]["size"]
        if x + width > ATLAS_WIDTH:
            x, y, shelf = 0, y + shelf, 0
        places[index], x, shelf = (x, y), x + width, max(shelf, height)
    return [places[index] for index in range(len(patches))], y + shelf


def squarish_tiles(width: int, height: int) -> list[tuple[Span, Span]]:
    """Cycles folds a texel's samples into its triangle, and in a long thin one they would land far from the texel."""

    def spans(length: int) -> list[Span]:
        count = round(length / min(width, height))
        return [(length * index // count, length * (index + 1) // count) for index in range(count)]

    return [(columns, rows) for columns in spans(width) for rows in spans(height)]


class Scene:
    def __init__(self, building: Json) -> None:
        bpy.ops.wm.read_factory_settings(use_empty=True)
        scene = bpy.context.scene
        scene.render.engine = "CYCLES"
        cycles = scene.cycles
        cycles.max_bounces = cycles.diffuse_bounces = BOUNCES
        cycles.use_adaptive_sampling = cycles.use_denoising = False
        cycles.sample_clamp_indirect = 0
        for lamp in building["lamps"]:
            add_lamp(lamp)
        if building["sun"]:
            add_sun(building["sun"])
        set_sky(building["sky"])
        self.patches = building["patches"]
        self.places, self.height = pack(self.patches)
        self.atlas = bpy.data.images.new("atlas", ATLAS_WIDTH, self.height, float_buffer=True)
        self.add_mesh()

    def add_mesh(self) -> None:
        albedos = sorted({tuple(patch["albedo"]) for patch in self.patches})
        corners, uvs, materials = [], [], []
        for patch, (x, y) in zip(self.patches, self.places):
            (width, height), (across, up) = patch["size"], map(z_up, patch["steps"])
            for columns, rows in squarish_tiles(width, height):
                materials.append(albedos.index(tuple(patch["albedo"])))
                for column, row in ((columns[a], rows[b]) for a, b in ((0, 0), (1, 0), (1, 1), (0, 1))):
                    corners.append(z_up(patch["corner"]) + across * column + up * row)
                    uvs += [(x + column) / ATLAS_WIDTH, (y + row) / self.height]
        mesh = bpy.data.meshes.new("building")
        mesh.from_pydata(corners, [], [range(first, first + 4) for first in range(0, len(corners), 4)])
        mesh.uv_layers.new().data.foreach_set("uv", uvs)
        for albedo in albedos:
            material = bpy.data.materials.new("wall")
            tree = empty_tree(material)
            diffuse = add_node(tree, "BsdfDiffuse", {"Color": (*albedo, 1)})
            add_node(tree, "OutputMaterial", {"Surface": diffuse.outputs[0]})
            tree.nodes.active = add_node(tree, "TexImage", {}, image=self.atlas)
            mesh.materials.append(material)
        mesh.polygons.foreach_set("material_index", materials)
        placed = bpy.context.view_layer.objects.active = place(mesh, Vector())
        placed.select_set(True)

    def bake(self, samples: int, seed: int) -> float:
        """Return the milliseconds that it took."""
        bpy.context.scene.cycles.samples, bpy.context.scene.cycles.seed = samples, seed
        start = time.perf_counter()
        bpy.ops.object.bake(type="DIFFUSE", pass_filter={"DIRECT", "INDIRECT"}, margin=0)
        return (time.perf_counter() - start) * 1e3

    def light(self) -> Light:
        """Patch by patch, and row by row."""
        pixels, light = self.atlas.pixels[:], []
        for patch, (x, y) in zip(self.patches, self.places):
            width, height = patch["size"]
            starts = (((y + row) * ATLAS_WIDTH + x + column) * 4 for row in range(height) for column in range(width))
            light += [list(pixels[start : start + 3]) for start in starts]
        return light


def luminance(colour: list[float]) -> float:
    return 0.2126 * colour[0] + 0.7152 * colour[1] + 0.0722 * colour[2]


def mean_error(light: Light, reference: Light) -> float:
    return statistics.fmean(abs(luminance(found) / luminance(true) - 1) for found, true in zip(light, reference))


def calibrate() -> None:
    """Check each kind of light on its own, over a bare floor, against the formula that it stands for."""
    floor = {"corner": [0, 0, 0], "steps": [[0, 0, 0.05], [0.05, 0, 0]], "size": [1, 80], "albedo": [0.5] * 3}
    lamp = {"pos": [0, 3, 0], "dir": [0, -1, 0], "light": [2, 2, 2], "range": 7, "radius": 0.12, "cone_deg": None}
    dark = {"patches": [floor], "lamps": [], "sun": None, "sky": {"above": [0] * 3, "below": [0] * 3}}
    squares = [9 + ((row + 0.5) * 0.05) ** 2 for row in range(80)]
    cosines = [3 / math.sqrt(square) for square in squares]
    point = [2 * (1 - square / 49) ** 2 * cosine for square, cosine in zip(squares, cosines)]
    edge, core = math.cos(math.radians(45)), math.cos(math.radians(45 * SPOT_CORE))
    shares = [min(max((cosine - edge) / (core - edge), 0), 1) for cosine in cosines]
    spot = [light * share * share * (3 - 2 * share) for light, share in zip(point, shares)]
    for change, expected in (
        ({"lamps": [lamp]}, point),
        ({"lamps": [lamp | {"cone_deg": 90}]}, spot),
        ({"sun": {"towards": [0.6, 0.8, 0], "light": [1.25] * 3}}, [1.0] * 80),
        ({"sky": {"above": [0.5] * 3, "below": [9] * 3}}, [0.5] * 80),
    ):
        scene = Scene(dark | change)
        scene.bake(512, 0)
        worst = max(abs(luminance(found) - true) for found, true in zip(scene.light(), expected)) / max(expected)
        if worst > 0.02:
            raise ValueError(f"unequal work: Cycles is {worst:.1%} off with {change}")


def time_to_reach(scene: Scene, reference: Light, wanted: float) -> Json:
    """Double the samples until the error is small enough, and interpolate between the last two bakes."""
    scene.bake(1, 1)
    # What a bake takes however few its samples is spent on setting the scene up.
    one, nine = (statistics.median(scene.bake(samples, 1) for _ in range(3)) for samples in (1, 9))
    set_up = max(one - (nine - one) / 8, 0)
    steps = []
    while len(steps) < 2 or steps[-1]["error"] > wanted:
        samples = 2 ** len(steps)
        if samples >= REFERENCE_SAMPLES:
            raise ValueError(f"the reference is too noisy to measure an error of {wanted:.1%}")
        took = scene.bake(samples, 1) - set_up
        steps.append({"samples": samples, "ms": took, "error": mean_error(scene.light(), reference)})
    before, after = steps[-2:]
    share = 2 ** (math.log(wanted / after["error"]) / math.log(after["error"] / before["error"]))
    return {"ms": after["ms"] * share, "samples": after["samples"] * share, "set_up_ms": set_up, "steps": steps}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("building", type=argparse.FileType())
    parser.add_argument("--reference", type=argparse.FileType())
    parser.add_argument("--error", type=float)
    parser.add_argument("--out", required=True)
    arguments = parser.parse_args(sys.argv[sys.argv.index("--") + 1 :])
    if arguments.reference:
        scene = Scene(json.load(arguments.building))
        result = time_to_reach(scene, json.load(arguments.reference)["light"], arguments.error)
    else:
        calibrate()
        scene = Scene(json.load(arguments.building))
        scene.bake(REFERENCE_SAMPLES, 0)
        result = {"light": scene.light()}
    with open(arguments.out, "w") as file:
        print(json.dumps(result), file=file)


main()
