// What a signal handler or die() must tidy away. They take no arguments, so it is kept here.
#pragma once

// Names the file to remove if this process ends abruptly; nullptr for none. The path is borrowed.
// A forked child does not take the file over.
void cleanup_set_file(const char *path);
// Safe in a signal handler.
void cleanup_run();
