// Finds the files that a model names. The names come from their author's machine, so they may have
// backslashes, another letter case, percent escapes, or folders that were left behind.
#pragma once

// The path of a plain file, or nullptr with an error that calls it `kind`, such as "texture".
char *reference_find(const char *model_path, const char *name, const char *kind);
