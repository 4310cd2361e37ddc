// Options and operands, in any order. "--" ends the options.
#include "cli/command.h"

#include "base/number.h"
#include "base/suggest.h"
#include "cli/console.h"
#include "cli/typed_paths.h"

VPRINTF_LIKE(2)
static void report_misuse(const Arguments *arguments, const char *format, va_list values)
{
    const char *message = arena_vformat(arguments->arena, format, values);
    complain("%s", message ? message : format);
    fprintf(stderr, "Try 'muster %s --help'.\n", arguments->command->name);
    if (arguments->is_misused) *arguments->is_misused = true;
}

ExitStatus usage_error(const Arguments *arguments, const char *format, ...)
{
    va_list values;
    va_start(values, format);
    report_misuse(arguments, format, values);
    va_end(values);
    return STATUS_CANNOT_WORK;
}

bool reject(const Arguments *arguments, const char *format, ...)
{
    va_list values;
    va_start(values, format);
    report_misuse(arguments, format, values);
    va_end(values);
    return false;
}

static const Option *long_option(const Arguments *arguments, Str name)
{
    Suggestion suggestion = {.typed = name};
    for (const Option *const *option = arguments->command->options; *option; option++) {
        if (!(*option)->name) continue;
        if (str_equal(name, str_from((*option)->name))) return *option;
        suggest_consider(&suggestion, str_from((*option)->name));
    }
    usage_error(arguments, "there is no option '--%.*s'%s", STR_ARG(name),
                did_you_mean(arguments->arena, "--", suggestion.best));
    return NULL;
}

static const Option *short_option(const Command *command, const char *word)
{
    for (const Option *const *option = command->options; *option; option++) {
        if ((*option)->letter != 0 && (*option)->letter == word[1]) return *option;
    }
    return NULL;
}

// As in -strict, which must not pass for an operand, nor -output for -o.
static bool lacks_a_dash(const Command *command, const char *word)
{
    for (const Option *const *option = command->options; word[0] == '-' && *option; option++) {
        if ((*option)->name && strcmp(word + 1, (*option)->name) == 0) return true;
    }
    return false;
}

static bool takes_path(const Option *option)
{
    const Str value = str_leading_word(str_from(option->value_name ? option->value_name : ""));
    return str_is(value, "FILE") || str_is(value, "DIR") || str_is(value, "PATH") ||
           str_is(value, "OUT");
}

// `attached` is a value in the same word, or NULL. Otherwise the next word is taken if one is
// needed.
static bool add_option(Arguments *arguments, const Option *option, const char *attached,
                       char *const *words, size_t count, size_t *next)
{
    const char *word = words[*next - 1];
    if (option->value_name && !attached && *next < count) attached = words[(*next)++];
    if ((option->value_name != NULL) != (attached != NULL))
        return reject(arguments, attached ? "'%s' takes no value" : "'%s' needs a value", word);
    if (takes_path(option)) attached = typed_path(arguments->arena, attached);
    VEC_PUSH(arguments->arena->memory, &arguments->options, (GivenOption){option, attached});
    return true;
}

// An expression may well start with a minus, so only a lone letter is taken for a wrong option.
static bool parse_word(Arguments *arguments, char *const *words, size_t count, size_t *next)
{
    const char *word = words[(*next)++];
    if (word[0] == '-' && word[1] == '-') {
        const char *equals = strchr(word, '=');
        const Option *option =
            long_option(arguments, equals ? str_between(word + 2, equals) : str_from(word + 2));
        return option &&
               add_option(arguments, option, equals ? equals + 1 : NULL, words, count, next);
    }
    if (lacks_a_dash(arguments->command, word))
        return reject(arguments, "there is no option '%s'; did you mean '-%s'?", word, word);
    const Option *option = word[0] == '-' ? short_option(arguments->command, word) : NULL;
    if (option) return add_option(arguments, option, word[2] ? word + 2 : NULL, words, count, next);
    if (word[0] == '-' && is_word_start(word[1]) && word[2] == '\0')
        return reject(arguments, "there is no option '%s'; if it is an operand, put '--' before it",
                      word);
    VEC_PUSH(arguments->arena->memory, &arguments->operands, word);
    return true;
}

