#include "compile/configs/places.h"

#include "base/limits.h"
#include "compile/configs/arrays.h"

#define EFFECT_ENTRIES "enabled|start|intensity|interval|lifeTime"

typedef struct {
    const ClassTree *tree;
    ContextList contexts;
    ConfigExpressions *expressions;
    Diagnostics *diagnostics;
    const ExprContext *context; // of the place being followed
    Map environment_shaders;    // the set of those that environment sounds play
    Map known_paths;            // so that of two places that overlap, the first wins
    Buffer path;
} Collector;

// Words and decibels that the game reads as plain numbers are no formulas.
static bool is_formula(const Collector *c, const CfgValue *value)
{
    if (!cfg_is_text(value) || class_tree_cannot_know(c->tree, value)) return false;
    const Str text = str_trim(cfg_text(value));
    const bool is_decibels =
        str_starts_with(text, STR("db")) &&
        cfg_scalar(&(CfgValue){CFG_BARE, .length = (uint32_t)text.length, .text = text.start})
                .type != CFG_STRING;
    return cfg_scalar(value).type == CFG_STRING && text.length > 0 && !is_decibels &&
           !str_is(text, "true") && !str_is(text, "false");
}

static void add_path(Collector *c, const ConfigExpression *expression)
{
    ConfigExpressions *all = c->expressions;
    if (!all->records_paths || !expression->is_usable ||
        map_get(&c->known_paths, buffer_text(&c->path)))
        return;
    if (all->paths.count >= LIMIT_EXPRESSION_PATHS) {
        diag_report(c->diagnostics, RULE_INPUT_LIMIT, cfg_spelling(expression->value),
                    "classes state or inherit more expressions than the limit of %d",
                    LIMIT_EXPRESSION_PATHS);
        all->records_paths = false;
        return;
    }
    expressions_add_path(all, expression, buffer_text(&c->path));
    if (all->paths.count > 0)
        map_put(&c->known_paths, all->paths.items[all->paths.count - 1].path, c);
}

// An item's path ends with its index.
static void add_value(Collector *c, const CfgValue *value, const ExprContext *context)
{
    const size_t length = c->path.count;
    for (size_t i = 0; value->kind == CFG_ARRAY && i < value->length; i++) {
        buffer_format(&c->path, " >> %zu", i);
        add_value(c, &value->items[i], context);
        c->path.count = length;
    }
    const ConfigExpression *expression =
        is_formula(c, value) ? expressions_add(c->expressions, value, context, c->diagnostics)
                             : NULL;
    if (expression) add_path(c, expression);
}

static void add_property(Collector *c, const Class *class, Found property)
{
    const bool is_played_by_environment = c->context == &c->contexts.items[CONTEXT_SHADER] &&
                                          class->outer &&
                                          str_is(class_name(class->outer), "CfgSoundShaders") &&
                                          map_get(&c->environment_shaders, class_name(class));
    const ExprContext *context =
        is_played_by_environment ? &c->contexts.items[CONTEXT_ENVIRONMENT] : c->context;
    if (property.entry->kind == CFG_PROPERTY) {
        add_value(c, &property.entry->value, context);
    } else {
        const CfgValue changed = property_value(c->expressions->arena, property);
        add_value(c, &changed, context);
    }
}

static void follow(Collector *c, const Class *class, Str place, int depth);

// The game's own classes are two deep: CfgVehicles >> Car. Below that, all is inherited along.
static void step(Collector *c, const Class *class, Found member, Str rest, int depth)
{
    if (!member.entry || (member.class != NULL) != (rest.length > 0)) return;
    if (member.class && depth < 2 && !member.class->is_touched && member.owner == class) return;
    const size_t length = c->path.count;
    if (length > 0) buffer_append(&c->path, STR(" >> "));
    buffer_append(&c->path, cfg_name(member.entry));
    if (member.class) {
        follow(c, member.class, rest, depth + 1);
    } else {
        add_property(c, class, member);
    }
    c->path.count = length;
}

