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
VARYING vec3 in_shadow_map;
#endif

#ifdef VERTEX
uniform mat4 shadow_from_world;
uniform float shadow_texel;

// Looks the shadow up a little way along `lift`, so that a surface doesn't shade itself.
void place(vec3 position, vec3 lift) {
    world = position;
    gl_Position = clip_from_world * vec4(position, 1.0);
#ifdef SHADOWS
    vec3 lifted = position + (lift * 1.5 + towards_sun) * shadow_texel;
    in_shadow_map = (shadow_from_world * vec4(lifted, 1.0)).xyz * 0.5 + 0.5;
#endif
}
#else
uniform sampler2DShadow shadow_map;
uniform int lamp_count;
uniform vec4 lamp_places[8], lamp_colours[8];

float sun_reaching() {
#ifdef SHADOWS
    vec3 from_centre = abs(in_shadow_map - 0.5);
    float outside = clamp(max(from_centre.x, max(from_centre.y, from_centre.z)) * 16.0 - 7.0, 0.0, 1.0);
    return max(texture(shadow_map, in_shadow_map), outside);
#else
    return 1.0;
#endif
}

vec3 light_on(vec3 normal) {
    vec3 light = ambient * mix(vec3(0.75, 0.6, 0.45), vec3(1.0), normal.y * 0.5 + 0.5);
    light += sunlight * (max(dot(normal, towards_sun), 0.0) * sun_reaching());
    for (int i = 0; i < lamp_count; i++) {
        vec3 to_lamp = lamp_places[i].xyz - world;
        float squared = dot(to_lamp, to_lamp) + 0.001;
        float falloff = max(1.0 - squared * lamp_places[i].w, 0.0);
        float facing = max(dot(normal, to_lamp) * inversesqrt(squared) * 0.75 + 0.25, 0.0);
        light += lamp_colours[i].rgb * (falloff * falloff * facing);
    }
    return sqrt(light);
}

float haziness() {
    float along = clamp((distance(world, eye) - fog.x) * fog.y, 0.0, 1.0);
    return along * (2.0 - along);
}
#endif
