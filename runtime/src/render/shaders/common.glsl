// Shared by every shader. Light adds up in linear space, and its square root multiplies the sRGB texture.
uniform mat4 clip_from_world;
uniform vec3 eye, eye_right, eye_up;
uniform vec3 towards_sun, sunlight, ambient, fog_colour;
uniform vec2 fog_range; // start, 1 / length
uniform float seconds, water_level, exposure, work_light;

#ifdef VERTEX
#define VARYING out
#else
#define VARYING in
layout(location = 0) out vec4 out_colour;
#endif
VARYING vec3 world;
#ifdef SHADOWS
VARYING vec3 shadow_coord, far_shadow_coord;
#endif

float fog_at(vec3 position) {
    float along = clamp((distance(position, eye) - fog_range.x) * fog_range.y, 0.0, 1.0);
    return along * (2.0 - along);
}

#ifdef LIGHTMAP
VARYING vec2 lightmap_coord;
#else
flat VARYING vec4 probe; // its mean light, and how much of the sun it sees
flat VARYING vec3 probe_direction;

vec3 probe_light(vec3 normal) {
    return probe.rgb * max(1.0 + 2.0 * dot(probe_direction, normal), 0.1);
}
#endif

uniform highp sampler2DShadow shadow_map, far_shadow_map;

float edge_fade(vec3 in_map) {
    vec3 from_centre = abs(in_map - 0.5);
    return clamp(max(from_centre.x, max(from_centre.y, from_centre.z)) * 16.0 - 7.0, 0.0, 1.0);
}

// A shadow map is sharper than the `baked` fraction, which stops what leaks past it at the foot of a wall.
float sun_visibility(float baked) {
#ifdef SHADOWS
    float visibility = textureLod(shadow_map, shadow_coord, 0.0), far_blend = edge_fade(shadow_coord);
    if (far_blend > 0.0) {
        float far_visibility = max(textureLod(far_shadow_map, far_shadow_coord, 0.0), edge_fade(far_shadow_coord));
        visibility = mix(visibility, far_visibility, far_blend);
    }
    return visibility * min(baked * 4.0, 1.0);
#else
    return baked;
#endif
}

#ifdef VERTEX
uniform mat4 shadow_from_world, far_shadow_from_world;
uniform vec2 shadow_texel_sizes;

// Looks the shadow up a little way along `normal_offset`, so that a surface doesn't shade itself.
void set_shadow_coords(vec3 position, vec3 normal_offset) {
#ifdef SHADOWS
    vec3 away = normal_offset * 1.5 + towards_sun;
    shadow_coord = (shadow_from_world * vec4(position + away * shadow_texel_sizes.x, 1.0)).xyz * 0.5 + 0.5;
    far_shadow_coord = (far_shadow_from_world * vec4(position + away * shadow_texel_sizes.y * 1.5, 1.0)).xyz * 0.5 + 0.5;
#endif
}

void set_position(vec3 position, vec3 normal_offset) {
    world = position;
    gl_Position = clip_from_world * vec4(position, 1.0);
    set_shadow_coords(position, normal_offset);
}
#else
uniform int lamp_count, interior_count;
// Lights that move. Each has its position and inverse squared range, its colour and its row of shadows, and its beam.
uniform vec4 lamps[12];
uniform vec4 interiors[10]; // each: three rows of its transform, half its size, its fog

// The fog of the interior that `lighting` found this pixel in, and how much of the pixel it hides.
vec4 interior_fog = vec4(0.0);
// The strongest light that `lighting` found: the way to it, and its linear colour after shadows, before exposure.
vec3 key_direction = vec3(0.0, 1.0, 0.0), key_light = vec3(0.0);

void offer_key_light(vec3 direction, vec3 light) {
#ifdef DETAILED
    if (dot(light - key_light, vec3(1.0)) > 0.0) { key_direction = direction; key_light = light; }
#endif
}

void apply_interior(int i, vec4 point) {
    mat3x4 rows = mat3x4(interiors[i * 5], interiors[i * 5 + 1], interiors[i * 5 + 2]);
    vec3 here = point * rows, half_size = interiors[i * 5 + 3].xyz, depths = half_size - abs(here);
    float weight = min(min(depths.x, min(depths.y, depths.z)) * 5.0 + 0.5, 1.0);
    if (weight > 0.0) {
        vec3 to_eye = vec4(eye, 1.0) * rows - here;
        vec3 exits = (half_size - here * sign(to_eye)) / max(abs(to_eye), 1e-4);
        float thickness = clamp(min(exits.x, min(exits.y, exits.z)), 0.0, 1.0) * length(to_eye);
        float along = min(thickness * interiors[i * 5 + 4].w, 1.0);
        interior_fog = vec4(interiors[i * 5 + 4].rgb, max(along * (2.0 - along) * weight, interior_fog.a));
    }
}

