#!/usr/bin/env python3
"""Write the shared benchmark scene (format: README.md). Y up, metres."""
import argparse
import json
import math
import os
import random
import struct
import zlib
from collections.abc import Callable

Cell = tuple[int, int]

HEIGHT = 40.0
EYE = 1.7
STEEPEST = math.tan(math.radians(38))  # well inside the agents' 45 degree limit


def smooth(t: float) -> float:
    t = min(1.0, max(0.0, t))
    return t * t * (3 - 2 * t)


def noise(rng: random.Random, size: int, period: int) -> Callable[[int, int], float]:
    """Return a value-noise function of (x, z), in 0..1."""
    n = size // period + 2
    grid = [[rng.random() for _ in range(n)] for _ in range(n)]

    def at(x: int, z: int) -> float:
        i, j = x // period, z // period
        u, v = smooth(x / period - i), smooth(z / period - j)
        a, b = grid[j], grid[j + 1]
        return (a[i] + (a[i + 1] - a[i]) * u) * (1 - v) + (b[i] + (b[i + 1] - b[i]) * u) * v
    return at


class Terrain:
    def __init__(self, rng: random.Random, size: int) -> None:
        self.size = size
        hills, knolls, bumps, mesas, sharp = (noise(rng, size, p) for p in (150, 53, 13, 83, 61))
        raw = []
        for z in range(size + 1):
            for x in range(size + 1):
                edge = 0.04 + 0.6 * smooth((sharp(x, z) - 0.45) * 4)  # narrow: cliff, wide: ramp
                mesa = smooth((mesas(x, z) - 0.62) / edge + 0.5)
                raw.append(26 * hills(x, z) + 9 * knolls(x, z) + 0.9 * bumps(x, z) + 9 * mesa)
        low, high = min(raw), max(raw)
        self.samples = [round((h - low) / (high - low) * 65535) for h in raw]

    def corners(self, i: int, j: int) -> list[float]:
        k = j * (self.size + 1) + i
        return [self.samples[k + d] * HEIGHT / 65535 for d in (0, 1, self.size + 1, self.size + 2)]

    def height(self, x: float, z: float) -> float:
        i, j = min(int(x), self.size - 1), min(int(z), self.size - 1)
        u, v = x - i, z - j
        a, b, c, d = self.corners(i, j)
        return a + (b - a) * u + (c - a) * v if u + v <= 1 else d + (c - d) * (1 - u) + (b - d) * (1 - v)

    def gentle(self, i: int, j: int) -> bool:
        a, b, c, d = self.corners(i, j)
        return max(math.hypot(b - a, c - a), math.hypot(c - d, b - d)) < STEEPEST

    def on(self, x: float, z: float, above: float = 0.0) -> list[float]:
        return [round(x, 3), round(self.height(x, z) + above, 3), round(z, 3)]


def open_ground(terrain: Terrain, boxes: list[dict]) -> list[Cell]:
    """The largest connected set of cells that are clear of cliffs, boxes and the border."""
    span = range(terrain.size)
    blocked = {(i, j) for j in span for i in span if not terrain.gentle(i, j)}
    for box in boxes:
        (x, _, z), (w, _, d) = box["pos"], box["size"]
        c, s, r = math.cos(box["yaw"]), math.sin(box["yaw"]), int(math.hypot(w, d) / 2) + 2
        for j in range(int(z) - r, int(z) + r + 1):
            for i in range(int(x) - r, int(x) + r + 1):
                dx, dz = i + 0.5 - x, j + 0.5 - z
                if abs(dx * c - dz * s) < w / 2 + 0.71 and abs(dx * s + dz * c) < d / 2 + 0.71:
                    blocked.add((i, j))
    free = {(i, j) for j in span[2:-2] for i in span[2:-2]}
    free -= {(i + a, j + b) for i, j in blocked for a in (-1, 0, 1) for b in (-1, 0, 1)}
    best = []
    while len(free) > len(best):
        part = [free.pop()]
        for i, j in part:
            for cell in ((i + 1, j), (i - 1, j), (i, j + 1), (i, j - 1)):
                if cell in free:
                    free.remove(cell)
                    part.append(cell)
        best = max(best, part, key=len)
    return sorted(best)


