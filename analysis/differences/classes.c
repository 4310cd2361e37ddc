// Compares two merged class trees, after inheritance.
//
// Two classes with the same path are counterparts. If the bases of two classes are counterparts
// too, a member can differ only if one of the classes states it, or if it differs between the
// bases. Those differences are remembered, so the work grows with the input and the changes, and
// not with all that every class inherits. A nested class that both only inherit is compared where
// it is stated.
#include "analysis/differences/comparers.h"

#include "compile/configs/arrays.h"
#include "compile/configs/members.h"
#include "parser/config/write.h"

typedef struct {
    const Class *old, *new;
} ClassPair;

typedef struct {
    Str name;
    const Class *origin; // the base, in the new tree, that it is inherited from; or NULL
} Difference;

// The members that differ, without a look into nested classes that are counterparts.
typedef struct {
    const Difference *items;
    size_t count;
} Differences;

typedef struct {
    Changes *changes;
    Arena *arena;
    const char *holder;
    const Class *new_root;
    Map known;           // from an old class to the Differences with its counterpart
    VEC(ClassPair) open; // that are being walked
    size_t members_left; // of those that are compared one by one although they are inherited
} Comparer;

static const Class *counterpart(const Comparer *c, const Class *old)
{
    if (!old->outer) return c->new_root;
    const Class *outer = counterpart(c, old->outer);
    const Member *member = outer ? members_get(outer, class_name(old)) : NULL;
    return member ? member->class : NULL;
}

static bool are_counterparts(const Comparer *c, ClassPair pair)
{
    return pair.old && pair.new &&counterpart(c, pair.old) == pair.new;
}

static ClassPair bases_of(ClassPair pair)
{
    return (ClassPair){.old = pair.old->base, .new = pair.new->base};
}

static void give_up(const Comparer *c)
{
    c->changes->is_refused = true;
    refuse(c->changes->refusal, REFUSAL_FAULTY_INPUT,
           "with all that they inherit, the classes that differ are too large or too deep to "
           "compare: the limit is %d members, nested %d deep",
           LIMIT_PRINTED_MEMBERS, LIMIT_NESTING);
}

static void spend(Comparer *c, size_t members)
{
    if (members > c->members_left) give_up(c);
    c->members_left -= members < c->members_left ? members : c->members_left;
}

// Members

// As class_find, but a `delete` is found too, since it may remove a class that is not loaded.
static Found find(const Class *class, Str name)
{
    const Member *own = members_get(class, name);
    if (own && own->entry->kind == CFG_DELETE) return (Found){.entry = own->entry, .owner = class};
    return class_find(class, name);
}

static Datum datum_of_value(const Comparer *c, const CfgValue *value)
{
    if (value->kind == CFG_ARRAY) {
        Datum *items = ARENA_ARRAY(c->arena, Datum, value->length);
        for (size_t i = 0; items && i < value->length; i++)
            items[i] = datum_of_value(c, &value->items[i]);
        return (Datum){.kind = DATUM_LIST, .items = items, .count = items ? value->length : 0};
    }
    const CfgScalar scalar = cfg_scalar(value);
    if (scalar.type == CFG_INTEGER) return datum_integer(c->changes, scalar.integer);
    if (scalar.type == CFG_FLOAT) return datum_float(c->changes, scalar.real);
    return value->kind == CFG_UNEVALUATED ? datum_summary(scalar.text) : datum_string(scalar.text);
}

// A `+=` or `-=` with nothing under it acts on a config that is not loaded, so it is not a `=`.
static Datum datum_of_property(const Comparer *c, Found property)
{
    const CfgEntry *entry = property.entry;
    if (entry->kind == CFG_PROPERTY || array_inherited(property)) {
        const CfgValue value = property_value(c->arena, property);
        return datum_of_value(c, &value);
    }
    Buffer text = {.memory = c->arena->memory};
    buffer_append(&text, entry->kind == CFG_APPEND ? STR("+= ") : STR("-= "));
    cfg_write_value(&text, &entry->value);
    return datum_summary(buffer_finish(&text, c->arena));
}

static Str base_name(const Class *class)
{
    return class->entry && class->entry->kind == CFG_CLASS ? class->entry->body->base : STR("");
}

static Datum header_of(const Comparer *c, const Class *class)
{
    const Str base = base_name(class);
    return datum_summary(changes_format(c->changes, "class %.*s%s%.*s", STR_ARG(class_name(class)),
                                        class->is_external ? ";" : (base.length > 0 ? ": " : ""),
                                        STR_ARG(base)));
}

// A class that is only declared adds nothing to the game's config.
static Datum datum_of_member(const Comparer *c, Found member)
{
    if (!member.entry || (member.class && member.class->is_external))
        return (Datum){.kind = DATUM_ABSENT};
    if (member.class) return header_of(c, member.class);
    if (cfg_has_value(member.entry)) return datum_of_property(c, member);
    return datum_summary(STR("deleted"));
}