#ifdef LAMP_SHADOWS
uniform highp sampler2DShadow lamp_shadow_map;

// `away` is from the lamp, in units of its range. The map is laid out in `lamp_shadows.rs`.
float lamp_visibility(vec3 away, float row) {
    vec3 size = abs(away);
    vec4 view = size.x > max(size.y, size.z) ? vec4(away, 0.0) : size.y > size.z ? vec4(away.yzx, 2.0) : vec4(away.zxy, 4.0);
    float ahead = abs(view.x) + 1e-6;
    vec2 at = (view.yz * (0.49 / ahead) + 0.5 + vec2(view.w + float(view.x < 0.0), row)) / 6.0;
    return row < 0.0 ? 1.0 : textureLod(lamp_shadow_map, vec3(at, min((200.0 - 1.01 / ahead) / 199.0, 1.0)), 0.0);
}
#endif

vec3 lamp_light(int i, vec3 normal, vec3 flat_normal) {
    vec4 place = lamps[i * 3], colour = lamps[i * 3 + 1], beam = lamps[i * 3 + 2];
    vec3 to_lamp = place.xyz - world;
    float squared = dot(to_lamp, to_lamp) + 0.001, nearness = inversesqrt(squared), fade = max(1.0 - squared * place.w, 0.0);
    vec3 towards = to_lamp * nearness;
    float within = clamp(dot(beam.xyz, towards) + beam.w, 0.0, 1.0), facing = dot(normal, towards);
    vec3 light = colour.rgb * (fade * fade * within * within * (3.0 - 2.0 * within));
#ifdef LAMP_SHADOWS
    light *= lamp_visibility((flat_normal * (0.012 / nearness) - to_lamp) * sqrt(place.w), colour.w);
#endif
    offer_key_light(towards, light);
    return light * (max(facing, 0.0) * 0.8 + clamp(facing * 4.0, 0.0, 0.2));
}

#ifdef LIGHTMAP
uniform sampler2D lightmap, light_directions;
uniform float has_light_directions;

vec4 baked_light(vec3 normal, vec3 flat_normal) {
    vec4 baked = textureLod(lightmap, lightmap_coord, 0.0);
    baked.rgb *= baked.rgb * 4.0;
#ifdef DETAILED
    vec3 from = (textureLod(light_directions, lightmap_coord, 0.0).xyz * 255.0 - 128.0) * (has_light_directions / 124.0);
    float focus = min(length(from), 1.0), even = 0.7 - 0.6 * focus, square = max(dot(from, flat_normal), 0.0) + even;
    offer_key_light(from / (focus + 1e-4), baked.rgb * (focus * focus * focus / square));
    baked.rgb *= min((max(dot(from, normal), 0.0) + even) / square, 2.5);
#endif
    return baked;
}
#else
vec4 baked_light(vec3 normal, vec3 flat_normal) {
    float focus = length(probe_direction);
    offer_key_light(probe_direction / (focus + 1e-4), probe.rgb * (focus * focus * 4.0));
    return vec4(probe_light(normal), probe.a);
}
#endif

// `flat_normal` is the one before any normal map.
vec3 lighting(vec3 normal, vec3 flat_normal) {
    vec4 baked = baked_light(normal, flat_normal);
    vec3 sun = sunlight * sun_visibility(baked.a), light = baked.rgb + sun * max(dot(normal, towards_sun), 0.0);
    offer_key_light(towards_sun, sun);
#ifdef LOCAL_LIGHTS
    // A software renderer is several times slower in a loop that it can't unroll.
    for (int i = 0; i < 4; i++) if (i < lamp_count) light += lamp_light(i, normal, flat_normal);
    // Just off the surface, so that a wall's two faces fall on the two sides of an interior's edge.
    for (int i = 0; i < 2; i++) if (i < interior_count) apply_interior(i, vec4(world + flat_normal * 0.1, 1.0));
#endif
    return sqrt(max(light * exposure, work_light * (1.0 + dot(normal, vec3(0.25, 0.4, 0.1)))));
}

// Goes from the first of `cutoffs` to the second as texels get smaller than pixels.
float faded_cutoff(vec2 texel, vec2 cutoffs) {
    vec2 footprint = fwidth(texel);
    return mix(cutoffs.x, cutoffs.y, clamp((max(footprint.x, footprint.y) - 1.0) / 6.0, 0.0, 1.0));
}

float fragment_fog() {
    return fog_at(world);
}

vec3 apply_fog(vec3 colour, float fog_amount) {
#ifdef LOCAL_LIGHTS
    colour = mix(colour, interior_fog.rgb, interior_fog.a);
#endif
    return mix(colour, fog_colour, fog_amount);
}

vec3 apply_fog(vec3 colour) {
    return apply_fog(colour, fragment_fog());
}
#endif
