#include "project/settings/assumptions.h"

#include "base/limits.h"
#include "base/number.h"
#include "base/suggest.h"

typedef enum { TAKES_SWITCH, TAKES_SHARE, TAKES_CIRCLES, TAKES_ROUNDING } Takes;

#define ASSUMPTION(field, takes)                                \
    {                                                           \
#field, takes, offsetof(muster_spawner_options, field), \
            sizeof((muster_spawner_options){0}).field           \
    }

static const struct {
    const char *name;
    Takes takes;
    size_t offset, size;
} assumptions[] = {
    ASSUMPTION(circles_per_interval, TAKES_CIRCLES),
    ASSUMPTION(front_bias, TAKES_SHARE),
    ASSUMPTION(rounding, TAKES_ROUNDING),
    ASSUMPTION(infinite_is_unlimited, TAKES_SWITCH),
    ASSUMPTION(group_passes_world_limit, TAKES_SWITCH),
    ASSUMPTION(group_stops_at_budget, TAKES_SWITCH),
    ASSUMPTION(group_stops_at_shortfall, TAKES_SWITCH),
    ASSUMPTION(blocked_species_drawn, TAKES_SWITCH),
    ASSUMPTION(scatter_groups, TAKES_SWITCH),
    ASSUMPTION(skip_misplaced, TAKES_SWITCH),
    ASSUMPTION(count_per_ring, TAKES_SWITCH),
    ASSUMPTION(start_at_once, TAKES_SWITCH),
    ASSUMPTION(slant_distance, TAKES_SWITCH),
};

static const char *const roundings[] = {
    [MUSTER_ROUND_DOWN] = "down", [MUSTER_ROUND_NEAREST] = "nearest", [MUSTER_ROUND_UP] = "up"};

static const char *const wanted_values[] = {
    [TAKES_SWITCH] = "true or false",
    [TAKES_SHARE] = "a number from 0 to 1",
    [TAKES_CIRCLES] = "a whole number from 1 to 64",
    [TAKES_ROUNDING] = "down, nearest or up",
};

static bool set(muster_spawner_options *options, size_t index, Str value)
{
    double share = 0;
    int64_t circles = 0;
    switch (assumptions[index].takes) {
    case TAKES_ROUNDING:
        for (size_t i = 0; i < COUNT_OF(roundings); i++) {
            if (!str_is(value, roundings[i])) continue;
            options->rounding = (muster_rounding)i;
            return true;
        }
        return false;
    case TAKES_SHARE:
        if (!number_parse_double(value, &share) || share < 0 || share > 1) return false;
        options->front_bias = share;
        return true;
    case TAKES_CIRCLES:
        if (!number_parse_integer(value, &circles) || circles < 1 || circles > LIMIT_CIRCLES)
            return false;
        options->circles_per_interval = (uint32_t)circles;
        return true;
    case TAKES_SWITCH: break;
    }
    const bool is_on = str_is(value, "true");
    if (!is_on && !str_is(value, "false")) return false;
    memcpy((char *)options + assumptions[index].offset, &is_on, sizeof is_on);
    return true;
}

const char *assumption_set(Arena *arena, muster_spawner_options *options, Str name, Str value)
{
    Suggestion suggestion = {.typed = name};
    for (size_t i = 0; i < COUNT_OF(assumptions); i++) {
        suggest_consider(&suggestion, str_from(assumptions[i].name));
        if (!str_equal(name, str_from(assumptions[i].name))) continue;
        if (set(options, i, value)) return NULL;
        return arena_format(arena, "'%s' takes %s", assumptions[i].name,
                            wanted_values[assumptions[i].takes]);
    }
    return arena_format(arena, "'%.*s' is not one of the spawner's assumptions%s", STR_ARG(name),
                        did_you_mean(arena, "", suggestion.best));
}

uint32_t assumption_bit(Str name)
{
    for (size_t i = 0; i < COUNT_OF(assumptions); i++) {
        if (str_equal(name, str_from(assumptions[i].name))) return 1U << i;
    }
    return 0;
}

void assumptions_copy(muster_spawner_options *to, const muster_spawner_options *from,
                      uint32_t which)
{
    for (size_t i = 0; i < COUNT_OF(assumptions); i++) {
        const size_t offset = assumptions[i].offset;
        if (which >> i & 1)
            memmove((char *)to + offset, (const char *)from + offset, assumptions[i].size);
    }
}

const char *assumption_name(size_t index)
{
    return index < COUNT_OF(assumptions) ? assumptions[index].name : NULL;
}

void assumption_append_value(Buffer *out, const muster_spawner_options *options, size_t index)
{
    bool is_on = false;
    switch (assumptions[index].takes) {
    case TAKES_ROUNDING: buffer_append(out, str_from(roundings[options->rounding])); break;
    case TAKES_SHARE:
        buffer_append(out, str_from(number_format_rounded(options->front_bias, 4).text));
        break;
    case TAKES_CIRCLES: buffer_format(out, "%u", (unsigned)options->circles_per_interval); break;
    case TAKES_SWITCH:
        memcpy(&is_on, (const char *)options + assumptions[index].offset, sizeof is_on);
        buffer_append(out, is_on ? STR("true") : STR("false"));
        break;
    }
}
