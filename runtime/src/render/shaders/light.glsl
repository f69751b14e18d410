// Shared by every shader. Light adds up in linear space, and its square root multiplies the sRGB picture.
uniform mat4 clip_from_world;
uniform vec3 eye, eye_right, eye_up;
uniform vec3 towards_sun, sunlight, ambient, haze;
uniform vec2 fog; // start, 1 / length
uniform float seconds, water_level;

#ifdef VERTEX
#define VARYING out
#else
#define VARYING in
layout(location = 0) out vec4 pixel;
#endif
VARYING vec3 world;
#ifdef SHADOWS
VARYING vec3 in_shadow_map, in_far_shadow_map;
#endif

float haze_at(vec3 position) {
    float along = clamp((distance(position, eye) - fog.x) * fog.y, 0.0, 1.0);
    return along * (2.0 - along);
}

// Warm from the ground below, and cool from the sky.
vec3 ambient_on(vec3 normal, vec3 light) {
    return light * mix(vec3(0.75, 0.6, 0.45), vec3(1.0), normal.y * 0.5 + 0.5);
}

uniform sampler2DShadow shadow_map, far_shadow_map;

float beyond(vec3 in_map) {
    vec3 from_centre = abs(in_map - 0.5);
    return clamp(max(from_centre.x, max(from_centre.y, from_centre.z)) * 16.0 - 7.0, 0.0, 1.0);
}

float sun_reaching() {
#ifdef SHADOWS
    float reaching = textureLod(shadow_map, in_shadow_map, 0.0), farness = beyond(in_shadow_map);
    if (farness > 0.0) {
        float afar = max(textureLod(far_shadow_map, in_far_shadow_map, 0.0), beyond(in_far_shadow_map));
        reaching = mix(reaching, afar, farness);
    }
    return reaching;
#else
    return 1.0;
#endif
}

#ifdef VERTEX
uniform mat4 shadow_from_world, far_shadow_from_world;
uniform vec2 shadow_texels;

// Looks the shadow up a little way along `lift`, so that a surface doesn't shade itself.
void find_shadows(vec3 position, vec3 lift) {
#ifdef SHADOWS
    vec3 away = lift * 1.5 + towards_sun;
    in_shadow_map = (shadow_from_world * vec4(position + away * shadow_texels.x, 1.0)).xyz * 0.5 + 0.5;
    in_far_shadow_map = (far_shadow_from_world * vec4(position + away * shadow_texels.y * 1.5, 1.0)).xyz * 0.5 + 0.5;
#endif
}

void place(vec3 position, vec3 lift) {
    world = position;
    gl_Position = clip_from_world * vec4(position, 1.0);
    find_shadows(position, lift);
}
#else
uniform int lamp_count, room_count;
uniform vec4 lamp_places[16], lamp_colours[16]; // w: inverse squared range; the set of rooms that it lights
uniform vec4 rooms[48]; // each: three rows of its transform, half its size and its bit, its ambient light, its fog

// The fog of the room that `light_on` found this pixel in, and how much of the pixel it hides.
vec4 room_fog = vec4(0.0);

// A software renderer is several times slower to read an array in a loop that it can't unroll.
#ifdef FEW_LIGHTS
#define EACH(count, few) for (int i = 0; i < few; i++) if (i < count)
#else
#define EACH(count, few) for (int i = 0; i < count; i++)
#endif

void enter_room(int i, vec4 point, inout vec3 light, inout float indoors, inout int within) {
    mat3x4 rows = mat3x4(rooms[i * 6], rooms[i * 6 + 1], rooms[i * 6 + 2]);
    vec3 here = point * rows, half_size = rooms[i * 6 + 3].xyz, depths = half_size - abs(here);
    float share = min(min(depths.x, min(depths.y, depths.z)) * 5.0 + 0.5, 1.0);
    if (share > 0.0) {
        within |= int(rooms[i * 6 + 3].w);
        indoors = min(indoors + share, 1.0);
        light = mix(light, rooms[i * 6 + 4].rgb, share / indoors);
        vec3 to_eye = vec4(eye, 1.0) * rows - here;
        vec3 exits = (half_size - here * sign(to_eye)) / max(abs(to_eye), 1e-4);
        float thickness = clamp(min(exits.x, min(exits.y, exits.z)), 0.0, 1.0) * length(to_eye);
        float along = min(thickness * rooms[i * 6 + 5].w, 1.0);
        room_fog = vec4(rooms[i * 6 + 5].rgb, along * (2.0 - along) * indoors);
    }
}

vec3 lamp_light(int i, vec3 normal, int within) {
    vec3 to_lamp = lamp_places[i].xyz - world;
    float squared = dot(to_lamp, to_lamp) + 0.001;
    float falloff = (int(lamp_colours[i].w) & within) != 0 ? max(1.0 - squared * lamp_places[i].w, 0.0) : 0.0;
    return lamp_colours[i].rgb * (falloff * falloff * max(dot(normal, to_lamp) * inversesqrt(squared) * 0.75 + 0.25, 0.0));
}

vec3 light_on(vec3 normal) {
    vec3 light = ambient;
    float sun = max(dot(normal, towards_sun), 0.0) * sun_reaching();
#ifdef LAMPS_AND_ROOMS
    // Just off the surface, so that a wall's two faces fall on the two sides of a room's edge.
    vec4 point = vec4(world + normal * 0.1, 1.0);
    float indoors = 0.0;
    int within = 0;
    EACH(room_count, 2) enter_room(i, point, light, indoors, within);
    light = mix(ambient, light, indoors);
    if (indoors < 0.5) within = 1;
#ifndef SHADOWS
    sun *= 1.0 - indoors;
#endif
#endif
    light = ambient_on(normal, light) + sunlight * sun;
#ifdef LAMPS_AND_ROOMS
    EACH(lamp_count, 4) light += lamp_light(i, normal, within);
#endif
    return sqrt(light);
}

float haziness() {
    return haze_at(world);
}

vec3 through_air(vec3 colour, float hazed) {
#ifdef LAMPS_AND_ROOMS
    colour = mix(colour, room_fog.rgb, room_fog.a);
#endif
    return mix(colour, haze, hazed);
}

vec3 through_air(vec3 colour) {
    return through_air(colour, haziness());
}
#endif
