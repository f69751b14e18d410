VARYING vec3 slope_normal;
VARYING vec4 tex_coord; // texture coordinates, then the broad variation in colour
VARYING float fog_amount, far_blend;

#ifdef VERTEX
in vec3 position;
in vec4 normal;
uniform vec4 lightmap_transform;

void main() {
    slope_normal = normal.xyz;
    // A slow wobble, so that the textures' repeats never line up.
    tex_coord = vec4(position + sin(position.zxx * 0.047 + sin(position.xzz * 0.031) * 2.0) * vec3(2.6, 1.8, 2.6), normal.w);
    fog_amount = fog_at(position);
    far_blend = clamp(distance(position, eye) * 0.018 + normal.w * 0.6 - 1.0, 0.06, 0.9);
    lightmap_coord = position.xz * lightmap_transform.z + lightmap_transform.xy;
    set_position(position, normal.xyz);
}
#elif defined(SHADOW_PASS)
void main() {}
#else
uniform sampler2D layer0, layer1, layer2, layer3, layer4, layer5, layer6, layer7, splat0, splat1;
uniform vec4 layer_rules[8]; // least and most normal.y, least and most height
uniform vec4 layer_params[8]; // repeats per metre, mean green, whether its rule can hold on this patch
uniform vec4 splat_channels[16]; // for each layer, selects its weight in each splat map
uniform vec4 splat_transform;
uniform vec2 overlay; // the steepest walkable slope, contours in a metre

#define SAMPLE(i, layer, plane) texture(layer, plane * layer_params[i].x).rgb
#define FLAT(i, layer) SAMPLE(i, layer, main_uv)
// A cliff is seen whole, so from afar a larger copy of its texture takes over.
#define STEEP(i, layer) mix(SAMPLE(i, layer, side_uv), SAMPLE(i, layer, far_side_uv), far_blend)
#define EITHER(i, layer) mix(STEEP(i, layer), FLAT(i, layer), smoothstep(0.85, 0.93, up.y))
// Height blending: texels brighter than the mean count as higher, which roughens the borders between layers.
#define SAMPLE_LAYER(i, sampled) texel.rgb = sampled; texel.a = clamp((texel.g - layer_params[i].y) * 4.0, -0.4, 0.4);
#define RULE(i) colour = mix(colour, texel, rule_coverage(layer_rules[i], up.y, texel.a - colour.a) * layer_params[i].z);
#define PAINT(i) weight = dot(weights0, splat_channels[i * 2]) + dot(weights1, splat_channels[i * 2 + 1]); painted += weighted(texel, weight); unpainted -= weight;

float rule_coverage(vec4 rule, float normal_y, float bias) {
    float by_slope = min(normal_y - rule.x, rule.y - normal_y) * 22.0;
    float by_height = min(world.y - rule.z, rule.w - world.y) * 1.2 + tex_coord.w;
    // High on a steep face, a snow line wanders by metres or it would look ruled.
    by_height += (tex_coord.w + bias * 2.0) * (1.0 - normal_y) * min(abs(world.y) * 0.25, 20.0);
    return clamp(min(by_slope, by_height) + bias + 0.5, 0.0, 1.0);
}

vec4 weighted(vec4 texel, float weight) {
    float sharpened = weight * (1.0 + texel.a * 2.0);
    return vec4(texel.rgb, 1.0) * (sharpened * sharpened * sharpened);
}

float contour(float lines) {
    float per_pixel = max(fwidth(lines), 1e-5);
    return clamp(1.2 - abs(fract(lines + 0.501) - 0.5) / per_pixel, 0.0, 1.0) * clamp(1.5 - per_pixel * 5.0, 0.0, 1.0);
}

void main() {
    vec3 up = normalize(slope_normal);
    vec2 side_uv = abs(up.x) > abs(up.z) ? tex_coord.zy : tex_coord.xy, main_uv = up.y < 0.6 ? side_uv : tex_coord.xz;
    vec2 far_side_uv = side_uv * vec2(0.23, 0.31), splat_uv = world.xz * splat_transform.z + splat_transform.xy;
    float weight, unpainted = 1.0;
    vec4 weights0 = vec4(0.0), weights1 = vec4(0.0), painted = vec4(0.0);
#if SPLAT_MAPS > 0
    weights0 = texture(splat0, splat_uv);
#endif
#if SPLAT_MAPS > 1
    weights1 = texture(splat1, splat_uv);
#endif
    vec4 texel, colour = vec4(0.55, 0.58, 0.5, 0.0);
    LAYERS
#if SPLAT_MAPS > 0
    painted += weighted(colour, max(unpainted, 0.0));
    colour = painted / painted.a;
#endif
    vec3 surface = colour.rgb * (1.0 + tex_coord.w * vec3(0.16, 0.09, 0.0));
#ifdef WATER
    float depth = water_level - world.y;
    float swell = sin(seconds * 1.3 + (world.x + world.z) * 0.6) * 0.03;
    surface = mix(surface, vec3(0.05, 0.36, 0.46), clamp(depth * 0.45, 0.0, 0.95));
    // Ground that is dead level with the water would be all foam.
    surface = mix(surface, vec3(0.95), clamp(1.6 - abs(depth - 0.04 - swell) * 30.0, 0.0, min((1.0001 - up.y) * 900.0, 0.7)));
#endif
#ifdef SLOPES
    // Of the triangle itself, which is what a body stands on.
    float steepness = acos(min(abs(normalize(cross(dFdx(world), dFdy(world))).y), 1.0)) / overlay.x;
    vec3 walkable = mix(vec3(0.3, 0.75, 0.5), vec3(1.0, 0.85, 0.2), smoothstep(0.25, 1.0, steepness));
    surface = mix(surface, steepness > 1.0 ? vec3(0.95, 0.15, 0.12) : walkable, 0.7);
#endif
#ifdef CONTOURS
    surface *= 1.0 - max(contour(world.y * overlay.y) * 0.4, contour(world.y * overlay.y * 0.2) * 0.8);
#endif
    vec3 light = lighting(up, up);
#ifdef WATER
    // Deep water's colour is light scattered all through it, which no shadow on the bed darkens.
    vec3 scattered = sqrt((ambient + sunlight * max(towards_sun.y, 0.0)) * exposure);
    light = mix(light, max(light, scattered), clamp(depth * 1.6, 0.0, 1.0));
#endif
    out_colour = vec4(apply_fog(surface * light, fog_amount), 1.0);
}
#endif
