// Mesa takes settings from the environment and from drirc files, and several of them spoil the
// picture. These calls keep them all from it.
#pragma once

// Before Mesa is loaded, and again before a context is made.
void environment_reset(bool on_gpu, int threads);

// Mesa reads ~/.drirc while a context is made. Returns what environment_restore_home takes.
char *environment_hide_home();
void environment_restore_home(char *home);
