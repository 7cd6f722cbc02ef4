// ---- Physically based materials, environments and shadows ---------------------------------------
// These materials are glTF's: metal or not, and smooth or rough. They are lit in linear light by
// the lights above and by an environment. A white light makes a matt white surface that faces it
// white.

typedef struct {
    FbColor color;    // default white. Its alpha is the surface's opacity
    float metallic;   // from 0 to 1
    float roughness;  // from 0, a mirror, to 1, chalk
    FbColor emissive; // light of its own, which may be brighter than 1
    // These multiply the values above. As in glTF, green is roughness and blue is metallic.
    FbTexture color_map, metal_roughness_map, emissive_map;
    FbTexture occlusion_map; // its red dims the ambient light and the environment
    FbTexture normal_map;    // in tangent space, with green pointing up the image
} FbPbr;

// Replaces the fill, until the next fb_fill, and does not use fb_texture's. Its maps take the
// current fb_texture_filter and fb_texture_wrap, and by default repeat.
void fb_pbr(FbCanvas *c, FbPbr material);

typedef struct {
    uint32_t id;
} FbEnvironment;

// In `setup`: an equirectangular .hdr picture or, for nullptr, the built-in photographer's room.
FbEnvironment fb_load_environment(const char *hdr_path);
// Light from all around, turned by the current matrix. Only these materials see it.
void fb_environment_light(FbCanvas *c, FbEnvironment environment, float strength);

typedef enum {
    FB_TONE_NEUTRAL, // the default: Khronos PBR Neutral keeps colours true and rolls highlights off
    FB_TONE_NONE,    // what is brighter than white is white
} FbTone;

// The tone mapping for these materials. Each stop of exposure doubles the brightness.
void fb_tone(FbCanvas *c, FbTone tone, float exposure);

// The directional and spot lights that are on now cast shadows, from and onto all the surfaces that
// are drawn under them. Lights that are placed later cast none. `softness` is the width of a
// shadow's edge, in the current units; 0 makes it narrow, but smooth.
void fb_shadows(FbCanvas *c, float softness);

typedef struct {
    FbVec3 center;  // in world coordinates, with y up
    float radius;   // of the floor, which must hold the whole shadow; a larger one is softer
    float darkness; // from 0 to 1; default 0.5
} FbGround;

// A level floor that shows nothing but shadow, and so suits any background and --transparent. It
// darkens close under what has been drawn so far, and away from the first directional light that
// casts shadows.
void fb_ground_shadow(FbCanvas *c, FbGround ground);
