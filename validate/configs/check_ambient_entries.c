// Judges each entry of an AmbientA3 block on its own.
#include "validate/configs/checks.h"

#include <math.h>

#include "base/limits.h"
#include "base/number.h"
#include "base/suggest.h"

static const AmbientKey *key_named(const AmbientBlock *block, Str name)
{
    for (size_t i = 0; i < block->key_count; i++) {
        if (str_is(name, block->keys[i].name)) return &block->keys[i];
    }
    return NULL;
}

// The key without a value that a stray entry was likely meant as, or an empty string.
static Str intended_key(const AmbientBlock *block, const CfgEntry *stray)
{
    Suggestion suggestion = {.typed = cfg_name(stray)};
    for (size_t i = 0; i < block->key_count; i++) {
        if (!block->fields[i].entry) suggest_consider(&suggestion, str_from(block->keys[i].name));
    }
    return suggestion.best;
}

// The classes in AmbientA3 are its rings, whatever their names.
static bool is_stray(const AmbientWorld *world, const AmbientBlock *block, const Member *member)
{
    const Str name = cfg_name(member->entry);
    if (key_named(block, name) || str_is(name, "access")) return false;
    return cfg_has_value(member->entry) ||
           (member->entry->kind == CFG_CLASS && block != &world->block);
}

static bool may_be_supplied(const AmbientWorld *world, const AmbientBlock *block)
{
    return world->may_be_patch || !class_is_known(block->class);
}

// A misspelt entry is one mistake, although it also leaves a key missing. Returns the keys
// accounted for in this way, a bit each.
static unsigned check_strays(const AmbientWorld *world, const AmbientBlock *block,
                             Diagnostics *diagnostics)
{
    unsigned misspelt = 0;
    for (size_t i = 0; i < block->class->member_count; i++) {
        const Member *member = &block->class->members[i];
        if (!is_stray(world, block, member)) continue;
        const Str name = cfg_name(member->entry);
        const Str intended = intended_key(block, member->entry);
        const size_t key =
            intended.length > 0 ? (size_t)(key_named(block, intended) - block->keys) : 0;
        Diagnostic *diag = NULL;
        if (intended.length > 0 && block->fields[key].state == FIELD_MISSING &&
            !may_be_supplied(world, block)) {
            diag = diag_report(diagnostics, RULE_AMBIENT_MISSING_ENTRY, name,
                               "'%.*s' has no '%.*s', and the game does not read '%.*s'",
                               STR_ARG(class_name(block->class)), STR_ARG(intended), STR_ARG(name));
            misspelt |= 1U << key;
        } else {
            diag = diag_report(diagnostics, RULE_AMBIENT_UNKNOWN_ENTRY, name,
                               "the game does not read '%.*s' here", STR_ARG(name));
        }
        diag_suggest(diag, intended);
    }
    return misspelt;
}

static void check_missing(const AmbientWorld *world, const AmbientBlock *block, unsigned misspelt,
                          Diagnostics *diagnostics)
{
    if (!block->class->is_external && block->class->entry->body->is_damaged) return;
    Buffer names = {.memory = diagnostics->arena->memory};
    bool is_declared_only = false;
    for (size_t i = 0; i < block->key_count; i++) {
        if (block->fields[i].state != FIELD_MISSING || (misspelt & 1U << i)) continue;
        buffer_format(&names, "%s'%s'", names.count > 0 ? ", " : "", block->keys[i].name);
        is_declared_only |= block->fields[i].entry != NULL;
    }
    const Str name = class_name(block->class);
    if (names.count > 0 && (may_be_supplied(world, block) || is_declared_only)) {
        Diagnostic *diag = diag_report(diagnostics, RULE_AMBIENT_INCOMPLETE_PATCH, name,
                                       "'%.*s' takes %s from a config that is not loaded",
                                       STR_ARG(name), buffer_terminated(&names));
        diag_help(diag, "to run this world, load the config that it builds on with --base");
    } else if (names.count > 0) {
        Diagnostic *diag =
            diag_report(diagnostics, RULE_AMBIENT_MISSING_ENTRY, name, "'%.*s' has no %s",
                        STR_ARG(name), buffer_terminated(&names));
        diag_label(diag, "and inherits from nothing that could supply it");
    }
    buffer_free(&names);
}

static void report_wrong_type(const AmbientKey *key, const CfgEntry *entry,
                              Diagnostics *diagnostics)
{
    static const char *const wanted[] = {
        [KEY_EXPRESSION] = "an expression", [KEY_CLASS] = "a class"};
    Diagnostic *diag =
        diag_report(diagnostics, RULE_AMBIENT_WRONG_TYPE, cfg_value_place(entry), "'%s' must be %s",
                    key->name, wanted[key->kind] ? wanted[key->kind] : "a number");
    if (!cfg_has_value(entry) || entry->value.kind == CFG_ARRAY || key->kind == KEY_CLASS) return;
    const Str text = cfg_text(&entry->value);
    diag_help(diag, str_contains((Str){text.start, text.length - (text.length > 0)}, ',')
                        ? "decimals are written with a point, as in 0.5"
                        : "only maxCircleCount can use variables");
}

static void check_field(const AmbientKey *key, const Field *field, Diagnostics *diagnostics)
{
    if (!field->entry) return;
    const Str place = cfg_value_place(field->entry);
    switch (field->state) {
    case FIELD_WRONG_TYPE: report_wrong_type(key, field->entry, diagnostics); break;
    case FIELD_NEGATIVE:
        diag_report(diagnostics, RULE_AMBIENT_NEGATIVE_ENTRY, place, "'%s' cannot be negative",
                    key->name);
        break;
    case FIELD_ZERO:
        diag_help(diag_report(diagnostics, RULE_AMBIENT_ZERO_INTERVAL, place,
                              "'%s' is 0, so the ring would run without pause", key->name),
                  "give the seconds between runs; to switch the ring off, remove its species");
        break;
    case FIELD_TOO_LARGE:
        diag_report(diagnostics, RULE_INPUT_LIMIT, place, "'%s' is above the limit of %d",
                    key->name, key->kind == KEY_COUNT ? LIMIT_COUNT : LIMIT_MAGNITUDE);
        break;
    case FIELD_SET:
        if (key->kind != KEY_COUNT || floorf(field->value) == field->value) break;
        diag_report(diagnostics, RULE_AMBIENT_FRACTIONAL_COUNT, place,
                    "'%s' counts whole animals, so this is taken as %s", key->name,
                    number_format(floorf(field->value)).text);
        break;
    default: break;
    }
}

static void check_block(const AmbientWorld *world, const AmbientBlock *block,
                        Diagnostics *diagnostics)
{
    check_missing(world, block, check_strays(world, block, diagnostics), diagnostics);
    for (size_t i = 0; i < block->key_count; i++)
        check_field(&block->keys[i], &block->fields[i], diagnostics);
}

void check_ambient_entries(const AmbientModel *model, Diagnostics *diagnostics)
{
    for (size_t w = 0; w < model->world_count; w++) {
        const AmbientWorld *world = &model->worlds[w];
        check_block(world, &world->block, diagnostics);
        for (size_t r = 0; r < world->ring_count; r++) {
            const AmbientRing *ring = &world->rings[r];
            check_block(world, &ring->block, diagnostics);
            for (size_t i = 0; i < ring->species_count; i++)
                check_block(world, &ring->species[i].block, diagnostics);
        }
    }
}
