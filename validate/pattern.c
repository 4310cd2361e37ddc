#include "validate/pattern.h"

#define PCRE2_CODE_UNIT_WIDTH 8
#include <pcre2.h>

#include "base/limits.h"
#include "base/unicode.h"

struct Pattern {
    Memory *memory;
    pcre2_code *code;
    pcre2_match_data *match;
    pcre2_match_context *limits;
};

void pattern_free(Pattern *pattern)
{
    if (!pattern) return;
    pcre2_match_context_free(pattern->limits);
    pcre2_match_data_free(pattern->match);
    pcre2_code_free(pattern->code);
}

Pattern *pattern_new(Arena *arena, Str text, const char **fault)
{
    *fault = NULL;
    Pattern *pattern = ARENA_NEW(arena, Pattern);
    if (!pattern) return NULL;
    pattern->memory = arena->memory;

    int error = 0;
    PCRE2_SIZE offset = 0;
    const uint32_t options =
        PCRE2_CASELESS | PCRE2_DOLLAR_ENDONLY | PCRE2_UTF | PCRE2_MATCH_INVALID_UTF;
    pattern->code =
        pcre2_compile((PCRE2_SPTR)text.start, text.length, options, &error, &offset, NULL);
    if (!pattern->code) {
        PCRE2_UCHAR message[160];
        pcre2_get_error_message(error, message, sizeof message);
        *fault =
            arena_format(arena, "%s, at character %zu", (const char *)message, (size_t)offset + 1);
        return NULL;
    }
    pattern->match = pcre2_match_data_create(1, NULL);
    pattern->limits = pcre2_match_context_create(NULL);
    if (!pattern->match || !pattern->limits) {
        arena->memory->exhausted = true;
        pattern_free(pattern);
        return NULL;
    }
    pcre2_set_match_limit(pattern->limits, LIMIT_PATTERN_STEPS);
    pcre2_set_heap_limit(pattern->limits, LIMIT_PATTERN_STEPS / 10); // in KiB
    return pattern;
}

// The match limit does not bound the time for a long subject, so the length is bounded too.
PatternOutcome pattern_search(Pattern *pattern, Str subject)
{
    if (subject.length > LIMIT_PATTERN_SUBJECT) subject.length = LIMIT_PATTERN_SUBJECT;
    Arena scratch = {.memory = pattern->memory};
    subject = unicode_as_utf8(&scratch, subject);
    const int outcome = pcre2_match(pattern->code, (PCRE2_SPTR)subject.start, subject.length, 0, 0,
                                    pattern->match, pattern->limits);
    arena_free(&scratch);
    if (outcome == PCRE2_ERROR_NOMATCH) return PATTERN_MISSES;
    return outcome >= 0 ? PATTERN_MATCHES : PATTERN_GAVE_UP;
}
