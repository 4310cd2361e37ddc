// Judges the shapes of cfgFormations. No message names a side, so that a mistake which several of
// them inherit is reported once.
#include "validate/configs/checks.h"

#include "base/maths.h"
#include "base/number.h"
#include "runtime/groups/formation.h"

enum { SLOTS_COMPARED = 32 };

#define LARGEST_RADIANS 6.3 // a full turn, rounded up as someone might
#define SAME_PLACE 1e-4     // spacings

static Str item_place(const CfgEntry *entry, size_t item)
{
    const CfgValue *value = &entry->value.items[item];
    return value->kind == CFG_ARRAY ? cfg_name(entry) : cfg_spelling(value);
}

static void report_malformed(const Placing *placing, Diagnostics *diagnostics)
{
    static const char *const items[] = {[ITEM_REFERENCE] = "reference",
                                        [ITEM_RIGHT] = "x",
                                        [ITEM_AHEAD] = "z",
                                        [ITEM_WATCH] = "angle"};
    const RuleId rule = RULE_FORMATION_MALFORMED_ENTRY;
    const CfgEntry *entry = placing->entry;
    const Str name = cfg_name(entry);
    Diagnostic *diag = NULL;
    if (placing->state == PLACING_NOT_AN_ARRAY) {
        diag = diag_report(diagnostics, rule, name, "'%.*s' is not an array", STR_ARG(name));
    } else if (placing->state == PLACING_TOO_SHORT) {
        diag = diag_report(diagnostics, rule, name, "'%.*s' has no %s", STR_ARG(name),
                           items[entry->value.length]);
    } else {
        diag = diag_report(
            diagnostics, rule, item_place(entry, placing->faulty_item),
            "the %s of '%.*s' is not a %s", items[placing->faulty_item], STR_ARG(name),
            placing->state == PLACING_NOT_A_NUMBER ? "number from -1e9 to 1e9" : "whole number");
    }
    diag_help(diag, "an entry is {reference, x, z, angle}");
}

static void check_reference(const FormationShape *shape, size_t slot, Diagnostics *diagnostics)
{
    const FormationTable *table = &shape->table;
    if (formation_refers_back(table, slot)) return;
    const CfgEntry *entry = shape->placings[slot].entry;
    const int64_t referred = formation_referred_slot(table, slot);
    Diagnostic *diag = diag_report(
        diagnostics, RULE_FORMATION_BAD_REFERENCE, item_place(entry, ITEM_REFERENCE),
        "'%.*s' places slot %zu from slot %lld, which %s", STR_ARG(cfg_name(entry)), slot,
        (long long)referred, referred < 0 ? "does not exist" : "has no place yet");
    diag_help(diag, slot < table->fixed_count
                        ? "in Fixed, a reference is an earlier slot, counted from 0, or -1"
                        : "in Pattern, 0 is the first slot of this round and -1 the one before it");
}

static void check_angle(const FormationShape *shape, size_t slot, Diagnostics *diagnostics)
{
    const double angle = (double)shape->table.entries[slot].watch;
    if (fabs(angle) <= LARGEST_RADIANS) return;
    Diagnostic *diag =
        diag_report(diagnostics, RULE_FORMATION_ANGLE_IN_DEGREES,
                    item_place(shape->placings[slot].entry, ITEM_WATCH),
                    "%s radians is more than a full turn", number_format((float)angle).text);
    diag_help(diag, "if it is meant as degrees, write %s",
              number_format_decimals(angle * MATHS_PI / 180, 4).text);
}

// Points at a class that looks like a misspelling of the part, if there is one.
static void report_missing(const FormationShape *shape, const char *part, Diagnostics *diagnostics)
{
    const Class *class = shape->class;
    while (class->member_count == 0 && class->base) class = class->base;
    const Str slip = class_suggest_member(class, str_from(part));
    Diagnostic *diag = diag_report(diagnostics, RULE_FORMATION_MISSING_PART,
                                   slip.length > 0 ? slip : class_name(class),
                                   "'%.*s' has no class %s", STR_ARG(class_name(class)), part);
    if (slip.length > 0) diag_suggest(diag, str_from(part));
}

// False if the slots cannot be numbered.
static bool check_parts(const FormationShape *shape, Diagnostics *diagnostics)
{
    if (!shape->fixed || !shape->pattern) {
        report_missing(shape, shape->fixed ? "Pattern" : "Fixed", diagnostics);
    } else if (shape->table.fixed_count == shape->table.entry_count) {
        diag_report(diagnostics, RULE_FORMATION_MISSING_PART, class_name(shape->pattern),
                    "'Pattern' is empty, so no unit past the fixed ones has a place");
    }
    return shape->fixed != NULL;
}

static void check_shared_places(const FormationShape *shape, Diagnostics *diagnostics)
{
    const Formation pattern = {FORMATION_TABLE, .table = &shape->table, .spacing = 1, .depth = 1,
                               .scale = 1};
    Vec2 offsets[SLOTS_COMPARED];
    formation_lay(&pattern, SLOTS_COMPARED, offsets);
    for (size_t slot = 1; slot < SLOTS_COMPARED; slot++) {
        for (size_t other = 0; other < slot; other++) {
            if (vec2_distance(offsets[slot], offsets[other]) > SAME_PLACE) continue;
            const CfgEntry *entry = shape->placings[formation_entry_of(&shape->table, slot)].entry;
            const CfgEntry *first = shape->placings[formation_entry_of(&shape->table, other)].entry;
            Diagnostic *diag =
                diag_report(diagnostics, RULE_FORMATION_SHARED_PLACE, cfg_name(entry),
                            "slot %zu is in the same place as slot %zu", slot, other);
            if (first != entry) diag_note(diag, cfg_name(first), "slot %zu is placed here", other);
            return;
        }
    }
}

static void check_shape(const FormationShape *shape, Diagnostics *diagnostics)
{
    const bool knows_slots = !shape->is_partial && check_parts(shape, diagnostics);
    for (size_t i = 0; i < shape->table.entry_count; i++) {
        const Placing *placing = &shape->placings[i];
        if (placing->state == PLACING_SOUND) {
            if (knows_slots) check_reference(shape, i, diagnostics);
            check_angle(shape, i, diagnostics);
        } else if (placing->state != PLACING_UNEVALUATED) {
            report_malformed(placing, diagnostics);
        }
    }
    if (shape->is_usable) check_shared_places(shape, diagnostics);
}

void check_formations(const FormationModel *model, Diagnostics *diagnostics)
{
    for (size_t i = 0; i < model->count; i++) check_shape(&model->shapes[i], diagnostics);
}
