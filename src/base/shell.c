#include "base/shell.h"

#include "base/printable.h"

void shell_add_word(GString *command, const char *word)
{
    static const char PLAIN[] = G_CSET_A_2_Z G_CSET_a_2_z G_CSET_DIGITS "%+,-./:=@_";
    if (command->len)
        g_string_append_c(command, ' ');
    if (*word && !word[strspn(word, PLAIN)]) {
        g_string_append(command, word);
        return;
    }
    g_autofree char *shown = printable_text(word);
    if (g_str_equal(shown, word)) {
        g_autofree char *quoted = g_shell_quote(word);
        g_string_append(command, quoted);
        return;
    }
    g_string_append(command, "$'");
    for (const char *at = word; *at; at++) {
        if (strchr(PLAIN, *at))
            g_string_append_c(command, *at);
        else
            g_string_append_printf(command, "\\%03o", (unsigned char)*at);
    }
    g_string_append_c(command, '\'');
}

void shell_add_path(GString *command, const char *path)
{
    g_autofree char *safe = g_strconcat(*path == '-' ? "./" : "", path, nullptr);
    shell_add_word(command, safe);
}
