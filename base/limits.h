// Every limit on input, in one place. docs/limits.md states them for users, and tests/limits fails
// if one has no row there, or no test on both sides.
#ifndef BASE_LIMITS_H
#define BASE_LIMITS_H

enum {
    LIMIT_FILE_BYTES = 1 << 30,
    LIMIT_SETTINGS_BYTES = 1 << 18, // libconfig takes quadratic time over one group
    LIMIT_NESTING = 256,            // classes, arrays, brackets and macro calls, each on its own
    LIMIT_NAME_BYTES = 0xFFFF,
    LIMIT_PATTERN_STEPS = 100000,    // in one match
    LIMIT_PATTERN_READS = 250000000, // characters that one search may read, repeats included
    LIMIT_SYNTAX_ERRORS = 1000,      // in one config; past this the file is not a config at all
    LIMIT_PRINTED_MEMBERS = 5000000, // in a class that `get` prints, inherited ones included

    // A config's JSON form nests classes and then arrays, between its root and an __EVAL.
    LIMIT_JSON_NESTING = 2 * LIMIT_NESTING + 2,
    LIMIT_WRONG_BRACKETS = 20, // in one JSON file

    LIMIT_INCLUDE_DEPTH = 64,
    LIMIT_MEMBER_DEPTH = 64, // parts of a path in a PBO
    LIMIT_MACRO_PARAMETERS = 256,
    LIMIT_EXPANSION_BYTES = 64 << 20, // plus the next factor times the size of the source
    LIMIT_EXPANSION_FACTOR = 64,
    LIMIT_SCRIPT_BYTES = 64 << 20, // strings and arrays made by one config's __EVAL and __EXEC

    LIMIT_EXPRESSION_BYTES = 64 << 10,
    LIMIT_EXPRESSION_VARIABLES = 255,
    LIMIT_EXPRESSION_PATHS = 4000000, // in one bundle
    LIMIT_SWEEP_ROWS = 1000000,

    LIMIT_RINGS = 256,            // in one world
    LIMIT_SPECIES = 1 << 16,      // in all rings of all worlds
    LIMIT_COUNT = 1000000,        // of animals, players, objects, groups, members and runs
    LIMIT_MAGNITUDE = 1000000000, // any other number: metres, seconds or cost
    LIMIT_CIRCLES = 64,           // testing circles per ring and interval
    LIMIT_STEPS = 100000000,      // in one run
    LIMIT_RUN_SECONDS = 100000000,
    LIMIT_RESULTS = 50000000, // measures times runs

    LIMIT_GROUP_MEMBERS = 10000,
    LIMIT_FORMATION_MEMBERS = 100000, // of cfgFormations, inherited ones included

    LIMIT_PATROLS = 100000,   // in one file
    LIMIT_WORLD_AREAS = 2000, // of a mission; each start is tested against them all

    LIMIT_COORDINATE = 1000000000, // in a .map
    LIMIT_BRUSH_SIDES = 1024,
    LIMIT_NODE_DEPTH = 2048,     // of the tree in a .bsp or an .aas
    LIMIT_AREA_BODIES = 1 << 17, // brushes and facets of patches, where areas are built from them
    LIMIT_AREA_CELLS = 1 << 19,  // that space is cut into on the way
    LIMIT_AREAS = 0xFFFF,        // with the dummy that is area 0
    LIMIT_PORTAL_CANDIDATES = 8192, // with links; the work grows with the square of their number

    // The game's own, for a map whose .aas is written.
    LIMIT_GAME_ENTITIES = 2047,
    LIMIT_GAME_MODELS = 256, // with the world
    LIMIT_GAME_NODE_DEPTH = 125,

    LIMIT_TERRAIN_SIDE = 8192,    // heights
    LIMIT_TERRAIN_HEIGHT = 20000, // metres from 0
    LIMIT_TERRAIN_CELL = 100000,  // metres
    LIMIT_TERRAIN_ZONES = 255,
    LIMIT_TERRAIN_LEGS = 1 << 16, // of one route
    LIMIT_MASK_SIDE = 1 << 16,    // pixels
    LIMIT_MASK_COLOURS = 256,
};

#define LIMIT_SMALLEST_CELL 0.1 // metres, of a terrain

#endif
