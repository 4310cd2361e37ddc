// The checks of a Quake 3 map, the space that they look at, and how they name what is in it.
#ifndef VALIDATE_MAPS_MAP_CHECK_H
#define VALIDATE_MAPS_MAP_CHECK_H

#include "compile/maps/map_model.h"

// Findings keep nothing of the model but its places. `scratch` may go with the model.
void check_map(const MapModel *model, Arena *scratch, Diagnostics *diagnostics);

// What to do about a brush or an entity of the .bsp that the .map has too.
typedef enum {
    TWINS_ARE_SKIPPED,  // the same rule runs on the .map
    TWINS_ARE_REPORTED, // the finding goes to the .map
} TwinPolicy;

typedef struct {
    const MapModel *model;
    const MapSpace *space;
    TwinPolicy policy;
    Arena *scratch;
    Diagnostics *diagnostics;
} MapCheck;

// "256 128 24"
const char *point_text(const MapCheck *check, Vec3 point);

// "weapon_railgun (entity 5, at 256 128 24)", with the .map's numbers if it has that entity.
const char *entity_text(const MapCheck *check, const Entity *entity);

// "clusterportal (entity 0, brush 9, at 8 0 64)"
const char *body_text(const MapCheck *check, const char *kind, const Body *body);

// The message is the subject's text, a space, and the rest. NULL if there is no finding.
PRINTF_LIKE(4)
Diagnostic *report_entity(const MapCheck *check, RuleId rule, const Entity *entity,
                          const char *format, ...);
PRINTF_LIKE(5)
Diagnostic *report_body(const MapCheck *check, RuleId rule, const char *kind, const Body *body,
                        const char *format, ...);

// A note that shows the .map's line, if there is one.
void note_entity(const MapCheck *check, Diagnostic *finding, const Entity *entity,
                 const char *message);
void note_body(const MapCheck *check, Diagnostic *finding, const Body *body, const char *message);

// For a finding that rests on what is solid: without the map's shaders it is at most a warning.
Diagnostic *rests_on_contents(const MapCheck *check, Diagnostic *finding);

// As space_find, but only a body that is solid for certain: none with an unknown shader or with
// mixed faces.
const Body *find_certain_solid(const MapSpace *space, Box box, unsigned matter, double depth);

// These run on the .map and on the .bsp.
void check_map_brushes(const MapCheck *check);
void check_map_portal_shapes(const MapCheck *check);
void check_map_items(const MapCheck *check);
void check_map_triggers(const MapCheck *check);

// These need the areas, and run on the space that those describe.
void check_map_portal_verdicts(const MapCheck *check);
void check_map_predictions(const MapCheck *check);
void check_map_trigger_areas(const MapCheck *check);
void check_map_reach(const MapCheck *check);

// Whether bots take the item for one that hangs in the air, and go for it only by a jump pad.
bool item_is_in_mid_air(const MapSpace *space, const Entity *item);
bool item_is_in_solid(const MapSpace *space, const Entity *item);

#endif
