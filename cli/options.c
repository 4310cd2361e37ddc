#include "cli/options.h"

#include "base/limits.h"
#include "cli/console.h"
#include "cli/preconditions.h"
#include "runtime/stage.h"

bool bindings_parse(const Arguments *arguments, StringList words, Bindings *bindings)
{
    Binding *items = ARENA_ARRAY(arguments->arena, Binding, words.count);
    if (!items) return false;
    for (size_t i = 0; i < words.count; i++) {
        const char *fault = binding_parse(str_from(words.items[i]), &items[i]);
        if (fault) return reject(arguments, "cannot use '%s': %s", words.items[i], fault);
    }
    *bindings = (Bindings){items, words.count};
    return true;
}

static bool binding_fixes_variable(const Arguments *arguments, const Binding *binding)
{
    Interval range;
    if (binding->kind != BINDING_VALUE)
        return reject(arguments, "--set takes one value for '%.*s'", STR_ARG(binding->name));
    if (!variable_range(binding->name, &range)) {
        Suggestion suggestion = {.typed = binding->name};
        for (size_t i = 0; i < STANDARD_VARIABLE_COUNT; i++)
            suggest_consider(&suggestion, str_from(standard_variable_names[i]));
        return reject(arguments, "there is no variable '%.*s'%s", STR_ARG(binding->name),
                      did_you_mean(arguments->arena, "", suggestion.best));
    }
    if (!interval_contains(range, (float)binding->from)) {
        complain("in the game, %.*s only goes from %s to %s", STR_ARG(binding->name),
                 number_format(range.low).text, number_format(range.high).text);
    }
    return true;
}

bool read_fixed_variables(const Arguments *arguments, const Option *option, Bindings *fixed)
{
    bool is_valid = bindings_parse(arguments, argument_values(arguments, option), fixed);
    for (size_t i = 0; is_valid && i < fixed->count; i++)
        is_valid = binding_fixes_variable(arguments, &fixed->items[i]);
    return is_valid;
}

bool read_count_in(const Arguments *arguments, const Option *option, const char *word, Str text,
                   uint32_t *count)
{
    int64_t value = 0;
    if (number_parse_integer(str_trim(text), &value) && value >= 0 && value <= LIMIT_COUNT) {
        *count = (uint32_t)value;
        return true;
    }
    return reject(arguments, "cannot use --%s '%s': a count is a whole number from 0 to a million",
                  option->name, word);
}

// A count for one class wins over a count for all, wherever it stands.
bool read_object_counts(const Arguments *arguments, const Option *option, const PatrolSet *patrols,
                        uint32_t unless_given, ObjectCounts *objects)
{
    const StringList words = argument_values(arguments, option);
    uint32_t count = unless_given;
    for (size_t i = 0; i < words.count; i++) {
        const char *word = words.items[i];
        if (!strchr(word, '=') && !read_count_in(arguments, option, word, str_from(word), &count))
            return false;
    }
    if (!object_counts_init(objects, arguments->arena, patrols, count)) return false;
    for (size_t i = 0; i < words.count; i++) {
        Str text = str_from(words.items[i]);
        if (!str_contains(text, '=')) continue;
        const Str name = str_trim(str_cut(&text, '='));
        if (!read_count_in(arguments, option, words.items[i], text, &count)) return false;
        Refusal refusal = {.arena = arguments->arena};
        if (object_counts_set(objects, name, count, &refusal)) continue;
        report_refusal(arguments, &refusal);
        return false;
    }
    return true;
}