def character() -> dict[str, list]:
    """600 triangles in two poses: six spindles, of which the limbs swing."""
    mesh = {"pose_a": [], "pose_b": [], "normals": [], "uvs": [], "triangles": []}
    parts = [(0, 1.8, 1.5, .13, 0), (0, 1.55, .8, .23, 0), (-.3, 1.45, .75, .07, .5),
             (.3, 1.45, .75, .07, -.5), (-.12, .95, 0, .1, -.4), (.12, .95, 0, .1, .4)]
    for x, top, bottom, radius, swing in parts:
        first = len(mesh["uvs"])
        for ring, bulge in enumerate((.05, .85, 1, 1, .85, .05)):
            drop = (top - bottom) * (0, .08, .35, .65, .92, 1)[ring]
            for side in range(11):
                c, s = math.cos(side * math.tau / 10), math.sin(side * math.tau / 10)
                for pose, sign in (("pose_a", 1), ("pose_b", -1)):
                    point = (x + c * radius * bulge, top - drop, s * radius * bulge + sign * swing * drop)
                    mesh[pose].append([round(v, 4) for v in point])
                mesh["normals"].append([round(c, 4), 0, round(s, 4)])
                mesh["uvs"].append([side / 10, ring / 5])
                if ring < 5 and side < 10:
                    k = first + ring * 11 + side
                    mesh["triangles"] += [[k, k + 1, k + 11], [k + 1, k + 12, k + 11]]
    return mesh


