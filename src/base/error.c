#include "base/error.h"

#include "base/cleanup.h"
#include "base/printable.h"

#include <errno.h>
#include <stdio.h>
#include <unistd.h>

static thread_local Error last;
static const char *fatal_context, *fatal_advice;
static void (*fatal_handler)();

// Nothing on the way to a report allocates: memory may be what ran out, or what a scene spoiled.
// NOLINTBEGIN(clang-analyzer-security.VAList): it does not know C23's va_start
#define FORMAT_INTO(buffer, format)                                                                \
    do {                                                                                           \
        va_list arguments;                                                                         \
        va_start(arguments, format);                                                               \
        vsnprintf(buffer, sizeof(buffer), format, arguments);                                      \
        va_end(arguments);                                                                         \
    } while (0)
// NOLINTEND(clang-analyzer-security.VAList)

static void append(const char *separator, const char *text)
{
    g_strlcat(last.message, separator, sizeof last.message);
    g_strlcat(last.message, text, sizeof last.message);
}

Error *error_last()
{
    return &last;
}

bool fail(const char *format, ...)
{
    char message[sizeof last.message]; // an argument may be the last message
    FORMAT_INTO(message, format);
    g_strlcpy(last.message, message, sizeof last.message);
    last.log[0] = '\0';
    return false;
}

bool fail_errno(const char *format, ...)
{
    const char *cause = strerror(errno);
    char message[sizeof last.message];
    FORMAT_INTO(message, format);
    return fail("%s: %s", message, cause);
}

bool fail_within(const char *format, ...)
{
    char cause[sizeof last.message];
    g_strlcpy(cause, last.message, sizeof cause);
    FORMAT_INTO(last.message, format);
    append(": ", cause);
    return false;
}

bool fail_advice(const char *format, ...)
{
    char advice[sizeof last.message];
    FORMAT_INTO(advice, format);
    append("; ", advice);
    return false;
}

bool fail_attach_log(const char *log)
{
    g_strlcpy(last.log, log, sizeof last.log);
    return false;
}

void error_report_log()
{
    for (const char *line = last.log; *line;) {
        size_t length = strcspn(line, "\n");
        printable_write(stderr, line, length);
        fputc('\n', stderr);
        line += length + (line[length] == '\n');
    }
}

int error_report()
{
    error_report_log();
    fputs("flipbook: ", stderr);
    printable_write(stderr, last.message, strlen(last.message));
    fputc('\n', stderr);
    return STATUS_TROUBLE;
}

void die(const char *format, ...)
{
    char message[sizeof last.message];
    FORMAT_INTO(message, format);
    fail("%s", message);
    if (fatal_context)
        fail_within("%s", fatal_context);
    if (fatal_advice)
        fail_advice("%s", fatal_advice);
    cleanup_run();
    if (fatal_handler)
        fatal_handler();
    else
        error_report();
    _exit(STATUS_TROUBLE);
}

void die_set_context(const char *context, const char *advice)
{
    fatal_context = context;
    fatal_advice = advice;
}

void die_set_handler(void (*handler)())
{
    fatal_handler = handler;
}
