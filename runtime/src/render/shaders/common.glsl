// Shared by every shader. Light adds up in linear space, and its square root multiplies the sRGB texture.
uniform mat4 clip_from_world;
uniform vec3 eye, eye_right, eye_up;
uniform vec3 towards_sun, sunlight, ambient, fog_colour;
uniform vec2 fog_range; // start, 1 / length
uniform float seconds, water_level, exposure;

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

// Warm from the ground below, and cool from the sky.
vec3 hemisphere_ambient(vec3 normal, vec3 light) {
    return light * mix(vec3(0.75, 0.6, 0.45), vec3(1.0), normal.y * 0.5 + 0.5);
}

uniform highp sampler2DShadow shadow_map, far_shadow_map;

float edge_fade(vec3 in_map) {
    vec3 from_centre = abs(in_map - 0.5);
    return clamp(max(from_centre.x, max(from_centre.y, from_centre.z)) * 16.0 - 7.0, 0.0, 1.0);
}

float sun_visibility() {
#ifdef SHADOWS
    float visibility = textureLod(shadow_map, shadow_coord, 0.0), far_blend = edge_fade(shadow_coord);
    if (far_blend > 0.0) {
        float far_visibility = max(textureLod(far_shadow_map, far_shadow_coord, 0.0), edge_fade(far_shadow_coord));
        visibility = mix(visibility, far_visibility, far_blend);
    }
    return visibility;
#else
    return 1.0;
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
uniform vec4 lamp_positions[16], lamp_colours[16]; // w: inverse squared range; the mask of interiors that it lights
uniform vec4 interiors[48]; // each: three rows of its transform, half its size and its bit, its ambient light, its fog

// The fog of the interior that `lighting` found this pixel in, and how much of the pixel it hides.
vec4 interior_fog = vec4(0.0);

// A software renderer is several times slower to read an array in a loop that it can't unroll.
#ifdef FEW_LIGHTS
#define EACH(count, few) for (int i = 0; i < few; i++) if (i < count)
#else
#define EACH(count, few) for (int i = 0; i < count; i++)
#endif

void apply_interior(int i, vec4 point, inout vec3 light, inout float indoors, inout int interior_mask) {
    mat3x4 rows = mat3x4(interiors[i * 6], interiors[i * 6 + 1], interiors[i * 6 + 2]);
    vec3 here = point * rows, half_size = interiors[i * 6 + 3].xyz, depths = half_size - abs(here);
    float weight = min(min(depths.x, min(depths.y, depths.z)) * 5.0 + 0.5, 1.0);
    if (weight > 0.0) {
        interior_mask |= int(interiors[i * 6 + 3].w);
        indoors = min(indoors + weight, 1.0);
        light = mix(light, interiors[i * 6 + 4].rgb, weight / indoors);
        vec3 to_eye = vec4(eye, 1.0) * rows - here;
        vec3 exits = (half_size - here * sign(to_eye)) / max(abs(to_eye), 1e-4);
        float thickness = clamp(min(exits.x, min(exits.y, exits.z)), 0.0, 1.0) * length(to_eye);
        float along = min(thickness * interiors[i * 6 + 5].w, 1.0);
        interior_fog = vec4(interiors[i * 6 + 5].rgb, along * (2.0 - along) * indoors);
    }
}

vec3 lamp_light(int i, vec3 normal, int interior_mask) {
    vec3 to_lamp = lamp_positions[i].xyz - world;
    float squared = dot(to_lamp, to_lamp) + 0.001;
    float falloff = (int(lamp_colours[i].w) & interior_mask) != 0 ? max(1.0 - squared * lamp_positions[i].w, 0.0) : 0.0;
    return lamp_colours[i].rgb * (falloff * falloff * max(dot(normal, to_lamp) * inversesqrt(squared) * 0.75 + 0.25, 0.0));
}

// The strongest light that `lighting` found: the way to it, and its linear colour after shadows, before exposure.
vec3 key_direction = vec3(0.0, 1.0, 0.0), key_light = vec3(0.0);

vec3 lighting(vec3 normal) {
    vec3 light = ambient;
    float sun = max(dot(normal, towards_sun), 0.0) * sun_visibility();
#ifdef LOCAL_LIGHTS
    // Just off the surface, so that a wall's two faces fall on the two sides of an interior's edge.
    vec4 point = vec4(world + normal * 0.1, 1.0);
    float indoors = 0.0;
    int interior_mask = 0;
    EACH(interior_count, 2) apply_interior(i, point, light, indoors, interior_mask);
    light = mix(ambient, light, indoors);
    if (indoors < 0.5) interior_mask = 1;
#ifndef SHADOWS
    sun *= 1.0 - indoors;
#endif
#endif
    key_direction = towards_sun;
    key_light = sunlight * (sun / max(dot(normal, towards_sun), 1e-4));
    light = hemisphere_ambient(normal, light) + sunlight * sun;
#ifdef LOCAL_LIGHTS
    EACH(lamp_count, 4) light += lamp_light(i, normal, interior_mask);
#endif
    return sqrt(light * exposure);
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
