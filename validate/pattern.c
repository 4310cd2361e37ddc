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
    uint64_t work_left; // in the search that is under way, in characters read
    size_t position;    // where that search was last seen
};

// Trying an item of a pattern takes about as long as reading this many characters.
enum { ITEM_WORK = 16 };

// Enough for any pattern that goes through its subject once.
enum { READS_PER_BYTE = 256 };

// PCRE2 counts its steps anew from each starting place, and counts none for a run such as [a-z]*,
// so its limit leaves the time for a long subject unbounded. It calls this before each item.
static int count_work(pcre2_callout_block *callout, void *context)
{
    Pattern *pattern = context;
    const size_t position = callout->current_position;
    const uint64_t work =
        ITEM_WORK + (position > pattern->position ? position - pattern->position : 0);
    if (work > pattern->work_left) return PCRE2_ERROR_CALLOUT;
    pattern->work_left -= work;
    pattern->position = position;
    return 0;
}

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
    const uint32_t options = PCRE2_CASELESS | PCRE2_DOLLAR_ENDONLY | PCRE2_UTF |
                             PCRE2_MATCH_INVALID_UTF | PCRE2_AUTO_CALLOUT;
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
    pcre2_set_callout(pattern->limits, count_work, pattern);
    return pattern;
}

PatternOutcome pattern_search(Pattern *pattern, Str subject)
{
    pattern->work_left = LIMIT_PATTERN_READS + (uint64_t)subject.length * READS_PER_BYTE;
    pattern->position = 0;
    Arena scratch = {.memory = pattern->memory};
    subject = unicode_as_utf8(&scratch, subject);
    const int outcome = pcre2_match(pattern->code, (PCRE2_SPTR)subject.start, subject.length, 0, 0,
                                    pattern->match, pattern->limits);
    arena_free(&scratch);
    if (outcome == PCRE2_ERROR_NOMATCH) return PATTERN_MISSES;
    return outcome >= 0 ? PATTERN_MATCHES : PATTERN_GAVE_UP;
}
