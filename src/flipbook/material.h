// ---- Materials and textures ---------------------------------------------------------------------
// A fill is a matt material. These give a surface Blinn-Phong highlights.

// Adds highlights to the fill; black removes them. A shininess of 10 is dull, and 100 glossy.
void fb_shine(FbCanvas *c, FbColor color, float shininess);

typedef struct {
    FbColor ambient, diffuse, specular, emissive; // the diffuse alpha is the opacity
    float shininess;
} FbPhong;

// The presets of the OpenGL Programming Guide's teapots.
typedef enum {
    FB_EMERALD,
    FB_JADE,
    FB_OBSIDIAN,
    FB_PEARL,
    FB_RUBY,
    FB_TURQUOISE,
    FB_BRASS,
    FB_BRONZE,
    FB_CHROME,
    FB_COPPER,
    FB_GOLD,
    FB_SILVER,
    FB_BLACK_PLASTIC,
    FB_CYAN_PLASTIC,
    FB_GREEN_PLASTIC,
    FB_RED_PLASTIC,
    FB_WHITE_PLASTIC,
    FB_YELLOW_PLASTIC,
    FB_BLACK_RUBBER,
    FB_CYAN_RUBBER,
    FB_GREEN_RUBBER,
    FB_RED_RUBBER,
    FB_WHITE_RUBBER,
    FB_YELLOW_RUBBER,
} FbMaterial;

extern const char *const fb_material_names[]; // for a parameter's .choices

// Both replace the fill, until the next fb_fill.
void fb_material(FbCanvas *c, FbMaterial material);
void fb_phong(FbCanvas *c, FbPhong phong);

typedef struct {
    uint32_t id;
} FbTexture;

// Call these in `setup`. Paths start from the scene's folder. A texture is PNG, JPEG or WebP.
FbTexture fb_load_texture(const char *path);
const char *fb_load_text(const char *path);

typedef struct {
    int width, height;
} FbSize;

FbSize fb_texture_size(FbTexture texture); // in its own pixels

// Multiplies the fill, but not highlights or emission. (0, 0) is the image's top left and (1, 1)
// its bottom right. A handle that is zero means no texture.
void fb_texture(FbCanvas *c, FbTexture texture);
void fb_no_texture(FbCanvas *c);

typedef enum {
    FB_FILTER_SMOOTH,  // the default
    FB_FILTER_NEAREST, // each of the image's pixels is a sharp square
} FbFilter;

// What lies beyond the image's edges.
typedef enum {
    FB_WRAP_AUTO, // the default: clamps if a shape's coordinates stay in 0..1, or else repeats
    FB_WRAP_REPEAT,
    FB_WRAP_CLAMP, // the colour at the edge continues
    FB_WRAP_MIRROR,
} FbWrap;

void fb_texture_filter(FbCanvas *c, FbFilter filter);
void fb_texture_wrap(FbCanvas *c, FbWrap across, FbWrap down);
