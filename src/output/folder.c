#include "output/folder.h"

#include "base/draft.h"
#include "base/file.h"
#include "base/hash.h"
#include "base/printable.h"
#include "base/protect.h"
#include "output/checksum.h"

#include <errno.h>
#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

enum { FIRST_REVISION_WITH_CHECKSUM = 2, FILE_LIMIT = 1 << 30 };

// Each run read-locks one byte of the folder: the pattern picks a range, and the recipe a byte in
// it. A lock elsewhere in the range is another recipe's. No file is needed, and none is left by a
// kill.
static bool lock_for_recipe(int folder, const Destination *destination,
                            const PreparedRecipe *prepared)
{
    enum { RANGE_BITS = 40, PATTERN_BITS = 20 };
    uint64_t pattern = hash_text(hash_text((uint64_t)destination->digits, destination->prefix),
                                 destination->suffix);
    off_t range = (off_t)1 << RANGE_BITS, start = (off_t)(pattern % (1 << PATTERN_BITS)) * range;
    off_t ours = start + 1 + (off_t)(prepared->metadata.identity % (uint64_t)(range - 2));
    struct flock locks[] = {
        { .l_type = F_RDLCK, .l_start = ours, .l_len = 1 },
        { .l_type = F_WRLCK, .l_start = start, .l_len = ours - start },
        { .l_type = F_WRLCK, .l_start = ours + 1, .l_len = start + range - ours - 1 }
    };
    if (fcntl(folder, F_OFD_SETLK, &locks[0]) != 0)
        return true; // a file system without locks; the check of its frames still stands
    for (int i = 1; i <= 2; i++) {
        if (fcntl(folder, F_OFD_GETLK, &locks[i]) == 0 && locks[i].l_type != F_UNLCK)
            return fail("another flipbook is rendering a different recipe into %s right now",
                        destination->shown);
    }
    return true;
}

static bool is_all_zeros(const Bytes *bytes)
{
    size_t count = 0;
    while (count < bytes->count && bytes->items[count] == 0)
        count++;
    return count == bytes->count;
}

// For a file whose recipe cannot be read. A crash leaves files empty, cut short or full of zeros.
static bool is_ruined_frame(PngFile *file, const char *path)
{
    static const char MARK[] = "tEXt" RECIPE_KEYWORD;
    file->bytes.count = 0;
    if (png_file_open_header(file, path))
        return false;
    const Bytes *bytes = &file->bytes;
    if (bytes->count == 0) // it is empty or unreadable, or another shard has just removed it
        return file->cut_short || access(path, F_OK) != 0;
    if (file->cut_short || memmem(bytes->items, bytes->count, MARK, strlen(MARK)))
        return true;
    return is_all_zeros(bytes) && file_read(path, FILE_LIMIT, &file->bytes) && is_all_zeros(bytes);
}

Finding frame_examine(PngFile *file, const char *path, const PreparedRecipe *prepared, int frame,
                      bool thoroughly)
{
    struct stat status;
    if (lstat(path, &status) != 0)
        return errno == ENOENT ? FILE_DAMAGED : FILE_FOREIGN;
    if (!S_ISREG(status.st_mode))
        return FILE_FOREIGN;
    bool is_sound = (thoroughly ? png_file_open : png_file_open_header)(file, path);
    g_autofree char *text = png_file_text(file, RECIPE_KEYWORD);
    if (!text && is_sound && !thoroughly) { // ImageMagick moves text to after the pixels
        is_sound = png_file_open(file, path);
        text = png_file_text(file, RECIPE_KEYWORD);
    }
    if (!text)
        return is_ruined_frame(file, path) ? FILE_DAMAGED : FILE_FOREIGN;
    Metadata metadata = {};
    bool is_ours = metadata_parse(&metadata, text) &&
                   metadata.identity == prepared->metadata.identity && metadata.frame == frame;
    recipe_free(&metadata.recipe);

    PixelState pixels = is_sound ? PIXELS_UNCHANGED : PIXELS_UNREADABLE;
    if (is_sound && thoroughly && metadata.revision >= FIRST_REVISION_WITH_CHECKSUM)
        pixels = checksum_verify(file);
    if (pixels == PIXELS_CHANGED)
        return FILE_EDITED;
    return !is_ours ? FILE_STALE : pixels == PIXELS_UNCHANGED ? FILE_RIGHT : FILE_DAMAGED;
}

