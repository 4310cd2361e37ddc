#include "tests/support/configs.h"
#include "tests/support/rule_examples.h"

SUITE(rules);

static const char *rules_reported_for(const Rule *rule, const char *path)
{
    const StringList none = {0};
    const bool is_off = rule->severity == SEVERITY_OFF;
    return checked(as_rules, .paths = STRINGS(path),
                   .bases = file_exists("base.cpp") ? STRINGS("base.cpp") : none,
                   .overrides.selected = is_off ? STRINGS(rule->name) : none,
                   .overrides.ignored = STRINGS("ambient/incomplete-patch"));
}

static const char *rules_broken_by(const Rule *rule, const char *example)
{
    const char *path = write_example(rule, example);
    if (rule->place < EXAMPLE_MOD && !is_style_rule(rule->id))
        return rules_broken(read_file(path).start);
    return rules_reported_for(rule, path);
}

Test(rules, every_id_has_one_row_and_a_name_of_its_own)
{
    for (RuleId id = 0; id < RULE_COUNT; id++) {
        const Rule *rule = rule_info(id);
        cr_assert(rule && rule->summary && rule->explanation && rule->bad && rule->good, "rule %d",
                  id);
        cr_expect(rule_named(str_from(rule->name)) == rule && strchr(rule->name, '/'), "%s",
                  rule->name);
    }
}

Test(rules, each_bad_example_breaks_only_its_rule_and_each_good_one_none)
{
    for (RuleId id = 0; id < RULE_COUNT; id++) {
        const Rule *rule = rule_info(id);
        if (rule->place == EXAMPLE_PROSE) continue;
        // This one is shown as a patch, which is worth notes of its own.
        const char *aside =
            id == RULE_AMBIENT_PRIVATE_SPECIES
                ? "ambient/incomplete-patch ambient/incomplete-patch ambient/incomplete-patch"
                : "";
        expect_text(rules_broken_by(rule, rule->bad),
                    *aside ? text_of("%s %s", rule->name, aside) : rule->name);
        expect_text(rules_broken_by(rule, rule->good), aside);
    }
}

Test(rules, the_page_in_docs_is_current)
{
    cr_expect(strcmp(shell("muster explain --format markdown").out,
                     read_file(SOURCE_FOLDER "/docs/rules.md").start) == 0,
              "run 'make docs'");
}