def write_png(path: str, rng: random.Random, colour: tuple[int, int, int],
              solid: Callable[[float, float], bool] = lambda u, v: True, n: int = 256) -> None:
    blotch = noise(rng, n, 8)
    rows = bytearray()
    for y in range(n):
        rows.append(0)
        for x in range(n):
            shade = 0.65 + 0.25 * blotch(x, y) + 0.1 * rng.random()
            rows += bytes([int(c * shade) for c in colour] + [255 * solid(x / n, y / n)])
    chunks = [b"IHDR" + struct.pack(">IIBBBBB", n, n, 8, 6, 0, 0, 0), b"IDAT" + zlib.compress(rows), b"IEND"]
    with open(path, "wb") as f:
        f.write(b"\x89PNG\r\n\x1a\n")
        f.writelines(struct.pack(">I", len(c) - 4) + c + struct.pack(">I", zlib.crc32(c)) for c in chunks)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("out", nargs="?", default=os.path.join(os.environ.get("TMPDIR") or "/tmp", "peer-scene"))
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--scale", type=float, default=1.0,
                        help="multiplies the side length; boxes, trees and enemies follow the area")
    args = parser.parse_args()
    if not 0.25 <= args.scale <= 8:
        parser.error("--scale must be between 0.25 and 8")
    rng = random.Random(args.seed)  # only random() is drawn: its sequence is stable across Python versions
    size = 32 * round(16 * args.scale)
    terrain = Terrain(rng, size)

    def between(low: float, high: float) -> float:
        return round(low + (high - low) * rng.random(), 3)

    def count(n: int) -> range:
        return range(round(n * (size / 512) ** 2))

    def off_track(x: float, z: float) -> float:  # distance from the camera's circle
        return abs(math.hypot(x - size / 2, z - size / 2) - size / 4)

    def spot(wanted: Callable[[float, float], bool]) -> tuple[float, float]:
        while True:
            i, j = ground[int(rng.random() * len(ground))]
            x, z = i + between(0, 1), j + between(0, 1)
            if wanted(x, z):
                return x, z

    boxes = []
    while len(boxes) < len(count(500)):
        x, z, w, d = between(8, size - 8), between(8, size - 8), between(1, 8), between(1, 8)
        r = math.hypot(w, d) / 2
        under = [terrain.height(x + a, z + b) for a in (-r, 0, r) for b in (-r, 0, r)]
        low, high = min(under) - 0.5, max(under) + between(1, 4)
        if off_track(x, z) > r + 2 and max(under) - min(under) < 4:
            boxes.append({"pos": [x, round((low + high) / 2, 3), z], "size": [w, round(high - low, 3), d],
                          "yaw": between(0, math.tau)})
    ground = open_ground(terrain, boxes)
    trees = []
    for _ in count(5000):
        h = between(4, 9)
        trees.append({"pos": terrain.on(*spot(lambda x, z: off_track(x, z) > 4)), "size": [round(h * .6, 3), h]})
    # Every other enemy stands near the camera's track, so that some are seen from close by.
    enemies = [terrain.on(*spot(lambda x, z, i=i: 1 < off_track(x, z) < (size if i % 2 else 12))) for i in count(200)]
    paths = []
    for _ in range(1000):
        start = spot(lambda x, z: True)
        goal = spot(lambda x, z, start=start: size / 16 < math.dist(start, (x, z)) < size / 2)
        paths.append({"start": terrain.on(*start), "goal": terrain.on(*goal)})
    rays = []
    for _ in range(10000):
        yaw, pitch = between(0, math.tau), between(-0.15, 0.1)
        direction = (math.cos(yaw) * math.cos(pitch), math.sin(pitch), math.sin(yaw) * math.cos(pitch))
        rays.append({"origin": terrain.on(*spot(lambda x, z: True), EYE),
                     "dir": [round(v, 6) for v in direction], "max": 100})
    camera = []
    for frame in range(120):
        a = frame * math.tau / 120
        x, y, z = terrain.on(size / 2 + size / 4 * math.cos(a), size / 2 + size / 4 * math.sin(a), EYE)
        camera.append({"pos": [x, y, z], "look_at": [round(x - 10 * math.sin(a), 3), y, round(z + 10 * math.cos(a), 3)]})

    os.makedirs(args.out, exist_ok=True)
    with open(os.path.join(args.out, "height.raw"), "wb") as f:
        f.write(struct.pack(f"<{len(terrain.samples)}H", *terrain.samples))
    write_png(os.path.join(args.out, "ground.png"), rng, (130, 165, 80))
    write_png(os.path.join(args.out, "box.png"), rng, (200, 175, 140))
    write_png(os.path.join(args.out, "skin.png"), rng, (225, 60, 50))
    write_png(os.path.join(args.out, "tree.png"), rng, (45, 110, 55),
              lambda u, v: abs(u - .5) < (.05 if v > .84 else .42 * v + .5 * (v % .28)))
    scene = {
        "terrain": {"file": "height.raw", "samples": size + 1, "cell": 1.0, "height_range": [0.0, HEIGHT]},
        "agent": {"radius": 0.4, "height": 1.8, "max_slope_deg": 45, "step": 0.5, "speed": 3.5},
        "view": {"size": [1280, 720], "fov_y_deg": 60, "near": 0.1, "far": 400, "fog": [50, 400],
                 "sky": [0.62, 0.74, 0.88], "sun_dir": [-0.48, -0.8, -0.36], "ground_tile": 4,
                 "shadow_distance": 100, "shadow_map": 2048},
        "boxes": boxes, "trees": trees, "enemies": enemies, "paths": paths, "rays": rays,
        "camera": camera, "character": character()}
    with open(os.path.join(args.out, "scene.json"), "w") as f:
        json.dump(scene, f, separators=(",", ":"))
    print(json.dumps({"dir": args.out, "samples": size + 1, "open_share": round(len(ground) / size ** 2, 3),
                      **{k: len(v) for k, v in scene.items() if isinstance(v, list)}}))


if __name__ == "__main__":
    main()
