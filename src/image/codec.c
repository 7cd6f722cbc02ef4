#include "image/codec.h"

#include "base/error.h"

typedef struct {
    Codec codec;
    const char *name;
    size_t offset, size;
    const char *magic;
} Signature;

#define AT(offset, magic) offset, sizeof(magic) - 1, magic

static const Signature SIGNATURES[] = {
    { CODEC_PNG, "PNG", AT(0, "\x89PNG") },
    { CODEC_JPEG, "JPEG", AT(0, "\xff\xd8\xff") },
    { CODEC_WEBP, "WebP", AT(8, "WEBPVP8") },
    { CODEC_OTHER, "GIF", AT(0, "GIF87a") },
    { CODEC_OTHER, "GIF", AT(0, "GIF89a") },
    { CODEC_OTHER, "TIFF", AT(0, "II*\0") },
    { CODEC_OTHER, "TIFF", AT(0, "MM\0*") },
    { CODEC_OTHER, "AVIF", AT(4, "ftypavi") },
    { CODEC_OTHER, "HEIC", AT(4, "ftyphei") },
    { CODEC_OTHER, "JPEG XL", AT(0, "\xff\x0a") },
    { CODEC_OTHER, "JPEG XL", AT(4, "JXL \r\n") },
    { CODEC_OTHER, "OpenEXR", AT(0, "v/1\x01") },
    { CODEC_OTHER, "Radiance HDR", AT(0, "#?RADIANCE") },
    { CODEC_OTHER, "Photoshop", AT(0, "8BPS\0") },
    { CODEC_OTHER, "KTX", AT(0, "\xabKTX ") },
    { CODEC_OTHER, "DDS", AT(0, "DDS |\0") },
};

// These two have too little of a signature, or none, so their headers must make sense as well.
static const Signature BMP = { CODEC_BMP, "BMP", AT(0, "BM") };
static const Signature TGA = { CODEC_TGA, "TGA", AT(0, "") };

static bool matches(ByteView bytes, const Signature *signature)
{
    return bytes.size >= signature->offset + signature->size &&
           memcmp(bytes.data + signature->offset, signature->magic, signature->size) == 0;
}

static bool is_bmp(ByteView bytes)
{
    // A header's size follows at 14, in four bytes, and is always small.
    return matches(bytes, &BMP) && bytes.size >= 18 && memcmp(bytes.data + 15, "\0\0\0", 3) == 0;
}

static bool is_tga(ByteView bytes)
{
    enum { PALETTE = 1, GREY = 3, COMPRESSED = 8 };
    if (bytes.size < 18)
        return false;
    int has_palette = bytes.data[1], type = bytes.data[2] & ~COMPRESSED, bits = bytes.data[16];
    return type >= PALETTE && type <= GREY && has_palette == (type == PALETTE) &&
           (bits == 8 || bits == 15 || bits == 16 || bits == 24 || bits == 32);
}

static const Signature *signature_of(ByteView bytes)
{
    for (size_t i = 0; i < G_N_ELEMENTS(SIGNATURES); i++) {
        if (matches(bytes, &SIGNATURES[i]))
            return &SIGNATURES[i];
    }
    return is_bmp(bytes) ? &BMP : is_tga(bytes) ? &TGA : nullptr;
}

Codec codec_of(ByteView bytes)
{
    const Signature *signature = signature_of(bytes);
    return signature ? signature->codec : CODEC_UNKNOWN;
}

const char *codec_name(ByteView bytes)
{
    const Signature *signature = signature_of(bytes);
    return signature ? signature->name : nullptr;
}

bool codec_refuse(ByteView bytes, const char *readable)
{
    if (bytes.size == 0)
        return fail("the file is empty");
    const char *name = codec_name(bytes);
    return name ? fail("its format is %s; save it as %s", name, readable)
                : fail("not a %s file", readable);
}

bool codec_check_size(int64_t width, int64_t height, int max_side)
{
    return (MIN(width, height) >= 1 && MAX(width, height) <= max_side) ||
           fail("%lldx%lld is outside the limit of 1 to %d pixels a side", (long long)width,
                (long long)height, max_side);
}
