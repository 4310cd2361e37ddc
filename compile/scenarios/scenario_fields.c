#include "compile/scenarios/scenario_fields.h"

#include <math.h>

#include "base/limits.h"
#include "base/number.h"
#include "runtime/tables.h"

// Numbers

void read_number(SettingsReader *r, const Setting *setting, void *field)
{
    settings_read_number(r, setting, -LIMIT_COUNT, LIMIT_COUNT, field);
}

void read_amount(SettingsReader *r, const Setting *setting, void *field)
{
    settings_read_number(r, setting, 0, LIMIT_COUNT, field);
}

void read_count(SettingsReader *r, const Setting *setting, void *field)
{
    const double number = setting->number;
    if (setting->kind == SETTING_NUMBER && number >= 0 && number <= LIMIT_COUNT &&
        number == floor(number)) {
        *(uint32_t *)field = (uint32_t)number;
    } else {
        settings_expected(r, setting, "a whole number from 0 to a million");
    }
}

bool parse_seconds(Str text, double *seconds)
{
    text = str_trim(text);
    const size_t length = number_scan(text);
    const Str unit = str_trim(str_skip(text, length));
    const double factor = unit.length == 0 || str_is(unit, "s") ? 1
                          : str_is(unit, "min")                 ? 60
                          : str_is(unit, "h")                   ? 3600
                                                                : 0;
    if (factor == 0 || !number_parse_double((Str){text.start, length}, seconds)) return false;
    // To whole microseconds, or "4.1 min" would be a little less than 246 s.
    if (factor > 1)
        *seconds = round(*seconds * factor * MICROSECONDS_PER_SECOND) / MICROSECONDS_PER_SECOND;
    return true;
}

void read_time(SettingsReader *r, const Setting *setting, void *field)
{
    double seconds = setting->number;
    const bool is_read =
        setting->kind == SETTING_NUMBER ||
        (setting->kind == SETTING_STRING && parse_seconds(setting->text, &seconds));
    if (is_read && seconds >= 0 && seconds <= LIMIT_RUN_SECONDS) {
        *(int64_t *)field = llround(seconds * MICROSECONDS_PER_SECOND);
    } else {
        settings_expected(r, setting,
                          "up to 100 million seconds, or a time such as \"20 min\" or \"1.5 h\"");
    }
}

// Names and places

void read_name(SettingsReader *r, const Setting *setting, void *field)
{
    if (setting->kind != SETTING_STRING || setting->text.length == 0)
        settings_expected(r, setting, "a name in quotes");
    *(ScenarioName *)field = (ScenarioName){setting->text, setting->place};
}

static bool is_coordinates(const Setting *setting)
{
    for (size_t i = 0; i < setting->child_count; i++) {
        const Setting *axis = &setting->children[i];
        if (axis->kind != SETTING_NUMBER || fabs(axis->number) > LIMIT_MAGNITUDE / 2.0)
            return false;
    }
    return setting->kind == SETTING_LIST &&
           (setting->child_count == 2 || setting->child_count == 3);
}

void read_place(SettingsReader *r, const Setting *setting, void *field)
{
    ScenarioPlace *place = field;
    place->name = (ScenarioName){setting->text, setting->place};
    if (is_coordinates(setting)) {
        const Setting *axes = setting->children;
        place->has_height = setting->child_count == 3;
        place->point =
            (muster_point){axes[0].number, axes[1].number, place->has_height ? axes[2].number : 0};
    } else if (setting->kind != SETTING_STRING || setting->text.length == 0) {
        settings_expected(r, setting, "[x, y], [x, y, z], or the name of a place on the map");
    }
}

void read_stand(SettingsReader *r, const Setting *setting, void *field)
{
    ScenarioPath *path = field;
    if (path->count > 0) settings_expected(r, setting, "left out, since there is a 'path'");
    path->places = ARENA_NEW(r->arena, ScenarioPlace);
    path->count = path->places != NULL;
    if (path->places) read_place(r, setting, path->places);
}

void read_path(SettingsReader *r, const Setting *setting, void *field)
{
    ScenarioPath *path = field;
    if (path->count > 0) {
        settings_expected(r, setting, "left out, since one place is given already");
    } else if (setting->kind != SETTING_LIST || setting->child_count == 0 ||
               is_coordinates(setting)) {
        settings_expected(r, setting, "a list of places, as in ([0, 0], [100, 50])");
    } else {
        path->places =
            settings_read_list(r, setting, read_place, sizeof(ScenarioPlace), &path->count);
    }
}

void read_repeat(SettingsReader *r, const Setting *setting, void *field)
{
    static const char *const names[] = {
        [REPEAT_NOT] = "once", [REPEAT_LOOP] = "loop", [REPEAT_ALTERNATE] = "alternate"};
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        if (!str_is(setting->text, names[i])) continue;
        *(Repeat *)field = (Repeat)i;
        return;
    }
    settings_expected(r, setting, "\"once\", \"loop\" or \"alternate\"");
}
