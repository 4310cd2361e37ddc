// Words what the merger noticed.
#include "validate/configs/checks.h"

#include "base/suggest.h"
#include "compile/configs/arrays.h"
#include "compile/configs/members.h"

// In one file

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
    Map reported = {.memory = diagnostics->arena->memory, .ignores_case = true};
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

// What configs do to each other when they are merged.

typedef struct {
    const ClassTree *tree;
    const Addons *addons; // or NULL
    Diagnostics *diagnostics;
    Map *conflicts; // by their pair of addons
} Checker;

// One requirement settles all values that two addons disagree on, so they make one finding.
typedef struct {
    const Addon *pair[2];
    Diagnostic *finding;
    size_t count;
} Conflict;

static const char *path_of(const Checker *c, const Class *class)
{
    Buffer path = {.memory = c->diagnostics->arena->memory};
    class_append_path(&path, class);
    return buffer_finish(&path, c->diagnostics->arena).start;
}

// The addon that wrote an entry, if it is one that is being checked.
static const Addon *checked_author(const Checker *c, const CfgEntry *entry)
{
    const Addon *addon = addons_author_of(c->addons, cfg_name(entry));
    return addon && !addon->is_base ? addon : NULL;
}

static void check_rebased(const Checker *c, const MergeFact *fact)
{
    const Addon *later = fact->class->is_touched ? checked_author(c, fact->entry) : NULL;
    const Addon *earlier = later ? addons_author_of(c->addons, cfg_name(fact->other)) : NULL;
    if (!earlier || earlier == later) return;

    const Str old_base = fact->other->body->base;
    const Str new_base = fact->entry->body->base;
    Diagnostic *diag = diag_report(c->diagnostics, RULE_ADDON_BASE_CHANGED,
                                   new_base.length > 0 ? new_base : cfg_name(fact->entry),
                                   "'%.*s' changes the base that '%.*s' gave %s: the game logs "
                                   "\"Updating base class %.*s->%.*s\"",
                                   STR_ARG(later->name), STR_ARG(earlier->name),
                                   path_of(c, fact->class), STR_ARG(old_base), STR_ARG(new_base));
    if (old_base.length > 0)
        diag_label(diag, "all that it inherited from '%.*s' is lost", STR_ARG(old_base));
    diag_note(diag, cfg_name(fact->other), "'%.*s' has it here", STR_ARG(earlier->name));
    diag_help(diag, "unless that is meant, give the class the same base in both");
}

static bool changes_array(const CfgEntry *entry)
{
    return entry->kind != CFG_PROPERTY || entry->is_combined;
}

static Diagnostic *report_conflict(const Checker *c, const MergeFact *fact, const CfgEntry *final,
                                   const Conflict *conflict)
{
    const Addon *winner = conflict->pair[0];
    const Addon *loser = conflict->pair[1];
    const Str name = cfg_name(final);
    Diagnostic *diag =
        diag_report(c->diagnostics, RULE_ADDON_LOAD_ORDER, name,
                    "'%.*s' and '%.*s' both set %s%s%.*s, and neither requires the other",
                    STR_ARG(winner->name), STR_ARG(loser->name), path_of(c, fact->class),
                    fact->class->outer ? " >> " : "", STR_ARG(name));
    diag_label(diag, "it may end up either way");
    diag_note(diag, cfg_name(fact->other), "'%.*s' sets it here", STR_ARG(loser->name));
    diag_help(diag, "name the addon that should lose in the other's requiredAddons[]");
    return diag;
}

// Bohemia's packers stamp each addon with who packed it and when, and nothing reads that.
static bool is_packers_stamp(const Class *class, Str name)
{
    if (!class->outer || class->outer->outer) return false;
    return str_is(class_name(class), "BIS_AddonInfo") ||
           (str_is(class_name(class), "CfgMods") &&
            (str_is(name, "author") || str_is(name, "timepacked")));
}

// The value that stands is certain only if its addon is sure to load after each other that sets
// one.
static void check_overridden(const Checker *c, const MergeFact *fact)
{
    const Member *member =
        fact->class->is_touched ? members_get(fact->class, cfg_name(fact->entry)) : NULL;
    const CfgEntry *final = member ? member->entry : NULL;
    if (!final || !cfg_has_value(final) || cfg_values_equal(&final->value, &fact->other->value))
        return;
    if (changes_array(final) && changes_array(fact->other)) return;
    if (is_packers_stamp(fact->class, cfg_name(final))) return;
    const Addon *winner = checked_author(c, final);
    const Addon *loser = winner ? checked_author(c, fact->other) : NULL;
    if (!loser || loser == winner || addon_follows(winner, loser)) return;

    const Conflict first = {.pair = {winner, loser}, .count = 1};
    Conflict *conflict = map_get(c->conflicts, (Str){(const char *)first.pair, sizeof first.pair});
    if (conflict) {
        diag_label(conflict->finding, "this and %zu more may end up either way", conflict->count++);
        return;
    }
    conflict = arena_copy(c->diagnostics->arena, &first, 1, sizeof first);
    if (!conflict) return;
    map_put(c->conflicts, (Str){(const char *)conflict->pair, sizeof conflict->pair}, conflict);
    conflict->finding = report_conflict(c, fact, final, conflict);
}

