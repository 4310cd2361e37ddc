#include "compile/configs/formations.h"

#include <math.h>

#include "base/limits.h"
#include "base/number.h"

static const char *const stock_shapes[] = {
    "formColumnFixed", "Staggered", "Wedge", "EchelonLeft", "EcholonRight", "Vee", "Line",
    "Diamond",         "File"};

typedef struct {
    ClassTree *tree;
    Arena *arena;
    bool has_everything;
    size_t members_read; // inheritance can make these far more than the source has
    VEC(FormationShape) shapes;
} Reader;

// The caller frees the list.
static FoundList members_of(Reader *r, const Class *class)
{
    FoundList members = {0};
    if (class) class_collect(r->arena->memory, class, &members);
    size_t kept = 0;
    for (size_t i = 0; i < members.count; i++) {
        if (!str_is(cfg_name(members.items[i].entry), "access"))
            members.items[kept++] = members.items[i];
    }
    members.count = kept;
    r->members_read += kept;
    return members;
}

// The game's own angles are strings with C's suffix for a float, such as "0.785f".
static bool read_number(ClassTree *tree, const CfgValue *value, float *number)
{
    if (value->kind == CFG_ARRAY) return false;
    const CfgScalar scalar = cfg_scalar(value);
    const bool has_suffix =
        scalar.type == CFG_STRING && str_ends_with_nocase(scalar.text, STR("f")) &&
        number_parse_float((Str){scalar.text.start, scalar.text.length - 1}, number);
    return (has_suffix || class_tree_number(tree, value, number)) &&
           fabsf(*number) <= (float)LIMIT_MAGNITUDE;
}

static Placing read_placing(ClassTree *tree, const CfgEntry *entry, FormationEntry *read)
{
    if (!cfg_is_array(entry)) {
        const bool is_unknown = cfg_has_value(entry) && class_tree_cannot_know(tree, &entry->value);
        return (Placing){entry, .state = is_unknown ? PLACING_UNEVALUATED : PLACING_NOT_AN_ARRAY};
    }
    if (entry->kind != CFG_PROPERTY || entry->value.is_unexpanded)
        return (Placing){entry, .state = PLACING_UNEVALUATED};

    float numbers[FORMATION_ITEM_COUNT];
    for (size_t i = 0; i < FORMATION_ITEM_COUNT; i++) {
        if (i == entry->value.length) return (Placing){entry, .state = PLACING_TOO_SHORT};
        const CfgValue *item = &entry->value.items[i];
        if (item->kind != CFG_ARRAY && class_tree_cannot_know(tree, item))
            return (Placing){entry, PLACING_UNEVALUATED, i};
        if (!read_number(tree, item, &numbers[i])) return (Placing){entry, PLACING_NOT_A_NUMBER, i};
    }
    if (numbers[ITEM_REFERENCE] != floorf(numbers[ITEM_REFERENCE]))
        return (Placing){entry, PLACING_FRACTIONAL_REFERENCE, ITEM_REFERENCE};
    *read = (FormationEntry){(int32_t)numbers[ITEM_REFERENCE], numbers[ITEM_RIGHT],
                             numbers[ITEM_AHEAD], numbers[ITEM_WATCH]};
    return (Placing){entry, .state = PLACING_SOUND};
}

// The game's own entries end in their place, counted from 1. A patch of them may skip some.
static bool skips_entries(const FoundList *entries)
{
    const Str stem = STR("FormationPositionInfo");
    for (size_t i = 0; i < entries->count; i++) {
        const Str name = cfg_name(entries->items[i].entry);
        int64_t place = 0;
        if (str_starts_with_nocase(name, stem) &&
            number_parse_integer(str_skip(name, stem.length), &place) && place != (int64_t)i + 1) {
            return true;
        }
    }
    return entries->count == 0;
}

static bool may_be_patch(const Reader *r, const Class *shape)
{
    if (r->has_everything || shape->is_in_base) return false;
    for (size_t i = 0; i < COUNT_OF(stock_shapes); i++) {
        if (str_is(class_name(shape), stock_shapes[i])) return true;
    }
    return false;
}

