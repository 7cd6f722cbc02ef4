#include "mesh/path_data.h"

#include "base/error.h"

enum { MOST_ARGUMENTS = 7 };

typedef struct {
    const char *data, *at;
    Path *path;
    char last_command; // in upper case
    FbPoint last_control;
} Parser;

// What each command takes: x and y are coordinates, n is another number and f a flag.
static const char *arguments_of(char command)
{
    static const char COMMANDS[] = "MLHVCSQTAZ";
    static const char *const ARGUMENTS[] = { "xy",   "xy",   "x",  "y",       "xyxyxy",
                                             "xyxy", "xyxy", "xy", "nnnffxy", "" };
    const char *found = command ? strchr(COMMANDS, g_ascii_toupper(command)) : nullptr;
    return found ? ARGUMENTS[found - COMMANDS] : nullptr;
}

static bool fail_expecting(const Parser *parser, const char *what)
{
    enum { SHOWN = 16 };
    size_t place = (size_t)(parser->at - parser->data), before = MIN(place, SHOWN);
    if (!*parser->at)
        return fail("the path data ends after \"%s\", where %s should follow", parser->at - before,
                    what);
    return fail("character %zu of the path data should be %s: \"%.*s\" is followed by \"%.*s\"",
                place + 1, what, (int)before, parser->at - before, SHOWN, parser->at);
}

static void skip_space(Parser *parser)
{
    while (g_ascii_isspace(*parser->at))
        parser->at++;
}

static void skip_separator(Parser *parser)
{
    skip_space(parser);
    parser->at += *parser->at == ',';
    skip_space(parser);
}

static bool starts_number(const char *at)
{
    at += *at == '+' || *at == '-';
    return g_ascii_isdigit(at[*at == '.']);
}

static bool read_number(Parser *parser, double *value)
{
    const char *digits = parser->at + (*parser->at == '+' || *parser->at == '-');
    if (!starts_number(parser->at))
        return fail_expecting(parser, "a number");
    if (digits[0] == '0' && g_ascii_tolower(digits[1]) == 'x') // strtod would take it for hex
        return parser->at = digits + 1, fail_expecting(parser, "a number or a command");
    char *end = nullptr;
    *value = g_ascii_strtod(parser->at, &end);
    if (fabs(*value) > 1e30)
        return fail_expecting(parser, "a number of at most 1e30");
    parser->at = end;
    return true;
}

// Minifiers run a flag into the number after it.
static bool read_flag(Parser *parser, double *value)
{
    if (*parser->at != '0' && *parser->at != '1')
        return fail_expecting(parser, "an arc's flag, 0 or 1");
    *value = *parser->at++ == '1';
    return true;
}

// Coordinates come out absolute.
static bool read_arguments(Parser *parser, char command, float *values)
{
    FbPoint origin = g_ascii_islower(command) ? parser->path->at : (FbPoint){ 0, 0 };
    const char *kinds = arguments_of(command);
    for (int i = 0; kinds[i]; i++) {
        double value = 0;
        if (i > 0)
            skip_separator(parser);
        if (!(kinds[i] == 'f' ? read_flag : read_number)(parser, &value))
            return false;
        values[i] = (float)(value + (kinds[i] == 'x' ? origin.x : kinds[i] == 'y' ? origin.y : 0));
    }
    return true;
}

// The control point that S and T leave out: the last one mirrored, if it was of their own kind.
static FbPoint mirrored_control(const Parser *parser, char plain, char smooth)
{
    FbPoint at = parser->path->at;
    bool follows = parser->last_command == plain || parser->last_command == smooth;
    return follows ? point_add(at, point_sub(at, parser->last_control)) : at;
}

static void apply(Parser *parser, char command, const float *v)
{
    Path *path = parser->path;
    FbPoint first = { v[0], v[1] }, second = { v[2], v[3] };
    switch (command) {
    case 'M':
        path_move_to(path, first);
        break;
    case 'L':
        path_line_to(path, first);
        break;
    case 'H':
        path_line_to(path, (FbPoint){ v[0], path->at.y });
        break;
    case 'V':
        path_line_to(path, (FbPoint){ path->at.x, v[0] });
        break;
    case 'C':
        path_cubic_to(path, first, parser->last_control = second, (FbPoint){ v[4], v[5] });
        break;
    case 'S':
        path_cubic_to(path, mirrored_control(parser, 'C', 'S'), first, second);
        parser->last_control = first;
        break;
    case 'Q':
        path_quadratic_to(path, parser->last_control = first, second);
        break;
    case 'T':
        path_quadratic_to(path, parser->last_control = mirrored_control(parser, 'Q', 'T'), first);
        break;
    case 'A':
        path_arc_to(path, first, fmod(v[2], 360.0) * G_PI / 180, v[3] != 0, v[4] != 0,
                    (FbPoint){ v[5], v[6] });
        break;
    default:
        path_close(path);
    }
    parser->last_command = command;
}

// A letter, and as many sets of arguments as follow it.
static bool read_command(Parser *parser)
{
    char command = *parser->at;
    if (!parser->last_command && g_ascii_toupper(command) != 'M')
        return fail_expecting(parser, "M, with which path data starts");
    if (!arguments_of(command))
        return fail_expecting(parser, "one of the commands M L H V C S Q T A Z");
    parser->at++;
    skip_space(parser);
    do {
        float values[MOST_ARGUMENTS] = {};
        if (!read_arguments(parser, command, values))
            return false;
        apply(parser, g_ascii_toupper(command), values);
        command = (char)(command == 'M' ? 'L' : command == 'm' ? 'l' : command);
        skip_separator(parser);
    } while (parser->last_command != 'Z' && starts_number(parser->at));
    return true;
}

bool path_parse(Path *path, const char *data)
{
    Parser parser = { data, data, .path = path };
    size_t first = path->segments.count;
    path_move_to(path, (FbPoint){ 0, 0 });
    if (g_str_has_prefix(data, "\xef\xbb\xbf"))
        parser.at += 3;
    for (skip_space(&parser); *parser.at;) {
        if (!read_command(&parser))
            return false;
    }
    return path_is_finite(path, first) || fail("the path data reaches too far to be drawn");
}