static void check_contested_delete(const Checker *c, const MergeFact *fact)
{
    const Addon *later = checked_author(c, fact->entry);
    const Addon *earlier = later ? checked_author(c, fact->other) : NULL;
    if (!earlier || earlier == later || addon_follows(later, earlier)) return;

    const bool later_deletes = fact->entry->kind == CFG_DELETE;
    const Str name = cfg_name(later_deletes ? fact->entry : fact->other);
    const Str deleter = (later_deletes ? later : earlier)->name;
    const Str user = (later_deletes ? earlier : later)->name;
    Diagnostic *diag =
        diag_report(c->diagnostics, RULE_ADDON_LOAD_ORDER, name,
                    "'%.*s' deletes '%.*s', which '%.*s' uses, and neither requires the other",
                    STR_ARG(deleter), STR_ARG(name), STR_ARG(user));
    diag_label(diag, "it may end up either way");
    diag_note(diag, cfg_name(later_deletes ? fact->other : fact->entry), "'%.*s' has it here",
              STR_ARG(user));
    diag_help(diag, "name the addon that should lose in the other's requiredAddons[]");
}

static void report_refused_delete(const Checker *c, const MergeFact *fact)
{
    const Str name = cfg_name(fact->entry);
    Diagnostic *diag = diag_report(c->diagnostics, RULE_CONFIG_DELETE_REFUSED, name,
                                   "'%.*s' is still inherited from, so the game does not delete it",
                                   STR_ARG(name));
    const Class *outer = fact->class->outer;
    for (size_t i = 0; diag && i < outer->member_count; i++) {
        const Class *heir = outer->members[i].class;
        if (!heir || heir->base != fact->class) continue;
        diag_note(diag, class_name(heir), "'%.*s' inherits from it", STR_ARG(class_name(heir)));
        break;
    }
}

// Only where the array that was meant is in sight: a base in between may be the game's, and state
// it.
static void check_append(const Checker *c, const Class *class, const CfgEntry *entry)
{
    const Str name = cfg_name(entry);
    if (!class->base || array_inherited((Found){entry, NULL, class})) return;
    if (c->tree->has_gaps && class->base->is_partial) return;
    Found stated = class_find(class->base, name);
    for (int i = 0; i < 8 && stated.entry && stated.entry->kind == CFG_APPEND; i++)
        stated = class_find(stated.owner->base, name);
    if (!stated.entry || stated.entry->kind != CFG_PROPERTY || !cfg_is_array(stated.entry) ||
        stated.entry->value.length == 0)
        return;

    Diagnostic *diag = diag_report(
        c->diagnostics, RULE_CONFIG_APPEND_LOST, name,
        "the direct base '%.*s' does not state '%.*s[]' with '=', so this gives only the new items",
        STR_ARG(class_name(class->base)), STR_ARG(name));
    diag_note(diag, cfg_name(stated.entry), "these items are lost");
    diag_help(diag, "write the whole array with '='");
}

static void check_appends(const Checker *c, const Class *class)
{
    for (size_t i = 0; i < class->member_count; i++) {
        const Member *member = &class->members[i];
        if (member->class && member->class->is_touched) check_appends(c, member->class);
        if (member->entry->kind == CFG_APPEND) check_append(c, class, member->entry);
    }
}

void check_merge(const ClassTree *tree, const Addons *addons, Diagnostics *diagnostics)
{
    Map conflicts = {.memory = diagnostics->arena->memory};
    const Checker c = {tree, addons, diagnostics, &conflicts};
    for (size_t i = 0; i < tree->facts.count; i++) {
        const MergeFact *fact = &tree->facts.items[i];
        if (fact->kind == FACT_DELETE_REFUSED) report_refused_delete(&c, fact);
        if (fact->kind == FACT_DELETE_CONTESTED && addons) check_contested_delete(&c, fact);
        if (fact->kind == FACT_REBASED && addons) check_rebased(&c, fact);
        if (fact->kind == FACT_OVERRIDDEN && addons) check_overridden(&c, fact);
    }
    map_free(&conflicts);
    check_appends(&c, &tree->root);
}
