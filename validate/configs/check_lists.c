// Arrays whose items must agree with each other: bones, clutter and a mission's parameters.
#include "validate/configs/checks.h"

#include "base/number.h"
#include "base/suggest.h"
#include "compile/configs/references.h"
#include "validate/configs/own_names.h"

// Shares are typed with a few decimals, and each is rounded to a float.
#define SHARE_TOLERANCE 0.0005

enum {
    MOST_SUGGESTIONS = 50, // in one skeleton, as each compares the name with all bones
    MOST_BONES = 1 << 22,  // inherited ones included; past that in one file, no more are checked
};

typedef struct {
    ClassTree *tree;
    Diagnostics *diagnostics;
    size_t bones_read;
} Checker;

// The array that the class states or inherits, if all of its items are known. Or NULL.
static const CfgEntry *whole_list(const Class *class, const char *name)
{
    const CfgEntry *list = class_find(class, str_from(name)).entry;
    return list && list->kind == CFG_PROPERTY && cfg_is_array(list) && !list->value.is_unexpanded
               ? list
               : NULL;
}

static bool states(const Class *class, const CfgEntry *entry)
{
    return entry && class_find(class, cfg_name(entry)).owner == class;
}

// Bones

typedef struct {
    Map names;
    Str meant;
} Bones;

static bool is_bone(void *context, Str name)
{
    Bones *bones = context;
    const CfgValue *const *bone = map_get(&bones->names, name);
    if (bone) bones->meant = cfg_text(*bone);
    return bone != NULL;
}

static void check_parents(Checker *c, const Class *skeleton, const CfgValue *pairs)
{
    Memory *memory = c->diagnostics->arena->memory;
    BoneList list = {0};
    const bool has_all = skeleton_bones(memory, skeleton, &list);
    c->bones_read += list.count;
    Bones bones = {.names = {.memory = memory, .ignores_case = true}};
    for (size_t i = 0; i < list.count; i++)
        map_put(&bones.names, cfg_text(list.items[i]), &list.items[i]);

    Map reported = {.memory = memory, .ignores_case = true};
    NearMiss search = {.exists = is_bone, .context = &bones};
    for (size_t i = 1; i < pairs->length; i += 2) {
        const Str parent = cfg_is_text(&pairs->items[i]) ? cfg_text(&pairs->items[i]) : STR("");
        if (parent.length == 0 || is_bone(&bones, parent) || map_get(&reported, parent)) continue;
        const bool is_near = near_miss_find(&search, parent, 0, SLIP_OF_ORDER);
        if (!has_all && !is_near) continue;
        Suggestion suggestion = {.typed = parent};
        for (size_t j = 0; !is_near && reported.count < MOST_SUGGESTIONS && j < list.count; j++) {
            if (list.items[j] != &pairs->items[i - 1])
                suggest_consider(&suggestion, cfg_text(list.items[j]));
        }
        map_put(&reported, parent, &reported);
        Diagnostic *diag =
            diag_report(c->diagnostics, RULE_CONFIG_UNKNOWN_BONE, cfg_spelling(&pairs->items[i]),
                        "the parent '%.*s' is no bone of '%.*s'", STR_ARG(parent),
                        STR_ARG(class_name(skeleton)));
        diag_label(diag, "the game logs an invalid parent bone");
        diag_suggest(diag, is_near ? bones.meant : suggestion.best);
    }
    map_free(&reported);
    map_free(&bones.names);
    VEC_FREE(memory, &list);
}

static void check_skeleton(Checker *c, const Class *skeleton)
{
    const CfgEntry *list = whole_list(skeleton, "skeletonBones");
    if (!states(skeleton, list) || c->bones_read > MOST_BONES) return;
    if (list->value.length % 2 == 0) {
        check_parents(c, skeleton, &list->value);
        return;
    }
    Diagnostic *diag =
        diag_report(c->diagnostics, RULE_CONFIG_UNEQUAL_LISTS, cfg_name(list),
                    "'%.*s[]' has %u item%s, so a bone lacks its parent", STR_ARG(cfg_name(list)),
                    (unsigned)list->value.length, plural(list->value.length));
    diag_help(diag, "after each bone, write its parent or \"\"");
}

// Lists that go side by side

static void check_lengths(const Checker *c, const Class *class, const char *first_name,
                          const char *second_name)
{
    const CfgEntry *first = whole_list(class, first_name);
    const CfgEntry *second = whole_list(class, second_name);
    if (!first || !second || first->value.length == second->value.length) return;
    if (!states(class, first) && !states(class, second)) return;
    const bool blames_first = states(class, first);
    Diagnostic *diag = diag_report(
        c->diagnostics, RULE_CONFIG_UNEQUAL_LISTS, cfg_name(blames_first ? first : second),
        "'%s[]' has %u item%s, and '%s[]' has %u", first_name, (unsigned)first->value.length,
        plural(first->value.length), second_name, (unsigned)second->value.length);
    diag_note(diag, cfg_name(blames_first ? second : first), "each item goes with one of these");
}

static void check_character(Checker *c, const Class *character)
{
    check_lengths(c, character, "probability", "names");
    const CfgEntry *shares = whole_list(character, "probability");
    if (!states(character, shares)) return;
    double sum = 0;
    for (size_t i = 0; i < shares->value.length; i++) {
        const CfgValue *item = &shares->value.items[i];
        float share = 0;
        if (item->kind == CFG_ARRAY || !class_tree_number(c->tree, item, &share)) return;
        sum += (double)share;
    }
    if (!(sum > 1 + SHARE_TOLERANCE)) return;
    Diagnostic *diag =
        diag_report(c->diagnostics, RULE_CONFIG_CLUTTER_SHARES, cfg_name(shares),
                    "the probabilities of '%.*s' add up to %s", STR_ARG(class_name(character)),
                    number_format_rounded(sum, 4).text);
    diag_help(diag, "they are shares of one surface, so scale them down to 1 or less in all");
}

static void check_parameter(Checker *c, const Class *parameter)
{
    if (parameter->heir_count == 0) check_lengths(c, parameter, "values", "texts");
}

static void check_each(Checker *c, const char *root_name, void (*check)(Checker *, const Class *))
{
    const Class *root = class_find(&c->tree->root, str_from(root_name)).class;
    for (size_t i = 0; root && i < root->member_count; i++) {
        const Class *class = root->members[i].class;
        if (class && !class->is_external && !class->entry->body->is_damaged) check(c, class);
    }
}

void check_lists(ClassTree *tree, Diagnostics *diagnostics)
{
    Checker c = {.tree = tree, .diagnostics = diagnostics};
    check_each(&c, "CfgSkeletons", check_skeleton);
    check_each(&c, "CfgSurfaceCharacters", check_character);
    check_each(&c, "Params", check_parameter);
}
