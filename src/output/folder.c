#include "output/folder.h"

#include "base/draft.h"
#include "base/file.h"
#include "base/hash.h"
#include "base/printable.h"

#include <errno.h>
#include <fcntl.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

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

Finding frame_examine(PngFile *file, const char *path, const PreparedRecipe *prepared, int frame,
                      bool thoroughly)
{
    struct stat status;
    if (lstat(path, &status) != 0)
        return errno == ENOENT ? FILE_DAMAGED : FILE_FOREIGN; // another shard has just removed it
    if (!S_ISREG(status.st_mode))
        return FILE_FOREIGN;
    bool is_sound = (thoroughly ? png_file_open : png_file_open_header)(file, path);
    g_autofree char *text = png_file_text(file, RECIPE_KEYWORD);
    if (!text) {
        bool holds_nothing = !png_file_open_header(file, path) && file->cut_short;
        return holds_nothing ? FILE_DAMAGED : FILE_FOREIGN;
    }
    Metadata metadata = { 0 };
    bool is_ours = metadata_parse(&metadata, text) &&
                   metadata.identity == prepared->metadata.identity && metadata.frame == frame;
    recipe_free(&metadata.recipe);
    return !is_ours ? FILE_STALE : is_sound ? FILE_RIGHT : FILE_DAMAGED;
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
    g_auto(PngFile) file = { 0 };
    for (guint i = 0; names && i < names->len; i++) {
        int frame = destination_frame_of(destination, names->pdata[i]);
        if (frame < 0)
            continue;
        bool is_named = includes(frames, frame);
        g_autofree char *path = destination_frame_path(destination, frame);
        Finding finding = frame_examine(&file, path, prepared, frame, rules.resume && is_named);
        if (finding == FILE_FOREIGN && is_named)
            return fail(
                "%s was not written by flipbook, or is damaged past telling, so it will not "
                "be replaced; move it, or choose another --out",
                path);
        if (finding == FILE_RIGHT && is_named && rules.resume)
            array_push(&inventory->finished, frame);
        // A shard clears away even what it will replace. Then the next shard finds nothing stale,
        // and cannot remove a frame that has just been written.
        if (finding == FILE_STALE && (!is_named || (rules.is_shard && rules.clean)))
            array_push(&inventory->unwanted, frame);
    }
    return names;
}

static bool clear_out(const Frames *unwanted, const Destination *destination, bool clean)
{
    array_each (frame, unwanted) {
        g_autofree char *path = destination_frame_path(destination, *frame);
        if (!clean)
            return fail(
                "%s holds %zu frame%s of another recipe that this run would not replace, such "
                "as %s; add --clean to remove them, or choose another --out",
                destination->shown, unwanted->count, plural((long long)unwanted->count), path);
        if (unlink(path) != 0 && errno != ENOENT)
            return fail_errno("cannot remove %s", path);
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
    Inventory inventory = { 0 };
    flock(folder, rules.clean ? LOCK_EX : LOCK_SH);
    bool ok = lock_for_recipe(folder, destination, prepared) &&
              take_inventory(&inventory, destination, prepared, rules, frames) &&
              clear_out(&inventory.unwanted, destination, rules.clean);
    flock(folder, LOCK_UN);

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
