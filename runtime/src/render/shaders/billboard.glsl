VARYING vec2 texel;
VARYING vec3 roundness, daylight;
VARYING float hazed, cut;
uniform float unlit;

#ifdef VERTEX
in vec2 corner;
in vec4 foot;  // w: 0 upright, 1 facing, 2 fixed
in vec4 shape; // width, height, and the level direction of a fixed one

void main() {
#ifdef CASTING
    vec3 to_viewer = towards_sun;
#else
    vec3 to_viewer = eye - foot.xyz;
#endif
    vec3 right = normalize(vec3(to_viewer.z + 1e-5, 0.0, -to_viewer.x));
    vec3 up = vec3(0.0, 1.0, 0.0);
    if (foot.w > 1.5) right = vec3(shape.z, 0.0, shape.w);
#ifndef CASTING
    else if (foot.w > 0.5) { right = eye_right; up = eye_up; }
#endif
    texel = corner * 0.5 + 0.5;
    float sway = sin(seconds * 1.4 + foot.x * 0.7 + foot.z * 0.4) * 0.015 * texel.y * sqrt(shape.y);
    vec3 middle = foot.xyz + vec3(sway, shape.y * 0.5, sway);
    // Lit as a rounded shape, whichever way the flat picture faces.
    roundness = normalize(vec3(0.0, 1.0, 0.0) + right * corner.x * 0.5 + towards_sun * 0.25);
    hazed = haze_at(middle);
    // Smaller mipmaps thin the leaves out, so the cut eases with distance.
    cut = max(0.5 - length(to_viewer) / shape.y * 0.008, 0.3);
    place(middle + (right * corner.x * shape.x + up * corner.y * shape.y) * 0.5, vec3(0.0));
    // Looked up on the sunny side, or it would fall in its own shadow, and on its axis, so that turning changes nothing.
    find_shadows(foot.xyz + vec3(0.0, shape.y * (0.55 + corner.y * 0.3), 0.0) + towards_sun * shape.x * 0.75, vec3(0.0));
    float sun = max(dot(roundness, towards_sun), 0.0) * sun_reaching();
    daylight = max(sqrt(ambient_on(roundness, ambient) + sunlight * sun), unlit);
}
#else
uniform sampler2D picture;

void main() {
    vec4 colour = texture(picture, texel);
    float solidity = colour.a - cut;
#ifdef COVERAGE
    solidity = solidity / max(fwidth(colour.a), 0.001) + 0.5;
#endif
    if (solidity < 0.0) discard;
#ifndef CASTING
#ifdef LAMPS_AND_ROOMS
    vec3 light = max(light_on(roundness), unlit);
#else
    vec3 light = daylight;
#endif
    pixel = vec4(through_air(colour.rgb * light, hazed), solidity);
#endif
}
#endif
