VARYING vec2 texel;
VARYING vec3 roundness;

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
    roundness = vec3(0.0, 1.0, 0.0) + right * corner.x * 0.5 + towards_sun * 0.25;
    place(middle + (right * corner.x * shape.x + up * corner.y * shape.y) * 0.5, vec3(0.0));
#ifdef SHADOWS
    // Looked up on the sunny side, or it would fall in its own shadow.
    find_shadows(world + towards_sun * shape.x * 0.75, vec3(0.0));
#endif
}
#else
uniform sampler2D picture;
uniform float unlit;

void main() {
    vec4 colour = texture(picture, texel);
    // Smaller mipmaps thin the leaves out, so the cut eases with distance.
    float solidity = colour.a - max(0.5 - fwidth(texel.y) * 6.0, 0.3);
#ifdef COVERAGE
    solidity = solidity / max(fwidth(colour.a), 0.001) + 0.5;
#endif
    if (solidity < 0.0) discard;
#ifndef CASTING
    pixel = vec4(through_air(colour.rgb * max(light_on(normalize(roundness)), unlit)), solidity);
#endif
}
#endif
