#include "model/zip.h"

#include "base/error.h"

#include <stdint.h>
#include <zlib.h>

// The layout is in PKWARE's APPNOTE.TXT, section 4.3.
enum { END = 0x06054b50, END64_LOCATOR = 0x07064b50, ENTRY = 0x02014b50 };
enum { END_SIZE = 22, LOCATOR_SIZE = 20, ENTRY_SIZE = 46, LOCAL_SIZE = 30 };

typedef struct {
    const unsigned char *bytes;
    size_t size;
} Archive;

typedef struct {
    uint64_t size, stored_size, offset; // in the order of Zip64's extra field
    uint32_t checksum, method;
} Member;

// 0 past the end.
static uint64_t number_at(Archive zip, uint64_t offset, size_t width)
{
    uint64_t value = 0;
    if (offset <= zip.size && width <= zip.size - offset)
        memcpy(&value, zip.bytes + offset, width);
    return value;
}

static bool find_directory(Archive zip, uint64_t *offset)
{
    for (size_t back = END_SIZE; back <= MIN(zip.size, END_SIZE + UINT16_MAX); back++) {
        size_t end = zip.size - back, locator = end - LOCATOR_SIZE;
        if (number_at(zip, end, 4) != END)
            continue;
        *offset = number_at(zip, locator, 4) == END64_LOCATOR
                      ? number_at(zip, number_at(zip, locator + 8, 8) + 48, 8)
                      : number_at(zip, end + 16, 4);
        return true;
    }
    return fail("it is cut short, or is not a zip file");
}

static Member read_entry(Archive zip, uint64_t entry, uint64_t extra, uint64_t extra_end)
{
    enum { ZIP64_FIELD = 1 };
    Member member = { number_at(zip, entry + 24, 4), number_at(zip, entry + 20, 4),
                      number_at(zip, entry + 42, 4), (uint32_t)number_at(zip, entry + 16, 4),
                      (uint32_t)number_at(zip, entry + 10, 2) };
    while (extra < extra_end && number_at(zip, extra, 2) != ZIP64_FIELD)
        extra += 4 + number_at(zip, extra + 2, 2);
    uint64_t *const fields[] = { &member.size, &member.stored_size, &member.offset };
    for (size_t i = 0, used = 0; i < G_N_ELEMENTS(fields) && extra < extra_end; i++) {
        if (*fields[i] == UINT32_MAX)
            *fields[i] = number_at(zip, extra + 4 + 8 * used++, 8);
    }
    return member;
}

static bool find_member(Archive zip, const char *name, Member *member)
{
    const char *wanted = name + (*name == '/');
    uint64_t entry = 0;
    if (!find_directory(zip, &entry))
        return false;
    while (number_at(zip, entry, 4) == ENTRY) {
        uint64_t length = number_at(zip, entry + 28, 2), extra = entry + ENTRY_SIZE + length;
        uint64_t extra_end = extra + number_at(zip, entry + 30, 2);
        if (extra <= zip.size && length == strlen(wanted) &&
            g_ascii_strncasecmp((const char *)zip.bytes + entry + ENTRY_SIZE, wanted, length) ==
                0) {
            *member = read_entry(zip, entry, extra, extra_end);
            return true;
        }
        entry = extra_end + number_at(zip, entry + 32, 2);
    }
    return fail("its part %s is missing", name);
}

static bool unpack(const unsigned char *stored, Member member, unsigned char *out)
{
    if (member.method == 0) {
        memcpy(out, stored, MIN(member.size, member.stored_size));
        return member.size == member.stored_size;
    }
    z_stream stream = { .next_in = (unsigned char *)stored,
                        .avail_in = (unsigned)member.stored_size,
                        .next_out = out,
                        .avail_out = (unsigned)member.size };
    bool ok = member.method == Z_DEFLATED && inflateInit2(&stream, -MAX_WBITS) == Z_OK &&
              inflate(&stream, Z_FINISH) == Z_STREAM_END && stream.avail_out == 0;
    inflateEnd(&stream);
    return ok;
}

bool zip_read(GBytes *file, const char *name, size_t limit, Bytes *contents)
{
    Archive zip = { g_bytes_get_data(file, nullptr), g_bytes_get_size(file) };
    Member member = {};
    if (!find_member(zip, name, &member))
        return false;
    if (member.size > limit)
        return fail("its part %s is larger than the limit of %zu bytes", name, limit);
    uint64_t start = member.offset + LOCAL_SIZE + number_at(zip, member.offset + 26, 2) +
                     number_at(zip, member.offset + 28, 2);
    array_reserve(contents, member.size + 1);
    contents->count = member.size;
    contents->items[member.size] = 0;
    return (start <= zip.size && member.stored_size <= zip.size - start &&
            unpack(zip.bytes + start, member, contents->items) &&
            crc32_z(0, contents->items, member.size) == member.checksum) ||
           fail("its part %s is damaged", name);
}
