VARYING vec3 slope_normal;
VARYING vec4 woven; // the place in the pictures, then the broad variation in colour
VARYING float hazed, farness;

#ifdef VERTEX
in vec3 position;
in vec4 normal;

void main() {
    slope_normal = normal.xyz;
    // A slow wobble, so that the pictures' copies never line up.
    woven = vec4(position + sin(position.zxx * 0.047 + sin(position.xzz * 0.031) * 2.0) * vec3(2.6, 1.8, 2.6), normal.w);
    hazed = haze_at(position);
    farness = clamp(distance(position, eye) * 0.018 + normal.w * 0.6 - 1.0, 0.06, 0.9);
    place(position, normal.xyz);
}
#elif defined(CASTING)
void main() {}
#else
uniform sampler2D layer0, layer1, layer2, layer3, layer4, layer5, layer6, layer7, sheet0, sheet1;
uniform vec4 rules[8]; // least and most normal.y, least and most height
uniform vec4 looks[8]; // copies in a metre, mean green, whether its rule can hold on this patch
uniform vec4 channels[16]; // for each layer, picks its paint out of each sheet
uniform vec4 sheet_fit;
uniform vec2 chart; // the steepest walkable slope, contours in a metre

#define FROM(i, layer, plane) texture(layer, plane * looks[i].x).rgb
#define FLAT(i, layer) FROM(i, layer, facing)
// A cliff is seen whole, so from afar a larger copy of its picture takes over.
#define STEEP(i, layer) mix(FROM(i, layer, side), FROM(i, layer, far_side), farness)
#define EITHER(i, layer) mix(STEEP(i, layer), FLAT(i, layer), smoothstep(0.85, 0.93, up.y))
// Where a picture is brighter than its mean it stands proud, which roughens its borders with the others.
#define LOOK(i, texel) picture.rgb = texel; picture.a = clamp((picture.g - looks[i].y) * 4.0, -0.4, 0.4);
#define RULE(i) colour = mix(colour, picture, covering(rules[i], up.y, picture.a - colour.a) * looks[i].z);
#define PAINT(i) share = dot(shares0, channels[i * 2]) + dot(shares1, channels[i * 2 + 1]); painted += weighed(picture, share); unpainted -= share;

float covering(vec4 rule, float upness, float ragged) {
    float by_slope = min(upness - rule.x, rule.y - upness) * 22.0;
    float by_height = min(world.y - rule.z, rule.w - world.y) * 1.2 + woven.w;
    // High on a steep face, a snow line wanders by metres or it would look ruled.
    by_height += (woven.w + ragged * 2.0) * (1.0 - upness) * min(abs(world.y) * 0.25, 20.0);
    return clamp(min(by_slope, by_height) + ragged + 0.5, 0.0, 1.0);
}

vec4 weighed(vec4 picture, float share) {
    float weight = share * (1.0 + picture.a * 2.0);
    return vec4(picture.rgb, 1.0) * (weight * weight * weight);
}

float contour(float lines) {
    float per_pixel = max(fwidth(lines), 1e-5);
    return clamp(1.2 - abs(fract(lines + 0.501) - 0.5) / per_pixel, 0.0, 1.0) * clamp(1.5 - per_pixel * 5.0, 0.0, 1.0);
}

void main() {
    vec3 up = normalize(slope_normal);
    vec2 side = abs(up.x) > abs(up.z) ? woven.zy : woven.xy, facing = up.y < 0.6 ? side : woven.xz;
    vec2 far_side = side * vec2(0.23, 0.31), on_sheet = world.xz * sheet_fit.z + sheet_fit.xy;
    float share, unpainted = 1.0;
    vec4 shares0 = vec4(0.0), shares1 = vec4(0.0), painted = vec4(0.0);
#if SHEETS > 0
    shares0 = texture(sheet0, on_sheet);
#endif
#if SHEETS > 1
    shares1 = texture(sheet1, on_sheet);
#endif
    vec4 picture, colour = vec4(0.55, 0.58, 0.5, 0.0);
    LAYERS
#if SHEETS > 0
    painted += weighed(colour, max(unpainted, 0.0));
    colour = painted / painted.a;
#endif
    vec3 surface = colour.rgb * (1.0 + woven.w * vec3(0.16, 0.09, 0.0));
#ifdef WATER
    float depth = water_level - world.y;
    float swell = sin(seconds * 1.3 + (world.x + world.z) * 0.6) * 0.03;
    surface = mix(surface, vec3(0.05, 0.36, 0.46), clamp(depth * 0.45, 0.0, 0.95));
    // Ground that is dead level with the water would be all foam.
    surface = mix(surface, vec3(0.95), clamp(1.6 - abs(depth - 0.04 - swell) * 30.0, 0.0, min((1.0001 - up.y) * 900.0, 0.7)));
#endif
#ifdef SLOPES
    // Of the triangle itself, which is what a body stands on.
    float steepness = acos(min(abs(normalize(cross(dFdx(world), dFdy(world))).y), 1.0)) / chart.x;
    vec3 walkable = mix(vec3(0.3, 0.75, 0.5), vec3(1.0, 0.85, 0.2), smoothstep(0.25, 1.0, steepness));
    surface = mix(surface, steepness > 1.0 ? vec3(0.95, 0.15, 0.12) : walkable, 0.7);
#endif
#ifdef CONTOURS
    surface *= 1.0 - max(contour(world.y * chart.y) * 0.4, contour(world.y * chart.y * 0.2) * 0.8);
#endif
    pixel = vec4(through_air(surface * light_on(up), hazed), 1.0);
}
#endif