static bool is_partial(const Reader *r, const FormationShape *shape, const FoundList *fixed,
                       const FoundList *pattern)
{
    return !class_is_known(shape->class) || (shape->fixed && !class_is_known(shape->fixed)) ||
           (shape->pattern && !class_is_known(shape->pattern)) ||
           (may_be_patch(r, shape->class) && (skips_entries(fixed) || skips_entries(pattern)));
}

static bool is_usable(const FormationShape *shape)
{
    const FormationTable *table = &shape->table;
    if (shape->is_partial || !shape->fixed || table->fixed_count == table->entry_count)
        return false;
    for (size_t i = 0; i < table->entry_count; i++) {
        if (shape->placings[i].state != PLACING_SOUND || !formation_refers_back(table, i))
            return false;
    }
    return true;
}

static void read_shape(Reader *r, Str side, Found found)
{
    FormationShape shape = {found.class, class_find(found.class, STR("Fixed")).class,
                            .pattern = class_find(found.class, STR("Pattern")).class};
    FoundList fixed = members_of(r, shape.fixed);
    FoundList pattern = members_of(r, shape.pattern);
    const size_t count = fixed.count + pattern.count;
    FormationEntry *entries = ARENA_ARRAY(r->arena, FormationEntry, count);
    Placing *placings = ARENA_ARRAY(r->arena, Placing, count);
    const Str shape_name = cfg_name(found.entry);
    const char *name = arena_format(r->arena, "%.*s/%.*s", (int)side.length, side.start,
                                    (int)shape_name.length, shape_name.start);
    if (entries && placings && name) {
        for (size_t i = 0; i < count; i++) {
            const Found *member =
                i < fixed.count ? &fixed.items[i] : &pattern.items[i - fixed.count];
            placings[i] = read_placing(r->tree, member->entry, &entries[i]);
        }
        shape.table =
            (FormationTable){str_from(name), entries, (uint32_t)fixed.count, (uint32_t)count};
        shape.placings = placings;
        shape.is_partial = is_partial(r, &shape, &fixed, &pattern);
        shape.is_usable = is_usable(&shape);
        VEC_PUSH(r->arena->memory, &r->shapes, shape);
    }
    VEC_FREE(r->arena->memory, &fixed);
    VEC_FREE(r->arena->memory, &pattern);
}

static bool is_within_limit(const Reader *r)
{
    return r->members_read <= LIMIT_FORMATION_MEMBERS;
}

static void read_side(Reader *r, Found side)
{
    FoundList shapes = members_of(r, side.class);
    for (size_t i = 0; i < shapes.count && is_within_limit(r); i++) {
        if (shapes.items[i].class) read_shape(r, cfg_name(side.entry), shapes.items[i]);
    }
    VEC_FREE(r->arena->memory, &shapes);
}

FormationModel formations_read(ClassTree *tree, bool has_everything, Diagnostics *diagnostics)
{
    Reader r = {tree, tree->arena, .has_everything = has_everything};
    const Found root = class_find(&tree->root, STR("cfgFormations"));
    FoundList sides = members_of(&r, root.class);
    for (size_t i = 0; i < sides.count && is_within_limit(&r); i++) {
        if (sides.items[i].class && sides.items[i].class->is_touched) read_side(&r, sides.items[i]);
    }
    VEC_FREE(r.arena->memory, &sides);
    if (!is_within_limit(&r)) {
        diag_report(diagnostics, RULE_INPUT_LIMIT, cfg_name(root.entry),
                    "there are more shapes and entries, inherited ones included, than the limit "
                    "of %d",
                    LIMIT_FORMATION_MEMBERS);
    }

    FormationModel model = {.shapes = arena_adopt(r.arena, r.shapes.items)};
    model.count = model.shapes ? r.shapes.count : 0;
    for (size_t i = 0; i < model.count; i++) model.usable_count += model.shapes[i].is_usable;
    return model;
}
