// Turns a crash, an exit() or an endless loop in a scene into an ordinary error that says where.
#pragma once

// Installs the handlers. `time_limit` is in seconds for each of setup, a step and a frame; 0 for
// none.
void guard_install(double time_limit);

// What is being done, such as "arcs: frame 12", and advice for its errors. Starts the time limit.
void guard_begin(const char *activity, const char *advice);
void guard_restart_clock();
void guard_end();

// Around the scene's own code; `function` is "draw", say. What it prints goes to standard error,
// since standard output may be carrying frames.
void guard_enter_scene(const char *function);
void guard_leave_scene();
