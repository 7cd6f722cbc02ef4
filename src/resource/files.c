#include "resource/files.h"

#include "base/error.h"
#include "base/file.h"
#include "base/hash.h"
#include "base/protect.h"

void input_add_content(InputFiles *files, const void *content, size_t size)
{
    files->hash = hash_bytes(files->hash, content, size);
}

bool input_read(InputFiles *files, const char *path, size_t limit, Bytes *contents)
{
    protect_input(path);
    if (!file_read(path, limit, contents))
        return false;
    input_add_content(files, contents->items, contents->count);
    return true;
}

bool input_add_file(InputFiles *files, const char *path)
{
    protect_input(path);
    g_auto(Bytes) nothing = {};
    if (!file_read_start(path, 0, &nothing)) // for its errors
        return false;
    g_autoptr(GMappedFile) file = g_mapped_file_new(path, false, nullptr);
    if (!file)
        return fail_errno("cannot read %s", path);
    input_add_content(files, g_mapped_file_get_contents(file), g_mapped_file_get_length(file));
    return true;
}

char *input_read_text(InputFiles *files, const char *path, size_t limit)
{
    protect_input(path);
    char *text = file_read_text(path, limit);
    if (text)
        input_add_content(files, text, strlen(text));
    return text;
}
