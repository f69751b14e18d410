#ifdef VERTEX
in vec2 corner;

void main() {
    vec2 across = eye.xz + corner * (fog_range.x + 1.0 / fog_range.y);
    set_position(vec3(across.x, water_level, across.y), vec3(0.0));
}
#else
void main() {
    vec3 to_eye = normalize(eye - world);
    vec2 wave = sin(world.xz * 1.3 + sin(world.zx * 0.8 + seconds * 0.7) * 1.7 + seconds);
    vec3 normal = normalize(vec3(wave.x, 14.0 + distance(world, eye) * 0.4, wave.y));
    float grazing = 1.0 - abs(dot(normal, to_eye));
    float fresnel = grazing * grazing * grazing;
    float specular = smoothstep(0.994, 0.997, dot(normal, normalize(to_eye + towards_sun)));
    vec3 body = vec3(0.13, 0.52, 0.62) * sqrt((ambient + sunlight * 0.5) * exposure);
    vec3 colour = mix(mix(body, fog_colour, fresnel * 0.6) + sunlight * specular * 0.5, fog_colour, fragment_fog());
    float alpha = max(0.3 + fresnel * 0.55, fragment_fog());
    out_colour = vec4(colour * alpha, alpha);
}
#endif
