// ---- Images -------------------------------------------------------------------------------------
// An image is a texture: fb_load_texture reads PNG, JPEG (turned upright by its EXIF) and WebP.
// Images lie at z = 0, unlit and upright, and take neither the fill nor the stroke. Where y points
// down, `bottom` is the y of their top edge.

void fb_image(FbCanvas *c, FbTexture image, float left, float bottom, float width, float height);
// Only the part within `crop`, which is in the image's own pixels, from its top left.
void fb_image_crop(FbCanvas *c, FbTexture image, FbBox crop, float left, float bottom, float width,
                   float height);
// Multiplies the images and SVG files that follow; its alpha fades them. Default white.
void fb_tint(FbCanvas *c, FbColor color);

// (0, 0) is the top left pixel; fb_texture_size tells how many there are.
FbColor fb_image_pixel(FbTexture image, int x, int y);

// An image from an array, top row first, which is copied at 8 bits a channel. One made in `setup`
// lasts for the run, and one made in `draw` for that frame.
FbTexture fb_image_from_colors(int width, int height, const FbColor *colors);
FbTexture fb_image_from_bytes(int width, int height, const uint8_t *rgba);

// ---- SVG files ----
// A logo or an illustration, sharp at any size. Files that it links are read from beside it and are
// part of the recipe; a link to the network is an error. Its text is set in the fonts that the
// scene has loaded, by their family names, and otherwise in DejaVu Sans.

typedef struct {
    uint32_t id;
} FbSvg;

FbSvg fb_load_svg(const char *path); // in `setup`
// As large as fits in the box, and in its middle. It is never stretched; fb_scale does that.
void fb_svg(FbCanvas *c, FbSvg svg, float left, float bottom, float width, float height);
float fb_svg_width(FbSvg svg); // in CSS pixels
float fb_svg_height(FbSvg svg);
