#include "resource/files.h"

#include "base/file.h"
#include "base/hash.h"

void input_announce(const InputFiles *files, const char *path)
{
    if (files->watcher)
        files->watcher(path);
}

void input_add_content(InputFiles *files, const void *content, size_t size)
{
    files->hash = hash_bytes(files->hash, content, size);
}

bool input_read(InputFiles *files, const char *path, size_t limit, Bytes *contents)
{
    input_announce(files, path);
    if (!file_read(path, limit, contents))
        return false;
    input_add_content(files, contents->items, contents->count);
    return true;
}

char *input_read_text(InputFiles *files, const char *path, size_t limit)
{
    input_announce(files, path);
    char *text = file_read_text(path, limit);
    if (text)
        input_add_content(files, text, strlen(text));
    return text;
}