bool frame_edit_may_go(Finding finding, const char *path, FolderRules rules)
{
    return finding != FILE_EDITED || rules.clean ||
           fail(
               "%s has been changed since flipbook drew it; move it away to keep it, or add --clean to draw it again",
               path);
}

static int compare_numbers(const void *a, const void *b)
{
    return (*(const int *)a > *(const int *)b) - (*(const int *)a < *(const int *)b);
}

static bool includes(const Frames *frames, int frame)
{
    return frames->count &&
           bsearch(&frame, frames->items, frames->count, sizeof frame, compare_numbers);
}

typedef struct {
    Frames finished, unwanted;
} Inventory;

static bool take_inventory(Inventory *inventory, const Destination *destination,
                           const PreparedRecipe *prepared, FolderRules rules, const Frames *frames)
{
    g_autoptr(GPtrArray) names = folder_list(destination->folder);
    g_auto(PngFile) file = {};
    for (guint i = 0; names && i < names->len; i++) {
        int frame = destination_frame_of(destination, names->pdata[i]);
        if (frame < 0)
            continue;
        bool is_named = includes(frames, frame);
        g_autofree char *path = destination_frame_path(destination, frame);
        Finding finding = frame_examine(&file, path, prepared, frame, rules.resume && is_named);
        bool will_go = is_named || (finding == FILE_STALE && rules.clean);
        if ((will_go && !protect_allows(path)) || !frame_edit_may_go(finding, path, rules))
            return false;
        if (finding == FILE_FOREIGN && is_named)
            return fail(
                "%s was not written by flipbook, or is too damaged to recognise, so it will not "
                "be replaced; move it, or choose another --out",
                path);
        if (finding == FILE_RIGHT && is_named && rules.resume)
            array_push(&inventory->finished, frame);
        if (finding == FILE_STALE && !is_named)
            array_push(&inventory->unwanted, frame);
    }
    return names;
}

typedef struct {
    const PreparedRecipe *prepared;
    int frame;
} WantedFrame;

static bool is_still_stale(const char *path, void *context)
{
    const WantedFrame *wanted = context;
    g_auto(PngFile) file = {};
    return frame_examine(&file, path, wanted->prepared, wanted->frame, false) == FILE_STALE;
}

// Since the inventory, another shard may have put its own frame in place of a stale one.
static bool clear_out(const Frames *unwanted, const Destination *destination,
                      const PreparedRecipe *prepared, bool clean)
{
    array_each (frame, unwanted) {
        g_autofree char *path = destination_frame_path(destination, *frame);
        if (!clean)
            return fail(
                "%s holds %zu frame%s of another recipe that this run would not replace, such "
                "as %s; add --clean to remove them, or choose another --out",
                destination->shown, unwanted->count, plural((long long)unwanted->count), path);
        WantedFrame wanted = { prepared, *frame };
        if (is_still_stale(path, &wanted) && !file_remove_if(path, is_still_stale, &wanted))
            return false;
    }
    return true;
}

int folder_claim(const Destination *destination, const PreparedRecipe *prepared, FolderRules rules,
                 Frames *frames)
{
    g_autofree char *first =
        destination_frame_path(destination, frames->count ? frames->items[0] : 0);
    if (!draft_prepare_for(first))
        return -1;
    int folder = open(destination->folder, O_RDONLY | O_DIRECTORY | O_CLOEXEC);
    if (folder < 0) {
        fail_errno("cannot read the folder %s", destination->folder);
        return -1;
    }
    Inventory inventory = {};
    bool ok = lock_for_recipe(folder, destination, prepared) &&
              take_inventory(&inventory, destination, prepared, rules, frames) &&
              clear_out(&inventory.unwanted, destination, prepared, rules.clean);

    size_t kept = 0;
    array_each (frame, frames) {
        if (!includes(&inventory.finished, *frame))
            frames->items[kept++] = *frame;
    }
    frames->count = kept;
    array_free(&inventory.finished);
    array_free(&inventory.unwanted);
    if (!ok)
        close(folder);
    return ok ? folder : -1;
}
