#include "cli/bindings.h"

#include "cli/console.h"
#include "runtime/stage.h"

bool bindings_parse(const Arguments *arguments, StringList words, Bindings *bindings)
{
    Binding *items = ARENA_ARRAY(arguments->arena, Binding, words.count);
    if (!items) return false;
    for (size_t i = 0; i < words.count; i++) {
        const char *fault = binding_parse(str_from(words.items[i]), &items[i]);
        if (!fault) continue;
        usage_error(arguments, "cannot use '%s': %s", words.items[i], fault);
        return false;
    }
    *bindings = (Bindings){items, words.count};
    return true;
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
