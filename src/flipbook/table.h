// ---- Tables -------------------------------------------------------------------------------------
// A CSV file, as spreadsheets save it. Its first line names the columns, and shows whether commas,
// semicolons or tabs separate them. Rows count from 0 after that line. Blank lines are skipped.

typedef struct {
    uint32_t id;
    int rows, columns;
} FbTable;

// Both belong in `setup`.
FbTable fb_load_table(const char *path);
FbTable fb_table_from_text(const char *csv);

const char *fb_table_heading(FbTable table, int column);
int fb_table_column(FbTable table, const char *heading); // in any letter case
const char *fb_table_text(FbTable table, int row, int column);
// NAN for an empty cell. One that is not a plain number ends the render, and says where it is.
double fb_table_number(FbTable table, int row, int column);
