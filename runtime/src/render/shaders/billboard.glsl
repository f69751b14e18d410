VARYING vec2 tex_coord;
VARYING vec3 round_normal, daylight;
VARYING float fog_amount, alpha_cutoff;
uniform float unlit;

#ifdef VERTEX
in vec2 corner;
in vec4 foot;  // w: 0 upright, 1 facing, 2 fixed
in vec4 shape; // width, height, and the level direction of a fixed one
in vec4 baked; // the light from above, and how much of the sun it sees

void main() {
#ifdef SHADOW_PASS
    vec3 to_viewer = towards_sun;
#else
    vec3 to_viewer = eye - foot.xyz;
#endif
    vec3 right = normalize(vec3(to_viewer.z + 1e-5, 0.0, -to_viewer.x));
    vec3 up = vec3(0.0, 1.0, 0.0);
    if (foot.w > 1.5) right = vec3(shape.z, 0.0, shape.w);
#ifndef SHADOW_PASS
    else if (foot.w > 0.5) { right = eye_right; up = eye_up; }
    // Seen from above its top, a quad would be a sliver, so it leans back to face the camera.
    vec3 from_top = to_viewer - vec3(0.0, shape.y, 0.0);
    bool is_plan = clip_from_world[0].w == 0.0 && clip_from_world[1].w == 0.0 && clip_from_world[2].w == 0.0;
    float lean = smoothstep(0.1, 0.7, is_plan ? cross(eye_right, eye_up).y : from_top.y / (length(from_top) + 1e-5));
    if (foot.w < 0.5) right = normalize(mix(right, eye_right, is_plan ? 1.0 : lean) + 1e-5);
    // Two crossed quads must not come to lie in one plane.
    up = normalize(mix(up, eye_up, lean * (foot.w > 1.5 ? 0.6 : 1.0)));
#endif
    tex_coord = corner * 0.5 + 0.5;
    float sway = sin(seconds * 1.4 + foot.x * 0.7 + foot.z * 0.4) * 0.015 * tex_coord.y * sqrt(shape.y);
    vec3 middle = foot.xyz + vec3(sway, shape.y * 0.5, sway);
    // Lit as a rounded shape, whichever way the quad faces.
    round_normal = normalize(vec3(0.0, 1.0, 0.0) + right * corner.x * 0.5 + towards_sun * 0.25);
    fog_amount = fog_at(middle);
    // Smaller mipmaps thin the leaves out, so the alpha cutoff drops with distance.
    alpha_cutoff = max(0.5 - length(to_viewer) / shape.y * 0.008, 0.3);
    set_position(middle + (right * corner.x * shape.x + up * corner.y * shape.y) * 0.5, vec3(0.0));
    // Looked up on the sunny side, or it would fall in its own shadow, and on its axis, so that turning changes nothing.
    set_shadow_coords(foot.xyz + vec3(0.0, shape.y * (0.55 + corner.y * 0.3), 0.0) + towards_sun * shape.x * 0.75, vec3(0.0));
    float sun = max(dot(round_normal, towards_sun), 0.0) * sun_visibility(baked.a);
    probe = baked;
    probe_direction = vec3(0.0);
    daylight = max(sqrt((baked.rgb + sunlight * sun) * exposure), max(unlit, sqrt(work_light)));
}
#else
uniform sampler2D albedo_map;

void main() {
    vec4 colour = texture(albedo_map, tex_coord);
    float coverage = colour.a - alpha_cutoff;
#ifdef ALPHA_TO_COVERAGE
    coverage = coverage / max(fwidth(colour.a), 0.001) + 0.5;
#endif
    if (coverage < 0.0) discard;
#ifndef SHADOW_PASS
#ifdef LOCAL_LIGHTS
    vec3 light = max(lighting(round_normal, round_normal), unlit);
#else
    vec3 light = daylight;
#endif
    out_colour = vec4(apply_fog(colour.rgb * light, fog_amount), coverage);
#endif
}
#endif