bool arguments_parse(Arguments *arguments, char *const *words, size_t count)
{
    size_t next = 0;
    while (next < count && strcmp(words[next], "--") != 0) {
        if (!parse_word(arguments, words, count, &next)) return false;
    }
    for (next++; next < count; next++)
        VEC_PUSH(arguments->arena->memory, &arguments->operands, words[next]);

    const Command *command = arguments->command;
    const size_t given = arguments->operands.count;
    if (given >= command->fewest_operands && given <= command->most_operands) return true;
    return reject(arguments, "too %s operands; the form is 'muster %s %s'",
                  given < command->fewest_operands ? "few" : "many", command->name,
                  command->operands);
}

void arguments_free(Arguments *arguments)
{
    VEC_FREE(arguments->arena->memory, &arguments->operands);
    VEC_FREE(arguments->arena->memory, &arguments->options);
}

bool argument_is_given(const Arguments *arguments, const Option *option)
{
    for (size_t i = 0; i < arguments->options.count; i++) {
        if (arguments->options.items[i].option == option) return true;
    }
    return false;
}

const Option *argument_first_given(const Arguments *arguments, const Option *const *options)
{
    while (*options && !argument_is_given(arguments, *options)) options++;
    return *options;
}

StringList argument_values(const Arguments *arguments, const Option *option)
{
    const char **values = ARENA_ARRAY(arguments->arena, const char *, arguments->options.count);
    size_t count = 0;
    for (size_t i = 0; values && i < arguments->options.count; i++) {
        if (arguments->options.items[i].option == option)
            values[count++] = arguments->options.items[i].value;
    }
    return (StringList){values, count};
}

const char *argument_value(const Arguments *arguments, const Option *option, const char *fallback)
{
    const StringList values = argument_values(arguments, option);
    return values.count > 0 ? values.items[values.count - 1] : fallback;
}

bool argument_number(const Arguments *arguments, const Option *option, double lowest,
                     double highest, double *value)
{
    const char *text = argument_value(arguments, option, NULL);
    if (!text ||
        (number_parse_double(str_from(text), value) && *value >= lowest && *value <= highest))
        return true;
    return reject(arguments, "--%s takes a number from %s to %s, not '%s'", option->name,
                  number_format_rounded(lowest, 10).text, number_format_rounded(highest, 10).text,
                  text);
}

bool argument_integer(const Arguments *arguments, const Option *option, int32_t lowest,
                      int32_t highest, int32_t *value)
{
    const char *text = argument_value(arguments, option, NULL);
    if (!text) return true;
    int64_t number = 0;
    if (number_parse_integer(str_from(text), &number) && number >= lowest && number <= highest) {
        *value = (int32_t)number;
        return true;
    }
    return reject(arguments, "--%s takes a whole number from %ld to %ld, not '%s'", option->name,
                  (long)lowest, (long)highest, text);
}

bool argument_seed(const Arguments *arguments, const Option *option, uint64_t *value)
{
    const char *text = argument_value(arguments, option, NULL);
    if (!text) return true;
    uint64_t seed = 0;
    const char *c = text;
    for (; is_digit(*c) && seed <= (UINT64_MAX - (uint64_t)(*c - '0')) / 10; c++)
        seed = seed * 10 + (uint64_t)(*c - '0');
    *value = seed;
    if (c > text && *c == '\0') return true;
    return reject(arguments, "--%s takes a whole number from 0 to 2^64 - 1, not '%s'", option->name,
                  text);
}

bool argument_choice(const Arguments *arguments, const Option *option, const char *const *choices,
                     size_t *value)
{
    const char *text = argument_value(arguments, option, NULL);
    if (!text) return true;
    for (*value = 0; choices[*value]; ++*value) {
        if (strcmp(text, choices[*value]) == 0) return true;
    }
    return reject(arguments, "--%s takes %s, not '%s'", option->name, option->value_name, text);
}
