// ---- Your own shaders ---------------------------------------------------------------------------
// A fragment shader can colour shapes, or redraw all that has been drawn. It is written like a
// shader scene, with a `main` or a `mainImage`, and has the same built-in uniforms, such as iTime.
//
//     static FbShader rings;
//     setup:  rings = fb_make_shader(FB_GLSL(
//                 uniform float count; varying vec2 vUv;
//                 void main() { gl_FragColor = vec4(vec3(fract(count * length(vUv - 0.5))), 1);
//                 }));
//     draw:   fb_shader(c, rings, fb_uniform("count", 12));
//             fb_circle(c, 0, 0, 200);

typedef struct {
    uint32_t id;
} FbShader;

// Both belong in setup. A path starts from the scene's folder.
FbShader fb_make_shader(const char *glsl);
FbShader fb_load_shader(const char *path);

// A value for one of a shader's uniforms. One that is not given takes the scene's parameter of the
// same name, or else its default in the shader.
typedef struct {
    const char *name;
    int components; // 1 to 4; 0 for a texture
    int count;      // of an array's elements
    const float *items;
    float value[4];
    FbTexture texture;
} FbUniform;

// fb_uniform(name, value) takes a number, an FbVec3, an FbColor for a vec3 or a vec4, or an
// FbTexture, which is read with the filter and the wrap that are in force. It calls one of these.
FbUniform fb_uniform_float(const char *name, float value);
FbUniform fb_uniform_vec3(const char *name, FbVec3 value);
FbUniform fb_uniform_color(const char *name, FbColor value);
FbUniform fb_uniform_texture(const char *name, FbTexture texture);
// clang-format off
#define fb_uniform(name, ...) _Generic((__VA_ARGS__),                                              \
    FbVec3: fb_uniform_vec3, FbColor: fb_uniform_color, FbTexture: fb_uniform_texture,             \
    default: fb_uniform_float)(name, __VA_ARGS__)
// clang-format on
FbUniform fb_uniform_vec2(const char *name, float x, float y);
// For `uniform vec3 name[8];`, up to 8 elements of 3 floats each. The rest are zero.
FbUniform fb_uniform_array(const char *name, const void *floats, int components, int count);

// fb_shader(c, shader, uniforms...) colours fills, until fb_fill or fb_pop. Lights and fb_texture
// do not act on its result. The alpha from a `main` is the opacity; a `mainImage` is opaque.
//   vUv, vTexCoord       the texture coordinates, from the bottom left
//   vPosition, vNormal   as the camera sees them: x right, y up and z toward the eye
//   vColor               the fill, times the vertex's colour
//   gl_FragCoord         output pixels from the frame's bottom left
//   mainImage's vec2     vUv times iResolution.xy, so its whole picture goes onto the shape
#define fb_shader(c, ...) FB_WITH_UNIFORMS(fb_shader_with, c, __VA_ARGS__, {})

// fb_post(c, shader, uniforms...) redraws what has been drawn so far, in the frame or in the open
// layer, which the shader reads as iChannel0. Call it again to chain passes.
#define fb_post(c, ...) FB_WITH_UNIFORMS(fb_post_with, c, __VA_ARGS__, {})

// The same, for a list that ends with a uniform that has no name.
void fb_shader_with(FbCanvas *c, FbShader shader, const FbUniform *uniforms);
void fb_post_with(FbCanvas *c, FbShader shader, const FbUniform *uniforms);
#define FB_WITH_UNIFORMS(call, c, shader, ...) call(c, shader, (const FbUniform[]){ __VA_ARGS__ })
