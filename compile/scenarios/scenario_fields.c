#include "compile/scenarios/scenario_fields.h"

#include <math.h>

#include "base/limits.h"
#include "base/number.h"
#include "base/suggest.h"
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

// Expectations
//
// expectation = subject [ name ] quantity comparison number [ unit ] [ "in" number "%" "of runs" ]
//
// It is read from both ends, so that the name may have spaces in it.

typedef struct {
    SettingsReader *reader;
    Expectation *result;
    Str rest;
} Sentence;

// The words themselves, if the string stands in the file as it reads.
static Str place_of(const Sentence *s, Str words)
{
    const ScenarioName *text = &s->result->text;
    if (!str_equal(text->place, text->text) || words.length == 0) return text->place;
    return (Str){text->place.start + (words.start - text->text.start), words.length};
}

static bool refuse(const Sentence *s, Str words, const char *message)
{
    Diagnostic *diag = settings_reject_as(s->reader, RULE_SCENARIO_BAD_EXPECTATION,
                                          place_of(s, words), "%s", message);
    diag_help(diag,
              "they read like \"species Seagull peak <= 8\" or \"group alpha arrival <= 90 s\"");
    return false;
}

static Str take_last_word(Str *text)
{
    *text = str_trim(*text);
    size_t start = text->length;
    while (start > 0 && !is_space(text->start[start - 1])) start--;
    const Str word = str_skip(*text, start);
    text->length = start;
    return word;
}

static bool parse_percent(Str text, double *percent)
{
    text = str_trim(text);
    return str_ends_with_nocase(text, STR("%")) &&
           number_parse_double(str_trim((Str){text.start, text.length - 1}), percent);
}

static bool parse_share_of_runs(Sentence *s)
{
    s->result->share_of_runs = 1;
    if (!str_ends_with_nocase(s->rest, STR(" of runs"))) return true;
    s->rest.length -= STR(" of runs").length;
    const Str share = take_last_word(&s->rest);
    double percent = 0;
    if (!str_is(take_last_word(&s->rest), "in") || !parse_percent(share, &percent) ||
        percent <= 0 || percent > 100)
        return refuse(s, share, "a share of the runs is written \"in 90% of runs\"");
    s->result->share_of_runs = percent / 100;
    return true;
}

// Takes it off the end, and leaves what follows it in `bound`.
static bool parse_comparison(Sentence *s, Str *bound)
{
    static const struct {
        const char *symbol;
        Comparison comparison;
    } symbols[] = {{"<=", IS_AT_MOST}, {">=", IS_AT_LEAST}, {"==", IS_EQUAL},
                   {"<", IS_BELOW},    {">", IS_ABOVE},     {"=", IS_EQUAL}};
    Str before = s->rest;
    while (before.length > 0 && !strchr("<>=", str_end(before)[-1])) before.length--;
    *bound = str_trim(str_between(str_end(before), str_end(s->rest)));
    for (size_t i = 0; i < COUNT_OF(symbols); i++) {
        if (!str_ends_with_nocase(before, str_from(symbols[i].symbol))) continue;
        s->rest.length = before.length - strlen(symbols[i].symbol);
        s->result->comparison = symbols[i].comparison;
        if (s->rest.length == 0 || !strchr("<>=!", str_end(s->rest)[-1])) return true;
    }
    return refuse(s, STR(""), "an expectation compares with <, <=, =, >= or >");
}

static bool parse_subject(Sentence *s, Subject *subject)
{
    const Str word = str_leading_word(s->rest);
    s->rest = str_skip(s->rest, word.length);
    for (*subject = 0; *subject < SUBJECT_COUNT; ++*subject) {
        if (str_is(word, subject_names[*subject])) return true;
    }
    return refuse(s, word,
                  "an expectation starts with species, wildlife, category, patrol or group");
}

static bool parse_quantity(Sentence *s, Subject subject)
{
    const Str word = take_last_word(&s->rest);
    Buffer all = {.memory = s->reader->arena->memory};
    Quantity quantity = 0;
    for (; quantity < QUANTITY_COUNT; quantity++) {
        if (quantities[quantity].subject != subject) continue;
        if (str_is(word, quantities[quantity].name)) break;
        buffer_format(&all, "%s%s", all.count > 0 ? ", " : "", quantities[quantity].name);
    }
    if (quantity == QUANTITY_COUNT) {
        diag_help(settings_reject_as(s->reader, RULE_SCENARIO_BAD_EXPECTATION, place_of(s, word),
                                     "'%.*s' is not a measure of '%s'", STR_ARG(word),
                                     subject_names[subject]),
                  "they are %s", buffer_terminated(&all));
    }
    buffer_free(&all);
    s->result->measure.quantity = quantity;
    return quantity < QUANTITY_COUNT;
}

static bool parse_bound(const Sentence *s, Str text)
{
    double *bound = &s->result->bound;
    switch (quantities[s->result->measure.quantity].unit) {
    case UNIT_SECONDS:
        return parse_seconds(text, bound) ||
               refuse(s, text, "this must be a time, such as 90 s or 2 min");
    case UNIT_PERCENT:
        return parse_percent(text, bound) || refuse(s, text, "this must be a share, such as 50%");
    default: return number_parse_double(text, bound) || refuse(s, text, "this must be a number");
    }
}

void read_expectation(SettingsReader *r, const Setting *setting, void *field)
{
    Sentence s = {r, field, str_trim(setting->text)};
    s.result->text = (ScenarioName){setting->text, setting->place};
    Subject subject = SUBJECT_COUNT;
    Str bound;
    if (!parse_subject(&s, &subject) || !parse_share_of_runs(&s) || !parse_comparison(&s, &bound) ||
        !parse_quantity(&s, subject) || !parse_bound(&s, bound))
        return;
    const Str name = str_trim(s.rest);
    s.result->subject = (ScenarioName){name, place_of(&s, name)};
    if ((name.length == 0) != (subject == SUBJECT_WILDLIFE))
        refuse(&s, name,
               name.length == 0 ? "the name is missing" : "wildlife as a whole has no name");
}
