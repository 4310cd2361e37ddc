// Without the game's configs, a name that is not found proves nothing. It is judged only if it is
// one slip away from a name that is surely the mod's own.
#ifndef VALIDATE_CONFIGS_OWN_NAMES_H
#define VALIDATE_CONFIGS_OWN_NAMES_H

#include "compile/configs/addons.h"

// Neither kind changes a digit, or a letter that stands alone as in door_L: such names come in
// series.
typedef enum {
    SLIP_OF_ORDER, // two letters swapped, or one doubled or not; hardly ever another real name
    SLIP_OF_LETTER // those, and any one letter added, lost or changed
} SlipKind;

// Start one as (NearMiss){.exists = test, .context = context}, and use it for many names.
typedef struct {
    bool (*exists)(void *context, Str name); // letter case must not matter to it
    void *context;
    size_t wide_searches; // after many, only slips of order are tried
} NearMiss;

// Offers `exists` each name that `typed` could be a slip for, until it accepts one. The first
// `kept` characters stay as they are. The cost does not depend on how many names there are.
bool near_miss_find(NearMiss *search, Str typed, size_t kept, SlipKind kind);

// The length of the tag in "tag_name", with its '_'. 0 if there is no '_'.
size_t tag_length(Str name);

// Whether an addon's name is one of Bohemia's.
bool is_stock_addon(Str name);

// The tags of the checked addons: their names up to any '_'. A tag is left out if a requirement
// that is not loaded has it too. The caller frees the map.
Map own_tags(const Addons *addons);

// Whether the name starts or ends with one of them, as tag_boat, TagBoat and boat_tag do.
// If it starts with one, `length` is set to that of the tag, and otherwise to 0.
bool has_tag(const Map *tags, Str name, size_t *length);

#endif
