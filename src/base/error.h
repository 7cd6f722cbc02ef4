// The one way to report trouble. A function that can fail records why and returns false (or
// nullptr); its callers add context on the way up, and whoever can act on it prints it.
#pragma once

#include <glib.h>

// As diff(1) has them.
enum { STATUS_OK, STATUS_DIFFERENT, STATUS_TROUBLE };

// Plain data, so that a worker can send it to its parent.
typedef struct {
    char message[8192]; // one line: what, where, and what to do
    char log[8192];     // lines from a compiler or an encoder, shown above the message
} Error;

Error *error_last();

bool fail(const char *format, ...) G_GNUC_PRINTF(1, 2);
// Ends the message with the text for errno.
bool fail_errno(const char *format, ...) G_GNUC_PRINTF(1, 2);
// Puts "context: " before the recorded message.
bool fail_within(const char *format, ...) G_GNUC_PRINTF(1, 2);
// Puts "; advice" after the recorded message.
bool fail_advice(const char *format, ...) G_GNUC_PRINTF(1, 2);
bool fail_attach_log(const char *log);

// Prints the recorded error and returns STATUS_TROUBLE.
int error_report();
void error_report_log();

// For faults with no caller to return to: a scene's misuse of the API, a crash, no memory.
[[noreturn]] void die(const char *format, ...) G_GNUC_PRINTF(1, 2);
// What die() puts around its message. The strings are borrowed; either may be nullptr.
void die_set_context(const char *context, const char *advice);
// Replaces the printing of the error. The process ends if the handler returns.
void die_set_handler(void (*handler)());
