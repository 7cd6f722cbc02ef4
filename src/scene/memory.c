#include "scene/memory.h"

#include "base/error.h"
#include "base/hash.h"
#include "scene/libc_state.h"

#include <dlfcn.h>
#include <link.h>

// Besides the scene API and libm: those that keep no state, or only what libc_state.c follows.
// The streams that they read are the scene's own, since `stdin` is not among them.
// clang-format off
static const char *const TRANSPARENT[] = {
    "memchr", "memcmp", "bcmp", "memcpy", "memmove", "memset", "strcat", "strchr", "strcmp",
    "strcpy", "strlen", "strncmp", "strncpy", "strrchr", "strstr", "atof", "atoi", "strtod",
    "strtof", "strtol", "sscanf", "snprintf", "sprintf", "vsnprintf", "printf",
    "fprintf", "puts", "fputs", "putchar", "fputc", "fwrite", "stdout", "stderr", "qsort",
    "bsearch", "abs", "labs", "abort", "exit", "assert_fail", "stack_chk_fail", "stack_chk_guard",
    "ctype_b_loc", "ctype_tolower_loc", "ctype_toupper_loc", "errno_location", "perror",
    "fgets", "fgetc", "getc", "fread", "fscanf", "feof", "ferror", "fseek",
    "ftell", "rewind", "wrap_fopen", "wrap_fopen64", "wrap_fclose", "wrap_malloc", "wrap_calloc",
    "wrap_realloc", "wrap_free", "wrap_rand", "wrap_srand", "wrap_time", "wrap_clock", nullptr,
};
// clang-format on

static bool is_transparent(const char *symbol, void *libm)
{
    // The headers turn memcpy into __memcpy_chk, and sscanf into __isoc99_sscanf.
    size_t prefix = g_str_has_prefix(symbol, "__isoc") ? strcspn(symbol + 2, "_") + 2 : 0;
    g_autofree char *name = g_strdup(symbol + prefix + strspn(symbol + prefix, "_"));
    if (g_str_has_suffix(name, "_chk"))
        name[strlen(name) - strlen("_chk")] = '\0';
    if (g_str_has_prefix(name, "fb_") || g_strv_contains(TRANSPARENT, name))
        return true;
    Dl_info owner;
    return dladdr(dlsym(RTLD_DEFAULT, symbol), &owner) && owner.dli_fbase == libm;
}

static bool imports_only_transparent(const char *file)
{
    Dl_info libm;
    const ElfW(Ehdr) *header = (const void *)file;
    const ElfW(Shdr) *sections = (const void *)(file + header->e_shoff);
    if (!header->e_shnum || !dladdr(dlsym(RTLD_DEFAULT, "cos"), &libm))
        return false;
    for (const ElfW(Shdr) *table = sections; table < sections + header->e_shnum; table++) {
        const ElfW(Sym) *symbols = (const void *)(file + table->sh_offset);
        size_t count = table->sh_type == SHT_DYNSYM ? table->sh_size / sizeof *symbols : 0;
        for (size_t i = 0; i < count; i++) {
            // The weak ones are the compiler's own.
            if (symbols[i].st_shndx == SHN_UNDEF &&
                ELF64_ST_BIND(symbols[i].st_info) == STB_GLOBAL &&
                !is_transparent(file + sections[table->sh_link].sh_offset + symbols[i].st_name,
                                libm.dli_fbase))
                return false;
        }
    }
    return true;
}

bool scene_memory_find(SceneMemory *memory, const char *path, void *handle)
{
    struct link_map *loaded = nullptr;
    g_autoptr(GMappedFile) mapped = g_mapped_file_new(path, false, nullptr);
    if (!mapped || dlinfo(handle, RTLD_DI_LINKMAP, &loaded) != 0)
        return fail_errno("cannot read %s", path);
    const char *file = g_mapped_file_get_contents(mapped);
    const ElfW(Ehdr) *header = (const void *)file;
    const ElfW(Phdr) *segments = (const void *)(file + header->e_phoff);
    memory->has_hidden_state = !imports_only_transparent(file);
    for (const ElfW(Phdr) *segment = segments; segment < segments + header->e_phnum; segment++) {
        // NOLINTNEXTLINE(performance-no-int-to-ptr)
        const void *start = (const void *)(loaded->l_addr + segment->p_vaddr);
        if (segment->p_type == PT_LOAD && segment->p_flags & PF_W)
            array_push(&memory->variables, (MemoryRange){ start, segment->p_memsz });
        memory->has_hidden_state |=
            segment->p_type == PT_TLS ||
            (segment->p_flags & PF_W && segment->p_memsz > LARGEST_HASHED_STATE);
    }
    return true;
}

bool scene_memory_hash(const SceneMemory *memory, uint64_t *hash)
{
    if (memory->has_hidden_state || !libc_state_is_known())
        return false;
    *hash = libc_state_hash(*hash);
    array_each (range, &memory->variables)
        *hash = hash_bytes(*hash, range->start, range->size);
    return true;
}
