#include "compile/scenarios/scenario_fields.h"

#include <math.h>

#include "base/limits.h"
#include "base/number.h"
#include "base/suggest.h"
#include "runtime/tables.h"

Diagnostic *scenario_reject(ScenarioReader *r, RuleId rule, Str at, const char *format, ...)
{
    r->is_broken = true;
    va_list arguments;
    va_start(arguments, format);
    Diagnostic *diag = diag_vreport(r->diagnostics, rule, at, format, arguments);
    va_end(arguments);
    return diag;
}

static void expected(ScenarioReader *r, const Setting *setting, const char *wanted)
{
    const bool has_name = setting->name.length > 0;
    scenario_reject(r, RULE_SCENARIO_BAD_VALUE, setting->place, "%s%.*s%s must be %s",
                    has_name ? "'" : "each item", STR_ARG(setting->name), has_name ? "'" : "",
                    wanted);
}

// Groups and lists

// NULL after a report, which leaves the key that was likely meant in `meant`.
static const ScenarioKey *key_of(ScenarioReader *r, const Setting *setting, const char *kind,
                                 const ScenarioKey *keys, Str *meant)
{
    Suggestion suggestion = {.typed = setting->name};
    Buffer all = {.memory = r->arena->memory};
    const ScenarioKey *key = keys;
    for (; key->name && !str_equal(setting->name, str_from(key->name)); key++) {
        suggest_consider(&suggestion, str_from(key->name));
        buffer_format(&all, "%s%s", key > keys ? ", " : "", key->name);
    }
    if (!key->name) {
        Diagnostic *diag = scenario_reject(r, RULE_SCENARIO_UNKNOWN_KEY, setting->place,
                                           "%s has no key '%.*s'", kind, STR_ARG(setting->name));
        diag_help(diag, "the keys are %s", buffer_terminated(&all));
        diag_suggest(diag, suggestion.best);
        *meant = suggestion.best;
    }
    buffer_free(&all);
    return key->name ? key : NULL;
}

void read_keys(ScenarioReader *r, const Setting *group, const char *kind, const ScenarioKey *keys,
               void *record)
{
    if (group->kind != SETTING_GROUP) {
        expected(r, group, "a group in { }");
        return;
    }
    Str meant = STR("");
    for (size_t i = 0; i < group->child_count; i++) {
        const ScenarioKey *key = key_of(r, &group->children[i], kind, keys, &meant);
        if (key && key->read) key->read(r, &group->children[i], (char *)record + key->offset);
    }
    for (const ScenarioKey *key = keys; key->name; key++) {
        if (key->is_required && !setting_child(group, key->name) && !str_is(meant, key->name))
            scenario_reject(r, RULE_SCENARIO_BAD_VALUE, group->place, "%s needs '%s'", kind,
                            key->name);
    }
}

void *read_list(ScenarioReader *r, const Setting *list, FieldReader *read, size_t item_size,
                uint32_t *count)
{
    const Setting *items = list->kind == SETTING_LIST ? list->children : list;
    const size_t length = list->kind == SETTING_LIST ? list->child_count : 1;
    char *records = arena_zeroed(r->arena, length, item_size);
    *count = records ? (uint32_t)length : 0;
    for (size_t i = 0; i < *count; i++) read(r, &items[i], records + i * item_size);
    return records;
}

// Numbers

bool read_number_between(ScenarioReader *r, const Setting *setting, double low, double high,
                         double *number)
{
    if (setting->kind == SETTING_NUMBER && setting->number >= low && setting->number <= high) {
        *number = setting->number;
        return true;
    }
    const char *wanted =
        arena_format(r->arena, "a number from %s to %s", number_format_rounded(low, 16).text,
                     number_format_rounded(high, 16).text);
    expected(r, setting, wanted ? wanted : "");
    return false;
}

void read_number(ScenarioReader *r, const Setting *setting, void *field)
{
    read_number_between(r, setting, -LIMIT_COUNT, LIMIT_COUNT, field);
}

void read_amount(ScenarioReader *r, const Setting *setting, void *field)
{
    read_number_between(r, setting, 0, LIMIT_COUNT, field);
}

void read_count(ScenarioReader *r, const Setting *setting, void *field)
{
    const double number = setting->number;
    if (setting->kind == SETTING_NUMBER && number >= 0 && number <= LIMIT_COUNT &&
        number == floor(number)) {
        *(uint32_t *)field = (uint32_t)number;
    } else {
        expected(r, setting, "a whole number from 0 to a million");
    }
}

void read_switch(ScenarioReader *r, const Setting *setting, void *field)
{
    if (setting->kind != SETTING_BOOL) expected(r, setting, "true or false");
    *(bool *)field = setting->number != 0;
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

void read_time(ScenarioReader *r, const Setting *setting, void *field)
{
    double seconds = setting->number;
    const bool is_read =
        setting->kind == SETTING_NUMBER ||
        (setting->kind == SETTING_STRING && parse_seconds(setting->text, &seconds));
    if (is_read && seconds >= 0 && seconds <= LIMIT_RUN_SECONDS) {
        *(int64_t *)field = llround(seconds * MICROSECONDS_PER_SECOND);
    } else {
        expected(r, setting,
                 "up to 100 million seconds, or a time such as \"20 min\" or \"1.5 h\"");
    }
}

// Names and places

void read_name(ScenarioReader *r, const Setting *setting, void *field)
{
    if (setting->kind != SETTING_STRING || setting->text.length == 0)
        expected(r, setting, "a name in quotes");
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

void read_place(ScenarioReader *r, const Setting *setting, void *field)
{
    ScenarioPlace *place = field;
    place->name = (ScenarioName){setting->text, setting->place};
    if (is_coordinates(setting)) {
        const Setting *axes = setting->children;
        place->has_height = setting->child_count == 3;
        place->point =
            (muster_point){axes[0].number, axes[1].number, place->has_height ? axes[2].number : 0};
    } else if (setting->kind != SETTING_STRING || setting->text.length == 0) {
        expected(r, setting, "[x, y], [x, y, z], or the name of a place on the map");
    }
}

void read_stand(ScenarioReader *r, const Setting *setting, void *field)
{
    ScenarioPath *path = field;
    if (path->count > 0) expected(r, setting, "left out, since there is a 'path'");
    path->places = ARENA_NEW(r->arena, ScenarioPlace);
    path->count = path->places != NULL;
    if (path->places) read_place(r, setting, path->places);
}

void read_path(ScenarioReader *r, const Setting *setting, void *field)
{
    ScenarioPath *path = field;
    if (path->count > 0) {
        expected(r, setting, "left out, since one place is given already");
    } else if (setting->kind != SETTING_LIST || setting->child_count == 0 ||
               is_coordinates(setting)) {
        expected(r, setting, "a list of places, as in ([0, 0], [100, 50])");
    } else {
        path->places = read_list(r, setting, read_place, sizeof(ScenarioPlace), &path->count);
    }
}

void read_repeat(ScenarioReader *r, const Setting *setting, void *field)
{
    static const char *const names[] = {
        [REPEAT_NOT] = "once", [REPEAT_LOOP] = "loop", [REPEAT_ALTERNATE] = "alternate"};
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        if (!str_is(setting->text, names[i])) continue;
        *(Repeat *)field = (Repeat)i;
        return;
    }
    expected(r, setting, "\"once\", \"loop\" or \"alternate\"");
}
