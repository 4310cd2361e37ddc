#include "compile/contexts.h"

#include "base/suggest.h"

#define DEEPEST_SEA 11000.0F
#define HIGHEST_FLIGHT 30000.0F

#define AMBIENT_VARIABLES \
    "rain night meadow trees hills houses windy forest deadBody sea waterDepth camDepth"
#define FURTHER_SOUND_VARIABLES \
    "coast altitudeGround altitudeSea daytime shooting fog anomaly yearTime ambientTemp snow"

const ExprContext ambient_context = {"ambient", "maxCircleCount", AMBIENT_VARIABLES,
                                     FURTHER_SOUND_VARIABLES};

static const struct {
    const char *names;
    float low, high;
} ranges[] = {
    {"rain night meadow trees hills houses windy forest deadBody sea", 0, 1},
    {"coast daytime shooting fog anomaly yearTime snow", 0, 1},
    {"waterDepth camDepth", 0, DEEPEST_SEA},
    {"altitudeGround altitudeSea", -DEEPEST_SEA, HIGHEST_FLIGHT},
    {"ambientTemp", -100, 100},
};

const ExprContext *context_at(size_t index)
{
    return index == 0 ? &ambient_context : NULL;
}

static bool is_listed(const char *list, Str name)
{
    for (Str rest = str_from(list); rest.length > 0;) {
        if (str_equal_nocase(str_cut(&rest, ' '), name)) return true;
    }
    return false;
}

VariableStanding context_lookup(const ExprContext *context, Str name)
{
    if (is_listed(context->variables, name)) return VARIABLE_KNOWN;
    return is_listed(context->doubtful, name) ? VARIABLE_DOUBTFUL : VARIABLE_UNKNOWN;
}

Str context_suggest(const ExprContext *context, Str name)
{
    Suggestion suggestion = {.typed = name};
    for (Str rest = str_from(context->variables); rest.length > 0;) {
        suggest_consider(&suggestion, str_cut(&rest, ' '));
    }
    return suggestion.best;
}

bool variable_range(Str name, Interval *range)
{
    for (size_t i = 0; i < COUNT_OF(ranges); i++) {
        if (!is_listed(ranges[i].names, name)) continue;
        *range = interval_of(ranges[i].low, ranges[i].high);
        return true;
    }
    return false;
}
