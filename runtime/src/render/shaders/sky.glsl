#ifdef VERTEX
in vec2 corner;
uniform vec2 half_extent;

void main() {
    world = eye_right * corner.x * half_extent.x + eye_up * corner.y * half_extent.y + cross(eye_up, eye_right);
    gl_Position = vec4(corner, 1.0, 1.0);
}
#else
uniform samplerCube faces;

void main() {
    float height = world.y * inversesqrt(dot(world, world));
#ifdef FACES
    vec3 colour = texture(faces, world).rgb;
#else
    vec3 colour = mix(fog_colour, fog_colour * vec3(0.5, 0.68, 0.95), sqrt(max(height, 0.0)));
#endif
    // The far terrain fades into the fog, so the sky must meet it in the same colour.
    out_colour = vec4(mix(colour, fog_colour, clamp(1.0 - height * 22.0, 0.0, 1.0)), 1.0);
}
#endif
