#include "cli/bindings.h"

#include <float.h>
#include <math.h>

#include "base/limits.h"
#include "base/number.h"
#include "base/suggest.h"
#include "cli/console.h"
#include "runtime/stage.h"

// So that 0:1:0.1 reaches 1, although 0.1 is a little off.
#define STEP_TOLERANCE 1e-9

// Returns NULL, or what is wrong.
static const char *parse(Str text, Binding *binding)
{
    const bool has_equals = str_contains(text, '=');
    const Str name = str_trim(str_cut(&text, '='));
    if (!has_equals || name.length == 0 || str_leading_word(name).length != name.length)
        return "it is not name=value";

    if (str_contains(text, '=')) return "give each variable as an argument of its own";

    double numbers[3] = {0};
    size_t count = 0;
    for (bool has_more = true; has_more; count++) {
        has_more = str_contains(text, ':');
        if (count == COUNT_OF(numbers)) return "a sweep is name=from:to:step";
        const Str number = str_trim(str_cut(&text, ':'));
        if (!number_parse_double(number, &numbers[count]) ||
            fabs(numbers[count]) > (double)FLT_MAX) {
            return str_contains(number, ',') ? "decimals are written with a point, as in 0.5"
                                             : "its value is not a number";
        }
    }
    *binding =
        (Binding){(BindingKind)(count - 1), name, numbers[0], numbers[count > 1], numbers[2], 1};
    if (binding->kind != BINDING_SWEEP) return NULL;

    const double intervals = (binding->to - binding->from) / binding->step + STEP_TOLERANCE;
    if (binding->step == 0 || intervals < 0)
        return "its step does not lead from the start to the end";
    if (intervals >= LIMIT_SWEEP_ROWS) return "it has more rows than the limit of a million";
    binding->steps = (size_t)intervals + 1;
    return NULL;
}

bool bindings_parse(const Arguments *arguments, StringList words, Bindings *bindings)
{
    Binding *items = ARENA_ARRAY(arguments->arena, Binding, words.count);
    if (!items) return false;
    for (size_t i = 0; i < words.count; i++) {
        const char *fault = parse(str_from(words.items[i]), &items[i]);
        if (!fault) continue;
        usage_error(arguments, "cannot use '%s': %s", words.items[i], fault);
        return false;
    }
    *bindings = (Bindings){items, words.count};
    return true;
}

const Binding *bindings_find(Bindings bindings, Str name)
{
    for (size_t i = bindings.count; i-- > 0;) {
        if (str_equal_nocase(bindings.items[i].name, name)) return &bindings.items[i];
    }
    return NULL;
}

bool binding_fixes_variable(const Arguments *arguments, const Binding *binding)
{
    Interval range;
    if (binding->kind != BINDING_VALUE) {
        usage_error(arguments, "--set takes one value for '%.*s'", STR_ARG(binding->name));
        return false;
    }
    if (!variable_range(binding->name, &range)) {
        Suggestion suggestion = {.typed = binding->name};
        for (size_t i = 0; i < STANDARD_VARIABLE_COUNT; i++)
            suggest_consider(&suggestion, str_from(standard_variable_names[i]));
        usage_error(arguments, "there is no variable '%.*s'%s", STR_ARG(binding->name),
                    did_you_mean(arguments->arena, "", suggestion.best));
        return false;
    }
    if (!interval_contains(range, (float)binding->from)) {
        complain("in the game, %.*s only goes from %s to %s", STR_ARG(binding->name),
                 number_format(range.low).text, number_format(range.high).text);
    }
    return true;
}
