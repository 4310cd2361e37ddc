// The rules for Quake 3 maps.
#include "validate/rules.h"

#define NOTE_UNLESS_DROPPED \
    " It is only a note unless the portal is dropped, or muster.conf sets a level."

const Rule map_rules[] = {
    // Rules about the text of Quake 3 maps and shaders.
    {RULE_MAP_SYNTAX, "map/syntax", SEVERITY_ERROR, "a .map cannot be parsed",
     "The map compiler stops at such a mistake, or misreads what follows it. It usually comes from "
     "editing or merging the text by hand, or from a save that was cut short. muster leaves out "
     "the brush, patch or key, and checks the rest.",
     EXAMPLE_PROSE, "{ \"classname\" \"light\" \"origin\" \"0 0 64 }",
     "{ \"classname\" \"light\" \"origin\" \"0 0 64\" }"},

    {RULE_MAP_SHADER_SYNTAX, "map/shader-syntax", SEVERITY_WARNING,
     "a .shader file cannot be parsed",
     "After a brace too many or too few, the game and the map compiler lose the shaders that "
     "follow, so a liquid or a clip among them turns solid. A brace needs white space on both "
     "sides.",
     EXAMPLE_PROSE, "textures/pool/water { surfaceparm water { map $lightmap }",
     "textures/pool/water { surfaceparm water { map $lightmap } }"},

    {RULE_MAP_NO_SHADERS, "map/no-shaders", SEVERITY_NOTE, "the shaders of a .map are not at hand",
     "Only its shader says that a brush is water, lava or fog; without that, muster goes by the "
     "name. Nothing is then said to be in solid because of that brush, and other findings about "
     "geometry are at most "
     "warnings. Give the game's folder with --shaders, or as 'shaders' in muster.conf, or keep the "
     "compiled map beside its source.",
     EXAMPLE_PROSE, "muster check pool.map", "muster check --shaders baseoa pool.map"},

    // Rules about how a Quake 3 map plays.
    {RULE_MAP_NO_AAS, "map/no-aas", SEVERITY_WARNING, "a .bsp has no .aas",
     "Bots find their way by the .aas, and cannot be added to a map without one. It may be in "
     "another .pk3 than the .bsp, so check them together. 'muster aas' writes one.",
     EXAMPLE_PROSE, "arena.bsp alone", "arena.bsp and arena.aas"},

    {RULE_MAP_STALE_AAS, "map/stale-aas", SEVERITY_ERROR, "the .aas was made for another .bsp",
     "The .aas records a checksum of the whole .bsp, and the game refuses one that does not match. "
     "'muster aas' writes a new one.",
     EXAMPLE_PROSE, "a .bsp that was lit again after its .aas was made", "muster aas run last"},

    {RULE_MAP_AAS_ALL_SOLID, "map/aas-all-solid", SEVERITY_ERROR,
     "the .aas has no areas where players spawn",
     "bspc sees a map that was compiled with -meta as solid, unless it is given "
     "-forcesidesvisible. 'muster aas' needs no such switch.",
     EXAMPLE_PROSE, "bspc -bsp2aas arena.bsp", "bspc -bsp2aas -forcesidesvisible arena.bsp"},

    {RULE_MAP_UNOPTIMISED_AAS, "map/unoptimised-aas", SEVERITY_NOTE,
     "the .aas is larger than it need be",
     "-optimize drops the faces that bots do not need. It is quick, and meant for a release. "
     "'muster aas' always drops them.",
     EXAMPLE_PROSE, "bspc without -optimize", "bspc with -optimize"},

    {RULE_MAP_LARGE_CLUSTER, "map/large-cluster", SEVERITY_WARNING,
     "a cluster has more than 500 areas",
     "The game works out routes a cluster at a time, at a cost that grows with the square of its "
     "size. From about 4,000 areas its tables can outgrow a default server's memory, and crash it. "
     "muster aas writes an .aas with smaller clusters by itself. For bspc, muster advise shows "
     "where clusterportals can go, and botclip over detail saves areas.",
     EXAMPLE_PROSE, "a large map without portals", "the same with a portal in each doorway"},

    {RULE_MAP_TOO_MANY_ENTITIES, "map/too-many-entities", SEVERITY_ERROR,
     "the map has more entities than bots know of",
     "bspc and the game's bots read at most 2047 entities. Lights, models and groups do not count "
     "in a .map, since the "
     "compiler takes them out.",
     EXAMPLE_PROSE, "3000 items", "1000 items"},

    {RULE_MAP_LEAK, "map/leak", SEVERITY_ERROR, "a player can get out into the void",
     "A spawn point or an item is outside the map, or a gap that a crouching player fits through "
     "leads there. bspc stops at such a leak. check --point-files writes the way out.",
     EXAMPLE_PROSE, "a room without a ceiling", "a room under a sky brush"},

    {RULE_MAP_TOO_LARGE, "map/too-large", SEVERITY_ERROR,
     "the map is past a limit for building areas",
     "The message names the limit. The rules that need no areas still run. Botclip over fine "
     "detail "
     "saves areas.",
     EXAMPLE_PROSE, "a forest of thin pillars", "the same inside one botclip brush"},

    {RULE_MAP_PORTAL_DROPPED, "map/portal-dropped", SEVERITY_ERROR,
     "a clusterportal brush does nothing",
     "bspc keeps a portal only if links lead into it from exactly two clusters, and drops the "
     "others without a word. Any link joins clusters, in either direction: a walk round the "
     "portal, a jump, a teleporter, a jump pad, a rocket jump. The message names the cause, and "
     "check --point-files writes the way round for the editor.",
     EXAMPLE_PROSE, "a portal in one of two doorways between two rooms", "a portal in each"},

    {RULE_MAP_PORTAL_INCOMPLETE, "map/portal-incomplete", SEVERITY_WARNING,
     "a clusterportal works only thanks to a portal that bspc adds",
     "bspc adds portals of its own in plain doorways. A step or a trim there stops it, and then "
     "this portal is dropped too. Draw the other portal yourself.",
     EXAMPLE_PROSE, "a portal in one of two plain doorways", "a portal in each"},

    {RULE_MAP_PORTAL_UNSEEN, "map/portal-unseen", SEVERITY_WARNING,
     "a clusterportal brush has no area",
     "The brush is buried in solid or clip, or in a gap that no player fits through. If the .aas "
     "was made from a simplified twin of the map, the twin lacks the brush.",
     EXAMPLE_PROSE, "a portal inside a botclip brush", "a portal in the open"},

    {RULE_MAP_PORTAL_THREE_CLUSTERS, "map/portal-three-clusters", SEVERITY_WARNING,
     "a clusterportal brush faces more than two clusters",
     "bspc judges each area of a brush alone, so the brush works only as long as it happens to be "
     "cut between the clusters.",
     EXAMPLE_PROSE, "one brush across two doorways to different rooms", "a brush for each doorway"},

    {RULE_MAP_PREDICTION_DIFFERS, "map/prediction-differs", SEVERITY_WARNING,
     "muster's own areas and the .aas disagree about a clusterportal",
     "Only --build-areas reports this. Such a portal often hangs on one jump, or on where its "
     "areas are cut, so another run of bspc may decide otherwise too.",
     EXAMPLE_PROSE, "a portal on a slope, of which one part is entered from one side",
     "a portal on level floor"},

    {RULE_MAP_PORTAL_THICKNESS, "map/portal-thickness", SEVERITY_WARNING,
     "a clusterportal is not 16 units thick",
     "The mapping guide asks for 16. In OpenArena's maps, portals of other sizes work just as "
     "often, so the message says whether this one does." NOTE_UNLESS_DROPPED,
     EXAMPLE_PROSE, "a portal 8 units thick", "a portal 16 units thick"},

    {RULE_MAP_PORTAL_NOT_AXIAL, "map/portal-not-axial", SEVERITY_WARNING,
     "a clusterportal is not a box along the axes",
     "bspc cuts a slanted portal into more areas, and each must have two clusters. Clip an arch to "
     "a rectangle, and fill that." NOTE_UNLESS_DROPPED,
     EXAMPLE_PROSE, "a portal turned by 30 degrees", "a portal along an axis"},

    {RULE_MAP_PORTAL_NOT_ENCLOSED, "map/portal-not-enclosed", SEVERITY_WARNING,
     "a clusterportal has open space at an edge",
     "A gap of 30 units or more lets bots round it. Patches do not count as a frame here, since "
     "the guide asks for clip round them." NOTE_UNLESS_DROPPED,
     EXAMPLE_PROSE, "a portal narrower than its doorway", "a portal that fills it"},

    {RULE_MAP_PORTAL_MISMATCHED, "map/portal-mismatched", SEVERITY_WARNING,
     "a clusterportal's two faces open differently",
     "The guide asks for the same shape on both sides. Where they differ, bspc cuts the portal "
     "into areas of which some lead nowhere." NOTE_UNLESS_DROPPED,
     EXAMPLE_PROSE, "a portal where a corridor narrows", "a portal inside the narrow part"},

    {RULE_MAP_PORTAL_REDUNDANT, "map/portal-redundant", SEVERITY_WARNING,
     "a clusterportal overlaps an areaportal", "To bspc an areaportal is a clusterportal already.",
     EXAMPLE_PROSE, "both in one door", "the areaportal alone"},

    {RULE_MAP_BAD_BRUSH, "map/bad-brush", SEVERITY_WARNING,
     "a brush is no closed solid, or a duplicate",
     "Its planes enclose nothing, or leave it open, or an earlier brush has the same ones. It is "
     "left out. The editor's brush clean-up removes the first two kinds.",
     EXAMPLE_PROSE, "a brush with three faces", "a brush with four or more"},

    {RULE_MAP_OUT_OF_BOUNDS, "map/out-of-bounds", SEVERITY_WARNING, "a brush reaches beyond 65535",
     "bspc reports \"HashVec: point outside valid range\" for such a corner, and muster leaves the "
     "brush out.",
     EXAMPLE_PROSE, "a brush from 0 to 70000", "a brush from 0 to 7000"},

    {RULE_MAP_HAZARD_WITHOUT_NODROP, "map/hazard-without-nodrop", SEVERITY_WARNING,
     "lava, slime or a deadly pit has no nodrop brush",
     "What falls in stays there. A flag cannot be fetched until it returns by itself, and bots go "
     "in after weapons, donotenter or not. The nodrop brush must lie within 64 units above or "
     "below.",
     EXAMPLE_PROSE, "a lava pit", "the same filled with common/nodrop"},

    {RULE_MAP_HAZARD_WITHOUT_DONOTENTER, "map/hazard-without-donotenter", SEVERITY_NOTE,
     "lava, slime or a deadly pit has no donotenter brush",
     "The guide asks for one. It matters little, since bots already plan no route through lava, "
     "slime or a trigger_hurt.",
     EXAMPLE_PROSE, "a lava pit", "the same filled with common/donotenter"},

    {RULE_MAP_GAMETYPE_BRUSH, "map/gametype-brush", SEVERITY_WARNING,
     "a brush entity is there in some gametypes only",
     "A map has one .aas for all gametypes. Bots walk round a wall that is gone, and off a bridge "
     "that is not there.",
     EXAMPLE_PROSE, "a func_static with \"gametype\" \"ctf\"", "a func_static without the key"},

    {RULE_MAP_ITEM_IN_SOLID, "map/item-in-solid", SEVERITY_ERROR, "an item starts in solid",
     "The game drops each item to the floor as a box that reaches 15 units each way, and removes "
     "one that starts in solid.",
     EXAMPLE_PROSE, "an item 8 units above the floor", "an item 16 units above it"},

    {RULE_MAP_SUSPENDED_ITEM, "map/suspended-item", SEVERITY_WARNING,
     "bots ignore a suspended item",
     "Bots go for an item that hangs more than 32 units above the floor only if it is in water or "
     "in the flight from a jump pad.",
     EXAMPLE_PROSE, "a suspended item over a ledge", "the same over a jump pad"},

    {RULE_MAP_UNREACHABLE, "map/unreachable", SEVERITY_WARNING,
     "bots cannot get to an item or a camp",
     "No route from any spawn point leads there, even with rocket jumps. The message says what is "
     "in the way, which may be a door that bots cannot open. \"notbot\" \"1\" marks an item that "
     "is for players alone.",
     EXAMPLE_PROSE, "armour on a pillar that takes a strafe jump",
     "the same with \"notbot\" \"1\""},

    {RULE_MAP_CAMP_NEAR_SURFACE, "map/camp-near-surface", SEVERITY_WARNING,
     "an info_camp is nearer than 32 units to a surface",
     "The guide asks for 32 units on every side. The game discards a camp that is in no area.",
     EXAMPLE_PROSE, "an info_camp 20 units from a wall", "an info_camp 64 units from it"},

    {RULE_MAP_BOTROAM_WEIGHT, "map/botroam-weight", SEVERITY_WARNING,
     "an item_botroam's weight is missing or too high",
     "Without a weight above 0, bots ignore it. Above 400 it outweighs the real items.",
     EXAMPLE_PROSE, "an item_botroam without keys", "the same with \"weight\" \"120\""},

    {RULE_MAP_MISSING_TARGET, "map/missing-target", SEVERITY_ERROR,
     "a jump pad or a teleporter leads nowhere",
     "Its \"target\" must be another entity's \"targetname\". bspc reports \"trigger_push without "
     "target entity\", \"without target\" or \"without misc_teleporter_dest\".",
     EXAMPLE_PROSE, "a trigger_teleport with \"target\" \"t1\", and no such name",
     "the same with a misc_teleporter_dest named t1"},

    {RULE_MAP_TARGET_CASE, "map/target-case", SEVERITY_WARNING,
     "a jump pad or a teleporter names its target in another letter case",
     "The game ignores letter case and bspc does not. So it works for players, and bots do not "
     "know where it leads.",
     EXAMPLE_PROSE, "\"target\" \"Exit\" and \"targetname\" \"exit\"", "\"exit\" in both"},

    {RULE_MAP_IDLE_TRIGGER, "map/idle-trigger", SEVERITY_WARNING,
     "a trigger_multiple has no target",
     "It fires nothing. bspc reports \"trigger_multiple without target\".", EXAMPLE_PROSE,
     "a trigger_multiple without keys", "the same with a target"},

    {RULE_MAP_PUSH_WITHOUT_HEIGHT, "map/push-without-height", SEVERITY_ERROR,
     "a jump pad's target is not above it",
     "The target is the highest point of the flight, and the time to it comes from its height over "
     "the trigger's centre. bspc reports \"trigger_push without time\" if they are level, and "
     "nothing if the target is lower.",
     EXAMPLE_PROSE, "a target level with the trigger", "a target above it"},

    {RULE_MAP_PUSH_START_SOLID, "map/push-start-solid", SEVERITY_WARNING,
     "a jump pad has solid above its centre",
     "bspc looks for the floor from 64 units above the trigger's centre, and reports "
     "\"trigger_push start solid\". It still links the pad, from the centre itself.",
     EXAMPLE_PROSE, "a pad under a low beam", "a pad in the open"},

    {RULE_MAP_TRIGGER_WITHOUT_AREA, "map/trigger-without-area", SEVERITY_WARNING,
     "a jump pad or a teleporter is in no area",
     "Bots do not know of it. bspc reports \"trigger_multiple not in any jump pad area\" or \"not "
     "in any area\".",
     EXAMPLE_PROSE, "a trigger inside botclip", "a trigger in the open"},

    {RULE_MAP_BAD_DESTINATION, "map/bad-destination", SEVERITY_ERROR,
     "a teleporter's destination is in solid or has no origin",
     "Players are stuck where they arrive, and bspc makes no link.", EXAMPLE_PROSE,
     "a destination 8 units above the floor", "a destination 24 or more above it"},

    {RULE_MAP_TELEPORT_INTO_HAZARD, "map/teleport-into-hazard", SEVERITY_WARNING,
     "a teleporter drops players into lava or slime",
     "A destination with an angle also throws them forward at 400 units a second.", EXAMPLE_PROSE,
     "a destination facing a lava pit", "the same facing away"},

    {RULE_MAP_MISSING_MODEL, "map/missing-model", SEVERITY_ERROR,
     "a func_plat or a func_bobbing has no brushes",
     "There is nothing to move. bspc reports \"without model\" or \"with invalid model number\".",
     EXAMPLE_PROSE, "a func_plat without brushes", "a func_plat with one"},

    {0},
};
