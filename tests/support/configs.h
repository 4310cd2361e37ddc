// Running config text through the pipeline. The text is laid out as write_files takes it.
#ifndef TESTS_SUPPORT_CONFIGS_H
#define TESTS_SUPPORT_CONFIGS_H

#include "project/project.h"
#include "tests/support/support.h"

// The caller frees it.
Project *open_project(const char *path, ProjectStage stage);

bool is_style_rule(RuleId rule);

// What `muster check ARGUMENTS` finds, as "rule@file:line" with spaces between.
const char *reported(const char *arguments);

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