static bool differs(const Comparer *c, Found old, Found new)
{
    if (old.class && new.class)
        return !are_counterparts(c, (ClassPair){.old = old.class, .new = new.class});
    if (old.entry && new.entry &&
        old.entry->kind == CFG_PROPERTY &&new.entry->kind ==
            CFG_PROPERTY &&cfg_values_equal(&old.entry->value, &new.entry->value))
        return false;
    const Datum before = datum_of_member(c, old);
    const Datum after = datum_of_member(c, new);
    return !datum_equal(&before, &after);
}

// The differences of a pair

typedef struct {
    ClassPair pair;
    Map seen;
    VEC(Difference) found;
} Search;

static void consider(const Comparer *c, Search *s, Difference candidate)
{
    if (map_get(&s->seen, candidate.name)) return;
    map_put(&s->seen, candidate.name, s);
    if (differs(c, find(s->pair.old, candidate.name), find(s->pair.new, candidate.name)))
        VEC_PUSH(c->arena->memory, &s->found, candidate);
}

static void consider_own(const Comparer *c, Search *s, const Class *class)
{
    for (size_t i = 0; i < class->member_count; i++)
        consider(c, s, (Difference){.name = cfg_name(class->members[i].entry)});
}

// `of_bases` is NULL unless the bases are counterparts.
static Differences search(Comparer *c, ClassPair pair, const Differences *of_bases)
{
    Search s = {.pair = pair, .seen = {.memory = c->arena->memory, .ignores_case = true}};
    consider_own(c, &s, pair.new);
    consider_own(c, &s, pair.old);
    for (size_t i = 0; of_bases && i < of_bases->count; i++) {
        const Difference inherited = of_bases->items[i];
        consider(c, &s,
                 (Difference){.name = inherited.name,
                              .origin = inherited.origin ? inherited.origin : pair.new->base});
    }
    if (of_bases) spend(c, of_bases->count);
    const Class *const bases[] = {pair.new->base, pair.old->base};
    for (size_t i = 0; !of_bases && i < COUNT_OF(bases); i++) {
        for (const Class *base = bases[i]; base && !changes_have_ended(c->changes);
             base = base->base) {
            spend(c, (size_t)base->member_count + 1);
            consider_own(c, &s, base);
        }
    }
    map_free(&s.seen);
    const Difference *items = s.found.count > 0 ? arena_adopt(c->arena, s.found.items) : NULL;
    return (Differences){.items = items, .count = items ? s.found.count : 0};
}

static const Differences *remembered(const Comparer *c, const Class *old)
{
    return map_get(&c->known, map_pointer_key(&old));
}

// A chain of bases can be long, so it is followed in a loop: up to a pair that is known, and back.
static Differences differences_of(Comparer *c, ClassPair pair)
{
    VEC(ClassPair) chain = {0};
    const Differences *above = NULL;
    for (ClassPair link = pair; !above; link = bases_of(link)) {
        above = are_counterparts(c, link) ? remembered(c, link.old) : NULL;
        if (!above &&
            (!VEC_PUSH(c->arena->memory, &chain, link) || !are_counterparts(c, bases_of(link))))
            break;
    }
    for (size_t i = chain.count; i-- > 0 && !changes_have_ended(c->changes);) {
        const ClassPair link = chain.items[i];
        const Differences found = search(c, link, above);
        above = arena_copy(c->arena, &found, 1, sizeof found);
        const void *key = arena_copy(c->arena, &link, 1, sizeof link);
        if (key && are_counterparts(c, link))
            map_put(&c->known, map_pointer_key(key), (void *)above);
    }
    VEC_FREE(c->arena->memory, &chain);
    return above && !changes_have_ended(c->changes) ? *above : (Differences){0};
}

// The walk

static const char *path_of_class(const Comparer *c, const Class *class)
{
    if (!class->outer) return c->holder;
    return change_path(c->arena, path_of_class(c, class->outer), class_name(class));
}

// The name of the class, not loaded, that it inherits the rest from; or an empty string.
static Str unknown_ancestor(Comparer *c, const Class *class)
{
    spend(c, class->depth);
    while (class->base) class = class->base;
    return class->is_external ? class_name(class) : base_name(class);
}

// Of other pairs than counterparts, the headers matter only for what cannot be compared.
static bool have_other_headers(Comparer *c, ClassPair pair)
{
    if (!are_counterparts(c, pair))
        return !str_equal_nocase(unknown_ancestor(c, pair.old), unknown_ancestor(c, pair.new));
    return pair.old->is_external != pair.new->is_external ||
           !str_equal_nocase(base_name(pair.old), base_name(pair.new));
}

