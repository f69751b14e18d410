#ifdef VERTEX
in vec3 position;

void main() {
#ifdef BEHIND_HOLES
    set_position(position, vec3(0.0));
    gl_Position.z = gl_Position.w * 0.99999;
#else
    // A little lower, or it would speckle the skyline of every ridge.
    set_position(position - vec3(0.0, 0.03, 0.0), vec3(0.0));
#endif
}
#else
void main() {
#ifdef BEHIND_HOLES
    // Looking up through a tunnel can lead to the sky.
    if (world.y > eye.y) discard;
#endif
    out_colour = vec4(apply_fog(vec3(0.1, 0.075, 0.06)), 1.0);
}
#endif
