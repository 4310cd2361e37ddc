// Reads the legend of a mask.
#include "base/limits.h"
#include "compile/terrain/terrain_mask.h"

static bool read_channel(const CfgValue *value, uint8_t *channel)
{
    if (value->kind == CFG_ARRAY) return false;
    const CfgScalar scalar = cfg_scalar(value);
    *channel = (uint8_t)scalar.integer;
    return scalar.type == CFG_INTEGER && scalar.integer >= 0 && scalar.integer <= UINT8_MAX;
}

static bool read_colour(const CfgValue *value, Rgb *colour)
{
    return value->kind == CFG_ARRAY && value->length == 3 &&
           read_channel(&value->items[0], &colour->red) &&
           read_channel(&value->items[1], &colour->green) &&
           read_channel(&value->items[2], &colour->blue);
}

static bool reject_colour(Diagnostics *diagnostics, Str name)
{
    diag_report(diagnostics, RULE_TERRAIN_LEGEND, name,
                "write a colour as %.*s[] = {{red, green, blue}}, each from 0 to 255",
                STR_ARG(name));
    return false;
}

static bool has_room_for(const Legend *legend, const Surface *surface, Diagnostics *diagnostics)
{
    if (legend->count == LIMIT_MASK_COLOURS) {
        diag_report(diagnostics, RULE_INPUT_LIMIT, surface->name,
                    "the legend has more colours than the limit of %d", LIMIT_MASK_COLOURS);
        return false;
    }
    for (size_t i = 0; i < legend->count; i++) {
        const Surface *other = &legend->items[i];
        if (memcmp(&other->colour, &surface->colour, sizeof(Rgb)) != 0 ||
            str_equal_nocase(other->name, surface->name)) {
            continue;
        }
        Diagnostic *diag = diag_report(diagnostics, RULE_TERRAIN_LEGEND, surface->name,
                                       "'%.*s' has the same colour as '%.*s'",
                                       STR_ARG(surface->name), STR_ARG(other->name));
        diag_note(diag, other->name, "the other is here");
        return false;
    }
    return true;
}

// A surface may have several colours.
static bool read_surface(Memory *memory, const CfgEntry *entry, Diagnostics *diagnostics,
                         Legend *legend)
{
    Surface surface = {.name = cfg_name(entry)};
    if (!cfg_is_array(entry) || entry->value.length == 0)
        return reject_colour(diagnostics, surface.name);
    for (size_t i = 0; i < entry->value.length; i++) {
        if (!read_colour(&entry->value.items[i], &surface.colour))
            return reject_colour(diagnostics, surface.name);
        if (!has_room_for(legend, &surface, diagnostics) || !VEC_PUSH(memory, legend, surface))
            return false;
    }
    return true;
}

bool legend_read(Memory *memory, const CfgFile *layers, Diagnostics *diagnostics, Legend *legend)
{
    const CfgBody *colours = cfg_own_class(cfg_own_class(&layers->root, "Legend"), "Colors");
    if (!colours || colours->count == 0) {
        diag_report(diagnostics, RULE_TERRAIN_LEGEND, (Str){layers->source->text.start, 0},
                    "this file has no colours in 'Legend >> Colors'");
        return false;
    }
    for (size_t i = 0; i < colours->count; i++) {
        if (!read_surface(memory, &colours->entries[i], diagnostics, legend)) return false;
    }
    return true;
}
