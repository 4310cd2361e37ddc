// Running config text through the pipeline. The text is laid out as write_files takes it.
#ifndef TESTS_SUPPORT_CONFIGS_H
#define TESTS_SUPPORT_CONFIGS_H

#include "project/pipeline.h"
#include "tests/support/support.h"

// The caller frees it.
Project *open_project(const char *path, ProjectStage stage);

bool is_style_rule(RuleId rule);

#define STRINGS(...)                                           \
    ((StringList){.items = (const char *const[]){__VA_ARGS__}, \
                  .count = COUNT_OF(((const char *const[]){__VA_ARGS__}))})

// Appends one finding, and a separator.
typedef void FindingFormat(Buffer *out, const Diagnostic *diagnostic);
FindingFormat as_rules;          // "rule"
FindingFormat as_rules_at_lines; // "rule@file:line"
FindingFormat as_messages;       // the message, its notes and its help, a line each

// What a check finds. The arguments after the format are the fields of a ProjectRequest, as in
// checked(as_rules, .paths = STRINGS("mod"), .bases = STRINGS("game")).
#define checked(format, ...) check_request(format, (ProjectRequest){__VA_ARGS__})
const char *check_request(FindingFormat *append, ProjectRequest request);

// All findings in a file or folder, as_rules_at_lines.
const char *reported(const char *path);

// All findings but those of style, as "rule@line:column" with spaces between. A file other than
// config.cpp is named before its line.
const char *findings_in(const char *path);
const char *findings(const char *text);

// Only the rules' names.
const char *rules_broken(const char *text);

// The messages, helps and notes of all findings, a line each.
const char *messages(const char *text);

// What `muster get` prints, on one line, or "absent".
const char *value_in(const char *path, const char *query);
const char *value_at(const char *text, const char *query);

// What the preprocessor makes of the text, trimmed.
const char *preprocessed(const char *text);

// Whole configs around the given entries. Those of a ring or species replace sound defaults.
const char *in_ambient(const char *entries);
const char *in_ring(const char *entries);
const char *in_species(const char *entries);

// The bytes of the bundle.
Str compiled(const char *text);

typedef struct {
    const char *input, *expected;
} Case;

#define expect_cases(function, ...)                    \
    check_cases(function, (const Case[]){__VA_ARGS__}, \
                sizeof((const Case[]){__VA_ARGS__}) / sizeof(Case))
void check_cases(const char *(*function)(const char *), const Case *cases, size_t count);

#endif
