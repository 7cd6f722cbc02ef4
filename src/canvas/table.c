// Tables of data that a scene loads.
#include "base/csv.h"
#include "base/error.h"
#include "base/file.h"
#include "base/number.h"
#include "flipbook.h"
#include "resource/resources.h"

enum { MAX_TABLE_BYTES = 1 << 30 };

typedef struct {
    char *name;
    Csv csv;
} Table;

static void free_table(void *object)
{
    Table *table = object;
    csv_free(&table->csv);
    g_free(table->name);
    g_free(table);
}

static const ResourceType TABLE_RESOURCE = { "table", free_table };

static FbTable add_table(const char *name, const char *text)
{
    if (!text)
        die("%s", error_last()->message);
    Table *table = g_new0(Table, 1);
    table->name = g_strdup(name);
    uint32_t id = resources_add(scene_resources(), &TABLE_RESOURCE, table);
    if (!csv_parse(&table->csv, text))
        die("%s: %s", name, error_last()->message);
    return (FbTable){ id, (int)table->csv.lines.count - 1, (int)table->csv.columns };
}

FbTable fb_load_table(const char *path)
{
    g_autofree char *found = scene_file_path(path, __func__);
    g_autofree char *text = input_read_text(&scene_resources()->files, found, MAX_TABLE_BYTES);
    return add_table(found, text);
}

FbTable fb_table_from_text(const char *csv)
{
    if (scene_resources()->stage != STAGE_SETUP || !csv)
        die("%s belongs in setup, and takes a string", __func__);
    g_autofree char *text = text_from_bytes(csv, strlen(csv));
    return add_table("the table", text);
}

// Line 0 is that of the headings.
static const char *cell(FbTable handle, int64_t line, int column, const char *caller)
{
    const Table *table = scene_resource(&TABLE_RESOURCE, handle.id, caller);
    if (column < 0 || (size_t)column >= table->csv.columns)
        die("%s was asked for column %d; %s has columns 0 to %zu", caller, column, table->name,
            table->csv.columns - 1);
    return table->csv.cells.items[(size_t)line * table->csv.columns + (size_t)column];
}

static const Table *table_with_row(FbTable handle, int row, const char *caller)
{
    const Table *table = scene_resource(&TABLE_RESOURCE, handle.id, caller);
    if (row < 0 || (size_t)row + 1 >= table->csv.lines.count)
        die("%s was asked for row %d; %s has %zu below its headings, counted from 0", caller, row,
            table->name, table->csv.lines.count - 1);
    return table;
}

const char *fb_table_heading(FbTable table, int column)
{
    return cell(table, 0, column, __func__);
}

int fb_table_column(FbTable table, const char *heading)
{
    const Table *found = scene_resource(&TABLE_RESOURCE, table.id, __func__);
    int alike = -1;
    for (int i = (int)found->csv.columns - 1; heading && i >= 0; i--) {
        if (g_str_equal(found->csv.cells.items[i], heading))
            return i;
        alike = g_ascii_strcasecmp(found->csv.cells.items[i], heading) == 0 ? i : alike;
    }
    if (alike < 0)
        die("%s has no column '%s'", found->name, heading ? heading : "");
    return alike;
}

const char *fb_table_text(FbTable table, int row, int column)
{
    table_with_row(table, row, __func__);
    return cell(table, row + 1, column, __func__);
}

double fb_table_number(FbTable table, int row, int column)
{
    const Table *found = table_with_row(table, row, __func__);
    const char *text = cell(table, row + 1, column, __func__);
    double value = NAN;
    if (*text && !number_parse(text, -G_MAXDOUBLE, G_MAXDOUBLE, &value))
        die("%s: line %d, under '%s': %s", found->name, found->csv.lines.items[row + 1],
            found->csv.cells.items[column], error_last()->message);
    return value;
}