static void follow(Collector *c, const Class *class, Str place, int depth)
{
    Str names = str_cut(&place, '/');
    if (!str_equal(names, STR("*"))) {
        while (names.length > 0)
            step(c, class, class_find(class, str_cut(&names, '|')), place, depth);
        return;
    }
    // To check, each value need only be met where it is written. A bundle wants every way to it.
    if (!c->expressions->records_paths) {
        for (size_t i = 0; i < class->member_count; i++) {
            const Member *member = &class->members[i];
            if (member->class || cfg_has_value(member->entry))
                step(c, class, (Found){member->entry, member->class, class}, place, depth);
        }
        return;
    }
    FoundList members = {0};
    class_collect(c->path.memory, class, &members);
    for (size_t i = 0; i < members.count; i++) step(c, class, members.items[i], place, depth);
    VEC_FREE(c->path.memory, &members);
}

static bool is_effect_part(const Class *class)
{
    const CfgEntry *simulation = class ? class_find(class, STR("simulation")).entry : NULL;
    if (!simulation || !cfg_has_value(simulation) || cfg_is_array(simulation)) return false;
    const Str kind = cfg_scalar(&simulation->value).text;
    return str_is(kind, "particles") || str_is(kind, "light") || str_is(kind, "sound");
}

static void collect_effect(Collector *c, const Class *effect)
{
    for (size_t i = 0; i < effect->member_count; i++) {
        const Class *part = effect->members[i].class;
        if (!is_effect_part(part)) continue;
        c->path.count = 0;
        class_append_path(&c->path, part);
        follow(c, part, STR(EFFECT_ENTRIES), 2);
    }
    c->path.count = 0;
}

static const CfgValue *array_in(const Class *class, const char *name)
{
    const CfgEntry *entry = class_find(class, str_from(name)).entry;
    return entry && cfg_is_array(entry) ? &entry->value : NULL;
}

static void note_environment_shaders(Collector *c, const Class *environment)
{
    const Class *all_sets = class_find(&c->tree->root, STR("CfgSoundSets")).class;
    const CfgValue *sets = array_in(environment, "soundSetEnvironment");
    for (size_t i = 0; sets && i < sets->length; i++) {
        const CfgValue *shaders =
            !cfg_is_text(&sets->items[i])
                ? NULL
                : array_in(class_find(all_sets, cfg_text(&sets->items[i])).class, "soundShaders");
        for (size_t j = 0; shaders && j < shaders->length; j++) {
            if (cfg_is_text(&shaders->items[j]))
                map_put(&c->environment_shaders, cfg_text(&shaders->items[j]), c);
        }
    }
}

static void find_environment_shaders(Collector *c)
{
    note_environment_shaders(c, class_find(&c->tree->root, STR("CfgEnvSounds")).class);
    const Class *worlds = class_find(&c->tree->root, STR("CfgWorlds")).class;
    for (size_t i = 0; worlds && i < worlds->member_count; i++) {
        note_environment_shaders(c, class_find(worlds->members[i].class, STR("EnvSounds")).class);
    }
}

void places_collect(const ClassTree *tree, ContextList contexts, ConfigExpressions *expressions,
                    Diagnostics *diagnostics)
{
    Memory *memory = expressions->arena->memory;
    Collector c = {tree,
                   contexts,
                   expressions,
                   diagnostics,
                   .environment_shaders = {memory, .ignores_case = true},
                   .known_paths = {memory, .ignores_case = true},
                   .path.memory = memory};
    for (size_t i = 0; i < expressions->paths.count; i++)
        map_put(&c.known_paths, expressions->paths.items[i].path, &c);
    find_environment_shaders(&c);
    for (size_t i = 0; i < contexts.count; i++) {
        c.context = &contexts.items[i];
        for (Str places = str_from(c.context->places); places.length > 0;)
            follow(&c, &tree->root, str_cut(&places, ' '), 0);
    }
    c.context = &contexts.items[CONTEXT_PARTICLE];
    for (size_t i = 0; i < tree->root.member_count; i++) {
        const Class *class = tree->root.members[i].class;
        if (class && class->is_touched && !str_starts_with_nocase(class_name(class), STR("Cfg")))
            collect_effect(&c, class);
    }
    map_free(&c.environment_shaders);
    map_free(&c.known_paths);
    buffer_free(&c.path);
}
