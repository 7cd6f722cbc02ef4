#include "check/criteria.h"

#include "base/error.h"
#include "base/file.h"
#include "base/number.h"
#include "base/protect.h"

static bool parse_region(const Option *, const char *text, void *field)
{
    double values[4];
    if (!number_parse_list(text, 4, 0, IMAGE_MAX_SIDE, values))
        return false;
    for (int i = 0; i < 4; i++) {
        if (values[i] != (int)values[i] || (i >= 2 && values[i] == 0))
            return fail("%s is not X,Y,W,H in whole pixels, with W and H at least 1", text);
    }
    array_push((MaskRegions *)field,
               (MaskRegion){ (int)values[0], (int)values[1], (int)values[2], (int)values[3] });
    return true;
}

static const OptionType OPTION_REGION = { parse_region, nullptr };

#define FIELD(name) offsetof(Criteria, name)

const Option CRITERIA_OPTIONS[] = {
    { "--exact", nullptr, &OPTION_FLAG, FIELD(exact), .help = "allow no difference at all" },
    { "--ignore-levels", "N", &OPTION_NUMBER, FIELD(tolerance.levels),
      "of 255; a pixel that differs by more is a stray (2, and no tint)", .min = 0, .max = 255 },
    { "--max-stray-pixels", "N", &OPTION_INTEGER, FIELD(tolerance.strays),
      "strays allowed anywhere (sqrt(area) / 8, and only at edges)", .min = 0, .max = INT_MAX },
    { "--max-cluster-pixels", "N", &OPTION_INTEGER, FIELD(tolerance.cluster),
      "strays allowed to touch one another (8, or a faint patch)", .min = 0, .max = INT_MAX },
    { "--ignore-region", "X,Y,W,H", &OPTION_REGION, FIELD(regions),
      .help = "leave these pixels out, from the top left; repeatable" },
    { "--mask", "FILE.png", &OPTION_LIST, FIELD(masks),
      .help = "leave out the pixels where it is not black; repeatable" },
    {},
};

bool criteria_complete(Criteria *criteria, const char *folder)
{
    if (criteria->exact && !tolerance_is_default(criteria->tolerance))
        return fail("--exact allows nothing, so it cannot go with a tolerance");
    if (criteria->exact)
        criteria->tolerance = (Tolerance)TOLERANCE_EXACT;
    for (guint i = 0; criteria->masks && i < criteria->masks->len; i++) {
        g_autofree char *written = criteria->masks->pdata[i];
        criteria->masks->pdata[i] = path_from(folder, written);
        if (!*written)
            return fail("--mask '' is empty");
    }
    return true;
}

Tolerance criteria_tolerance(const Criteria *command, const Criteria *line)
{
    return command->exact ? command->tolerance : tolerance_or(line->tolerance, command->tolerance);
}

void criteria_protect(const Criteria *criteria)
{
    for (guint i = 0; criteria->masks && i < criteria->masks->len; i++)
        protect_input(criteria->masks->pdata[i]);
}

bool criteria_add_to_mask(const Criteria *criteria, Mask *mask)
{
    array_each (region, &criteria->regions)
        array_push(&mask->regions, *region);
    for (guint i = 0; criteria->masks && i < criteria->masks->len; i++) {
        if (!mask_add_picture(mask, criteria->masks->pdata[i]))
            return fail_within("--mask");
    }
    return true;
}

void criteria_free(Criteria *criteria)
{
    array_free(&criteria->regions);
    g_clear_pointer(&criteria->masks, g_ptr_array_unref);
}
