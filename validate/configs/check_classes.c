// Words what the merger noticed in one file.
#include "validate/configs/checks.h"

#include "base/suggest.h"
#include "compile/configs/members.h"

// For "did you mean", so that many faults in a huge class stay cheap.
enum { MOST_CANDIDATES = 2000, MOST_SUGGESTIONS = 50 };

static bool is_declaration(const CfgEntry *entry)
{
    return entry->kind == CFG_EXTERNAL || entry->kind == CFG_IMPORT;
}

// A missing header may leave one of the two out, and a macro's name may change its meaning.
static bool is_sure_duplicate(const MergeFact *fact, const CfgFile *file)
{
    if (!file->first_gap) return true;
    const ExpansionSetting *first = origins_setting_at(file->origins, fact->other->name);
    const ExpansionSetting *second = origins_setting_at(file->origins, fact->entry->name);
    return first->doubtful_branch == second->doubtful_branch &&
           (!fact->entry->is_unexpanded || first->epoch == second->epoch);
}

static void report_duplicate(const MergeFact *fact, Diagnostics *diagnostics)
{
    const Str name = cfg_name(fact->entry);
    Diagnostic *diag = diag_report(diagnostics, RULE_CONFIG_DUPLICATE_MEMBER, name,
                                   "'%.*s' is already a member of this class", STR_ARG(name));
    diag_label(diag, "the game stops here");
    diag_note(diag, cfg_name(fact->other), "the first is here");
    if (is_declaration(fact->entry) || is_declaration(fact->other)) {
        diag_help(diag, "a declaration counts too; remove 'class %.*s;'", STR_ARG(name));
    } else if (!str_equal(name, cfg_name(fact->other))) {
        diag_help(diag, "names are compared without letter case");
    }
}

// A class of that name that the look-up would have found, had it stood earlier or been closed.
static const Class *unseen_class(const Class *scope, Str name)
{
    for (; scope; scope = scope->outer) {
        const Member *member = members_get(scope, name);
        if (member && member->class) return member->class;
    }
    return NULL;
}

static Str suggest_base(const Class *scope, const CfgEntry *entry)
{
    Suggestion suggestion = {.typed = entry->body->base};
    size_t left = MOST_CANDIDATES;
    for (; scope; scope = scope->outer) {
        for (size_t i = 0; i < scope->member_count && left > 0; i++, left--) {
            const Member *member = &scope->members[i];
            if (member->entry == entry) break;
            if (member->class) suggest_consider(&suggestion, cfg_name(member->entry));
        }
    }
    return suggestion.best;
}

static void report_unknown_base(const MergeFact *fact, bool suggests, Diagnostics *diagnostics)
{
    const Str base = fact->entry->body->base;
    Diagnostic *diag = diag_report(diagnostics, RULE_CONFIG_UNKNOWN_BASE, base,
                                   "the base class '%.*s' is not known here", STR_ARG(base));
    diag_label(diag, "the game stops here");

    const Class *unseen = unseen_class(fact->class, base);
    if (unseen && unseen->entry->name > base.start) {
        diag_note(diag, class_name(unseen), "it is only defined further down");
        diag_help(diag, "move it above the classes that inherit from it");
    } else if (unseen && unseen->entry == fact->entry && fact->class->outer) {
        diag_help(diag, "to inherit it, declare 'class %.*s;' inside the base of '%.*s'",
                  STR_ARG(base), STR_ARG(class_name(fact->class)));
    } else if (unseen) {
        diag_help(diag, "a class cannot be a base until its own body has closed");
    } else {
        diag_help(diag, "if another config defines it, declare it first: 'class %.*s;'",
                  STR_ARG(base));
        if (suggests) diag_suggest(diag, suggest_base(fact->class, fact->entry));
    }
}

static void report_base_case(const MergeFact *fact, Diagnostics *diagnostics)
{
    const Str base = fact->entry->body->base;
    Diagnostic *diag = diag_report(diagnostics, RULE_CONFIG_BASE_CASE, base,
                                   "'%.*s' is spelt '%.*s' where it is declared", STR_ARG(base),
                                   STR_ARG(cfg_name(fact->other)));
    diag_note(diag, cfg_name(fact->other), "declared here");
    // Configs that share a header may each spell its base in their own way.
    if (diag && diagnostics_locate(diag->owner, cfg_name(fact->other)).source == diag->span.source)
        diag_fix(diag, base, cfg_name(fact->other));
}

// One declaration would fix every use of a name, so only the first is reported.
static void check_base(const MergeFact *fact, const CfgFile *file, Map *reported,
                       Diagnostics *diagnostics)
{
    const Str base = fact->entry->body->base;
    if (map_get(reported, base)) return;
    map_put(reported, base, reported);
    if (file->source->encoding == ENCODING_BINARY) { // the game only logs this one
        diag_report(diagnostics, RULE_CONFIG_UNRESOLVED_BASE, base,
                    "the base '%.*s' of '%.*s' is not declared in this config", STR_ARG(base),
                    STR_ARG(cfg_name(fact->entry)));
    } else {
        report_unknown_base(fact, reported->count <= MOST_SUGGESTIONS, diagnostics);
    }
}

void check_classes(const ClassTree *tree, const CfgFile *file, Diagnostics *diagnostics)
{
    Map reported = {diagnostics->arena->memory, .ignores_case = true};
    for (size_t i = 0; i < tree->facts.count; i++) {
        const MergeFact *fact = &tree->facts.items[i];
        // After an error that garbled a class's name, these would be echoes of it.
        const bool is_in_doubt = file->may_lack_classes && !cfg_has_value(fact->entry);
        if (is_in_doubt) continue;
        const bool may_be_in_header = file->first_gap && fact->entry->name >= file->first_gap;
        if (fact->kind == FACT_DUPLICATE && is_sure_duplicate(fact, file))
            report_duplicate(fact, diagnostics);
        if (fact->kind == FACT_UNKNOWN_BASE && !may_be_in_header)
            check_base(fact, file, &reported, diagnostics);
        if (fact->kind == FACT_BASE_CASE) report_base_case(fact, diagnostics);
    }
    map_free(&reported);
}