// A class can hold one that is derived from it, and so holds itself.
static bool is_open(const Comparer *c, ClassPair pair)
{
    for (size_t i = 0; i < c->open.count; i++) {
        if (c->open.items[i].old == pair.old && c->open.items[i].new == pair.new) return true;
    }
    return false;
}

static void walk(Comparer *c, const char *path, ClassPair pair);

static void enter(Comparer *c, const char *holder, ClassPair pair)
{
    if (c->open.count > LIMIT_NESTING) give_up(c);
    if (changes_have_ended(c->changes) || is_open(c, pair)) return;
    const Str name = class_name(pair.new);
    if (have_other_headers(c, pair)) {
        changes_compare(c->changes, (Change){.holder = holder,
                                             .name = name,
                                             .old = header_of(c, pair.old),
                                             .new = header_of(c, pair.new)});
    }
    if (!VEC_PUSH(c->arena->memory, &c->open, pair)) return;
    walk(c, change_path(c->arena, holder, name), pair);
    c->open.count--;
}

static void report(Comparer *c, const char *path, ClassPair pair, Difference difference)
{
    const Found old = find(pair.old, difference.name);
    const Found new = find(pair.new, difference.name);
    if (old.class && new.class) {
        if (difference.origin) return;
        spend(c, (size_t)old.class->member_count + new.class->member_count + 1);
        enter(c, path, (ClassPair){.old = old.class, .new = new.class});
        return;
    }
    const char *cause =
        difference.origin
            ? change_path(c->arena, path_of_class(c, difference.origin), difference.name)
            : NULL;
    changes_compare(c->changes, (Change){.holder = path,
                                         .name = difference.name,
                                         .old = datum_of_member(c, old),
                                         .new = datum_of_member(c, new),
                                         .cause = cause});
}

static void walk(Comparer *c, const char *path, ClassPair pair)
{
    const Differences differences = differences_of(c, pair);
    for (size_t i = 0; i < differences.count && !changes_have_ended(c->changes); i++)
        report(c, path, pair, differences.items[i]);
    for (size_t i = 0; are_counterparts(c, pair) && i < pair.new->member_count; i++) {
        const Class *new = pair.new->members[i].class;
        const Member *old = new ? members_get(pair.old, class_name(new)) : NULL;
        if (old && old->class) enter(c, path, (ClassPair){.old = old->class, .new = new});
    }
}

// Enums

// Each name leads to the constant that was loaded last.
static Map constants_of(Memory *memory, const Assembly *assembly)
{
    Map constants = {.memory = memory, .ignores_case = true};
    for (size_t i = 0; i < assembly->addons.all.count; i++) {
        const CfgFile *file = assembly->addons.all.items[i]->file;
        for (size_t j = 0; j < file->constant_count; j++)
            map_put(&constants, file->constants[j].name, (void *)&file->constants[j]);
    }
    return constants;
}

static Datum datum_of_constant(const Comparer *c, const CfgConstant *constant)
{
    return constant ? datum_integer(c->changes, constant->value) : (Datum){.kind = DATUM_ABSENT};
}

// Each name is compared once: at its last constant in the new assembly, or else in the old.
static void compare_constants(const Comparer *c, const Assembly *assembly, const Map *old,
                              const Map *new)
{
    const char *holder = change_path(c->arena, c->holder, STR("enum"));
    for (size_t i = 0; i < assembly->addons.all.count; i++) {
        const CfgFile *file = assembly->addons.all.items[i]->file;
        for (size_t j = 0; j < file->constant_count; j++) {
            const Str name = file->constants[j].name;
            const CfgConstant *after = map_get(new, name);
            const CfgConstant *before = map_get(old, name);
            if ((after ? after : before) != &file->constants[j]) continue;
            changes_compare(c->changes, (Change){.holder = holder,
                                                 .name = name,
                                                 .old = datum_of_constant(c, before),
                                                 .new = datum_of_constant(c, after)});
        }
    }
}

void compare_assemblies(Changes *changes, const char *holder, const Assembly *old,
                        const Assembly *new)
{
    Memory *memory = changes->arena->memory;
    Comparer c = {.changes = changes,
                  .arena = changes->arena,
                  .holder = holder,
                  .new_root = &new->tree->root,
                  .known.memory = memory,
                  .members_left = LIMIT_PRINTED_MEMBERS};
    walk(&c, holder, (ClassPair){.old = &old->tree->root, .new = c.new_root});
    map_free(&c.known);
    VEC_FREE(memory, &c.open);

    Map old_constants = constants_of(memory, old);
    Map new_constants = constants_of(memory, new);
    compare_constants(&c, new, &old_constants, &new_constants);
    compare_constants(&c, old, &old_constants, &new_constants);
    map_free(&old_constants);
    map_free(&new_constants);
}
