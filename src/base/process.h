// This process and its children. No child outlives its parent, even after kill -9.
#pragma once

#include <sys/types.h>

// May start the program again, and then does not return.
void process_ask_for_huge_pages(char **argv);
// Call next: sets up signals, the allocator, the standard streams and the list of inputs.
void process_init();

// As fork(). The child must leave by _exit(), because Mesa's exit handlers do not survive a fork.
pid_t process_fork();

// Zeroed memory that stays shared with the children forked later.
void *process_share(size_t size);
void process_unshare(void *memory, size_t size);

enum { PROCESS_MAX_FDS = 6 };

// Starts a program from PATH, with no shell. The child's descriptor i is our fds[i], and there
// are at least three; -1 stands for none, or /dev/null for a standard stream. Returns -1 on
// failure.
pid_t process_start(const char *const *argv, const int *fds, int fd_count);
// Returns the wait status, which is 0 for success.
int process_wait(pid_t child);
// Ends a child that may still be running, and waits for it.
void process_stop(pid_t child, int signal_number);
// Records "WHO exited with status 1" or "WHO was killed by ...", and returns false.
bool fail_process(const char *who, int wait_status);

// Adds what a child wrote into the file `log` to the recorded error, and returns false.
bool fail_attach_process_log(int log);

// Seconds on a steady clock, for reports. No pixel depends on it.
double process_clock();
