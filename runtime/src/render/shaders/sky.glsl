#ifdef VERTEX
in vec3 position; // of a brush's face, or a corner of the screen
uniform vec2 half_extent;
uniform float is_face;

void main() {
    if (is_face > 0.5) {
        world = position - eye;
        gl_Position = clip_from_world * vec4(position, 1.0);
    } else {
        world = eye_right * position.x * half_extent.x + eye_up * position.y * half_extent.y + cross(eye_up, eye_right);
        gl_Position = vec4(position.xy, 1.0, 1.0);
    }
}
#else
uniform samplerCube faces;
uniform float below_horizon; // 0 for fog, 1 for the sky's own lower half, -1 for its upper half mirrored

void main() {
    vec3 way = vec3(world.x, below_horizon < 0.0 ? abs(world.y) : world.y, world.z);
    float height = way.y * inversesqrt(dot(way, way));
#ifdef FACES
    vec3 colour = texture(faces, way).rgb * sqrt(exposure);
#else
    vec3 colour = mix(fog_colour, fog_colour * vec3(0.5, 0.68, 0.95), sqrt(max(height, 0.0)));
#endif
    // The far terrain fades into the fog, so the sky must meet it in the same colour.
    float fog_amount = below_horizon > 0.0 ? 0.0 : clamp(1.0 - height * 22.0, 0.0, 1.0);
    out_colour = vec4(mix(colour, fog_colour, fog_amount), 1.0);
}
#endif
