uniform float behind_holes; // 1 for the surface behind holes, 0 for the underside

#ifdef VERTEX
in vec3 position;

void main() {
    // The underside is a little lower, or it would speckle the skyline of every ridge.
    set_position(position - vec3(0.0, 0.03, 0.0) * (1.0 - behind_holes), vec3(0.0));
    if (behind_holes > 0.5) gl_Position.z = gl_Position.w * 0.99999;
}
#else
void main() {
    // Looking up through a tunnel can lead to the sky.
    if (behind_holes > 0.5 && world.y > eye.y) discard;
    out_colour = vec4(apply_fog(vec3(0.1, 0.075, 0.06)), 1.0);
}
#endif
