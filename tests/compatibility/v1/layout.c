// All that version 1 compiled into a program: the values of enums, the places and types of fields,
// the sizes of the structs that cannot grow, and the types of functions. It must never be changed.
#include <muster/muster.h>

// The numbers of bytes are those of a machine with 64-bit pointers.
#define BYTES(actual, expected) (sizeof(void *) != 8 || (actual) == (expected))
#define HAS_TYPE(value, type) _Generic(value, type : 1, default : 0)

#define VALUE(name, value) _Static_assert((name) == (value), #name)
#define SIZE(type, size) _Static_assert(BYTES(sizeof(type), size), #type)
#define FUNCTION(name, type) _Static_assert(HAS_TYPE(&(name), type), #name)
#define FIELD(owner, name, offset, type)                                                       \
    _Static_assert(BYTES(offsetof(owner, name), offset) && HAS_TYPE(((owner *)0)->name, type), \
                   #owner "." #name)

SIZE(muster_status, 4);
VALUE(MUSTER_OK, 0);
VALUE(MUSTER_OUT_OF_MEMORY, 1);
VALUE(MUSTER_INVALID_ARGUMENT, 2);
VALUE(MUSTER_NOT_FOUND, 3);
VALUE(MUSTER_DAMAGED_BUNDLE, 4);
VALUE(MUSTER_NEWER_BUNDLE, 5);
VALUE(MUSTER_LIMIT_REACHED, 6);
VALUE(MUSTER_UNREADABLE_INPUT, 7);
VALUE(MUSTER_INPUT_HAS_ERRORS, 8);

SIZE(muster_variable, 4);
VALUE(MUSTER_RAIN, 0);
VALUE(MUSTER_NIGHT, 1);
VALUE(MUSTER_MEADOW, 2);
VALUE(MUSTER_TREES, 3);
VALUE(MUSTER_HILLS, 4);
VALUE(MUSTER_HOUSES, 5);
VALUE(MUSTER_WINDY, 6);
VALUE(MUSTER_FOREST, 7);
VALUE(MUSTER_DEAD_BODY, 8);
VALUE(MUSTER_SEA, 9);
VALUE(MUSTER_WATER_DEPTH, 10);
VALUE(MUSTER_CAMERA_DEPTH, 11);

SIZE(muster_rounding, 4);
VALUE(MUSTER_ROUND_DOWN, 0);
VALUE(MUSTER_ROUND_NEAREST, 1);
VALUE(MUSTER_ROUND_UP, 2);

SIZE(muster_system, 4);
VALUE(MUSTER_WILDLIFE, 1);
VALUE(MUSTER_PATROLS, 2);

SIZE(muster_event_kind, 4);
VALUE(MUSTER_EVENT_SPAWN, 0);
VALUE(MUSTER_EVENT_REMOVE, 1);
VALUE(MUSTER_EVENT_PATROL_SPAWN, 2);
VALUE(MUSTER_EVENT_PATROL_LEAVE, 3);
VALUE(MUSTER_EVENT_PATROL_DESPAWN, 4);

SIZE(muster_patrol_state, 4);
VALUE(MUSTER_PATROL_UP, 0);
VALUE(MUSTER_PATROL_LEAVING, 1);
VALUE(MUSTER_PATROL_AT_OWN_CAP, 2);
VALUE(MUSTER_PATROL_AT_GLOBAL_CAP, 3);
VALUE(MUSTER_PATROL_NO_PLAYER_NEAR, 4);
VALUE(MUSTER_PATROL_PLAYER_TOO_NEAR, 5);
VALUE(MUSTER_PATROL_REFUSED, 6);
VALUE(MUSTER_PATROL_WIPED_OUT, 7);
VALUE(MUSTER_PATROL_WAITING_TO_RESPAWN, 8);
VALUE(MUSTER_PATROL_NEVER_RETURNS, 9);
VALUE(MUSTER_PATROL_STARTING, 10);
VALUE(MUSTER_PATROL_LOST_CHANCE, 11);
VALUE(MUSTER_PATROL_NO_OBJECT, 12);
VALUE(MUSTER_PATROL_OBJECT_TAKEN, 13);
VALUE(MUSTER_PATROL_INVALID, 14);
VALUE(MUSTER_PATROL_DISABLED, 15);

SIZE(muster_travel, 4);
VALUE(MUSTER_TRAVEL_WALK, 1);
VALUE(MUSTER_TRAVEL_CROUCH, 2);
VALUE(MUSTER_TRAVEL_BARRIER_JUMP, 4);
VALUE(MUSTER_TRAVEL_JUMP, 8);
VALUE(MUSTER_TRAVEL_LADDER, 16);
VALUE(MUSTER_TRAVEL_LEDGE, 32);
VALUE(MUSTER_TRAVEL_SWIM, 64);
VALUE(MUSTER_TRAVEL_WATER_JUMP, 128);
VALUE(MUSTER_TRAVEL_TELEPORT, 256);
VALUE(MUSTER_TRAVEL_ELEVATOR, 512);
VALUE(MUSTER_TRAVEL_JUMP_PAD, 1024);
VALUE(MUSTER_TRAVEL_PLATFORM, 2048);
VALUE(MUSTER_TRAVEL_WATER, 4096);
VALUE(MUSTER_TRAVEL_ROCKET_JUMP, 8192);
VALUE(MUSTER_TRAVEL_BFG_JUMP, 16384);
VALUE(MUSTER_TRAVEL_GRAPPLE, 32768);
VALUE(MUSTER_TRAVEL_TRICK_JUMP, 65536);
VALUE(MUSTER_TRAVEL_SLIME, 131072);
VALUE(MUSTER_TRAVEL_LAVA, 262144);
VALUE(MUSTER_TRAVEL_DO_NOT_ENTER, 524288);
VALUE(MUSTER_TRAVEL_BRIDGE, 1048576);
VALUE(MUSTER_TRAVEL_NOT_TEAM_1, 2097152);
VALUE(MUSTER_TRAVEL_NOT_TEAM_2, 4194304);
VALUE(MUSTER_TRAVEL_DEFAULT, 8191);

SIZE(muster_assignment, 4);
VALUE(MUSTER_ASSIGN_OPTIMAL, 0);
VALUE(MUSTER_ASSIGN_GREEDY, 1);

SIZE(muster_group_state, 4);
VALUE(MUSTER_GROUP_IDLE, 0);
VALUE(MUSTER_GROUP_MOVING, 1);
VALUE(MUSTER_GROUP_ARRIVED, 2);
VALUE(MUSTER_GROUP_UNREACHABLE, 3);
VALUE(MUSTER_GROUP_LED, 4);

SIZE(muster_severity, 4);
VALUE(MUSTER_SEVERITY_NOTE, 0);
VALUE(MUSTER_SEVERITY_WARNING, 1);
VALUE(MUSTER_SEVERITY_ERROR, 2);

SIZE(muster_allocator, 16);
FIELD(muster_allocator, reallocate, 0, void *(*)(void *, void *, size_t));
FIELD(muster_allocator, user, 8, void *);

SIZE(muster_point, 24);
FIELD(muster_point, x, 0, double);
FIELD(muster_point, y, 8, double);
FIELD(muster_point, z, 16, double);

SIZE(muster_vector, 16);
FIELD(muster_vector, x, 0, double);
FIELD(muster_vector, y, 8, double);

FIELD(muster_spawner_options, size, 0, size_t);
FIELD(muster_spawner_options, front_bias, 8, double);
FIELD(muster_spawner_options, circles_per_interval, 16, uint32_t);
FIELD(muster_spawner_options, rounding, 20, muster_rounding);
FIELD(muster_spawner_options, infinite_is_unlimited, 24, bool);
FIELD(muster_spawner_options, group_passes_world_limit, 25, bool);
FIELD(muster_spawner_options, group_stops_at_budget, 26, bool);
FIELD(muster_spawner_options, group_stops_at_shortfall, 27, bool);
FIELD(muster_spawner_options, blocked_species_drawn, 28, bool);
FIELD(muster_spawner_options, scatter_groups, 29, bool);
FIELD(muster_spawner_options, skip_misplaced, 30, bool);
FIELD(muster_spawner_options, count_per_ring, 31, bool);
FIELD(muster_spawner_options, start_at_once, 32, bool);
FIELD(muster_spawner_options, slant_distance, 33, bool);

FIELD(muster_patrol, id, 0, uint64_t);
FIELD(muster_patrol, index, 8, uint32_t);
FIELD(muster_patrol, name, 16, const char *);
FIELD(muster_patrol, category, 24, const char *);
FIELD(muster_patrol, leader, 32, muster_point);
FIELD(muster_patrol, facing_x, 56, double);
FIELD(muster_patrol, facing_y, 64, double);
FIELD(muster_patrol, speed, 72, double);
FIELD(muster_patrol, soldiers, 80, uint32_t);
FIELD(muster_patrol, is_leaving, 84, bool);
FIELD(muster_patrol, spawns_in_contamination, 85, bool);

FIELD(muster_balancer_options, size, 0, size_t);
FIELD(muster_balancer_options, players_everywhere, 8, bool);
FIELD(muster_balancer_options, ground, 16, double (*)(void *, double, double));
FIELD(muster_balancer_options, may_spawn, 24, bool (*)(void *, const muster_patrol *));

FIELD(muster_world_options, size, 0, size_t);
FIELD(muster_world_options, name, 8, const char *);
FIELD(muster_world_options, seed, 16, uint64_t);
FIELD(muster_world_options, allocator, 24, muster_allocator);
FIELD(muster_world_options, systems, 40, uint32_t);
FIELD(muster_world_options, spawner, 48, const muster_spawner_options *);
FIELD(muster_world_options, balancer, 56, const muster_balancer_options *);
FIELD(muster_world_options, user, 64, void *);
FIELD(muster_world_options, sample, 72, void (*)(void *, double, double, float *));
FIELD(muster_world_options, may_spawn, 80, bool (*)(void *, const char *, double, double));

SIZE(muster_camera, 40);
FIELD(muster_camera, x, 0, double);
FIELD(muster_camera, y, 8, double);
FIELD(muster_camera, altitude, 16, double);
FIELD(muster_camera, facing_x, 24, double);
FIELD(muster_camera, facing_y, 32, double);

FIELD(muster_event, kind, 0, muster_event_kind);
FIELD(muster_event, time, 8, int64_t);
FIELD(muster_event, id, 16, uint64_t);
FIELD(muster_event, name, 24, const char *);
FIELD(muster_event, x, 32, double);
FIELD(muster_event, y, 40, double);
FIELD(muster_event, category, 48, const char *);
FIELD(muster_event, index, 56, uint32_t);

FIELD(muster_species_summary, name, 0, const char *);
FIELD(muster_species_summary, alive, 8, uint64_t);
FIELD(muster_species_summary, peak, 16, uint64_t);
FIELD(muster_species_summary, mean, 24, double);
FIELD(muster_species_summary, mean_cost, 32, double);
FIELD(muster_species_summary, spawns, 40, uint64_t);
FIELD(muster_species_summary, removals, 48, uint64_t);
FIELD(muster_species_summary, misplaced, 56, uint64_t);
FIELD(muster_species_summary, refused, 64, uint64_t);
FIELD(muster_species_summary, turns_drawn, 72, uint64_t);
FIELD(muster_species_summary, turns_outdrawn, 80, uint64_t);
FIELD(muster_species_summary, turns_over_budget, 88, uint64_t);
FIELD(muster_species_summary, turns_outside_altitude, 96, uint64_t);
FIELD(muster_species_summary, turns_at_world_limit, 104, uint64_t);
FIELD(muster_species_summary, turns_unwanted, 112, uint64_t);
FIELD(muster_species_summary, turns_circle_full, 120, uint64_t);

FIELD(muster_category, name, 0, const char *);
FIELD(muster_category, cap, 8, int32_t);
FIELD(muster_category, up, 12, uint32_t);
FIELD(muster_category, leaving, 16, uint32_t);
FIELD(muster_category, peak, 20, uint32_t);
FIELD(muster_category, mean, 24, double);

FIELD(muster_patrol_summary, index, 0, uint32_t);
FIELD(muster_patrol_summary, name, 8, const char *);
FIELD(muster_patrol_summary, category, 16, const char *);
FIELD(muster_patrol_summary, object_class, 24, const char *);
FIELD(muster_patrol_summary, spawns, 32, uint64_t);
FIELD(muster_patrol_summary, leaves, 40, uint64_t);
FIELD(muster_patrol_summary, wipe_outs, 48, uint64_t);
FIELD(muster_patrol_summary, shares, 56, const double *);

FIELD(muster_extent, east, 0, double);
FIELD(muster_extent, north, 8, double);
FIELD(muster_extent, lowest, 16, double);
FIELD(muster_extent, highest, 24, double);
FIELD(muster_extent, sea_level, 32, double);
FIELD(muster_extent, cell, 40, double);

FIELD(muster_navigator_options, size, 0, size_t);
FIELD(muster_navigator_options, allocator, 8, muster_allocator);
FIELD(muster_navigator_options, cache_bytes, 24, size_t);

FIELD(muster_place, name, 0, const char *);
FIELD(muster_place, kind, 8, const char *);
FIELD(muster_place, point, 16, muster_point);
FIELD(muster_place, door, 40, uint32_t);

SIZE(muster_spot, 32);
FIELD(muster_spot, point, 0, muster_point);
FIELD(muster_spot, area, 24, uint32_t);

FIELD(muster_leg, kind, 0, muster_travel);
FIELD(muster_leg, area, 4, uint32_t);
FIELD(muster_leg, start, 8, muster_point);
FIELD(muster_leg, end, 32, muster_point);
FIELD(muster_leg, time, 56, int64_t);

FIELD(muster_pattern, size, 0, size_t);
FIELD(muster_pattern, name, 8, const char *);
FIELD(muster_pattern, spacing, 16, double);
FIELD(muster_pattern, depth, 24, double);
FIELD(muster_pattern, radius, 32, double);
FIELD(muster_pattern, scale, 40, double);
FIELD(muster_pattern, looseness, 48, double);
FIELD(muster_pattern, reference_count, 56, uint32_t);

FIELD(muster_crowd_options, size, 0, size_t);
FIELD(muster_crowd_options, seed, 8, uint64_t);
FIELD(muster_crowd_options, allocator, 16, muster_allocator);
FIELD(muster_crowd_options, bundle, 32, const muster_bundle *);
FIELD(muster_crowd_options, navigator, 40, muster_navigator *);
FIELD(muster_crowd_options, personal_space, 48, double);

FIELD(muster_group_options, size, 0, size_t);
FIELD(muster_group_options, name, 8, const char *);
FIELD(muster_group_options, pattern, 16, const muster_pattern *);
FIELD(muster_group_options, count, 24, uint32_t);
FIELD(muster_group_options, roles, 32, const char *const *);
FIELD(muster_group_options, anchor, 40, muster_point);
FIELD(muster_group_options, facing_x, 64, double);
FIELD(muster_group_options, facing_y, 72, double);
FIELD(muster_group_options, speed, 80, double);
FIELD(muster_group_options, travel, 88, uint32_t);
FIELD(muster_group_options, assignment, 92, muster_assignment);

FIELD(muster_group, state, 0, muster_group_state);
FIELD(muster_group, pattern, 8, const char *);
FIELD(muster_group, count, 16, uint32_t);
FIELD(muster_group, anchor, 24, muster_point);
FIELD(muster_group, facing_x, 48, double);
FIELD(muster_group, facing_y, 56, double);
FIELD(muster_group, travelled, 64, double);
FIELD(muster_group, lag, 72, double);
FIELD(muster_group, slot_changes, 80, uint64_t);
FIELD(muster_group, is_at_rest, 88, bool);

FIELD(muster_member, id, 0, uint64_t);
FIELD(muster_member, role, 8, const char *);
FIELD(muster_member, slot, 16, uint32_t);
FIELD(muster_member, position, 24, muster_point);
FIELD(muster_member, velocity, 48, muster_point);
FIELD(muster_member, target, 72, muster_point);
FIELD(muster_member, lag, 96, double);
FIELD(muster_member, facing_x, 104, double);
FIELD(muster_member, facing_y, 112, double);
FIELD(muster_member, is_cut_off, 120, bool);

SIZE(muster_body, 48);
FIELD(muster_body, position, 0, muster_vector);
FIELD(muster_body, velocity, 16, muster_vector);
FIELD(muster_body, max_speed, 32, double);
FIELD(muster_body, max_acceleration, 40, double);

FIELD(muster_project_options, size, 0, size_t);
FIELD(muster_project_options, allocator, 8, muster_allocator);
FIELD(muster_project_options, include_roots, 24, const char *const *);
FIELD(muster_project_options, defines, 32, const char *const *);
FIELD(muster_project_options, bases, 40, const char *const *);
FIELD(muster_project_options, shaders, 48, const char *const *);
FIELD(muster_project_options, settings_path, 56, const char *);

FIELD(muster_diagnostic, rule, 0, const char *);
FIELD(muster_diagnostic, severity, 8, muster_severity);
FIELD(muster_diagnostic, message, 16, const char *);
FIELD(muster_diagnostic, help, 24, const char *);
FIELD(muster_diagnostic, file, 32, const char *);
FIELD(muster_diagnostic, member, 40, const char *);
FIELD(muster_diagnostic, line, 48, uint32_t);
FIELD(muster_diagnostic, column, 52, uint32_t);

FUNCTION(muster_version, uint32_t (*)(void));
FUNCTION(muster_status_text, const char *(*)(muster_status));
FUNCTION(muster_bundle_load, muster_status (*)(const void *, size_t, const muster_allocator *,
                                               muster_bundle **, const char **));
FUNCTION(muster_bundle_free, void (*)(muster_bundle *));
FUNCTION(muster_bundle_metres_per_unit, double (*)(const muster_bundle *));
FUNCTION(muster_bundle_world_name, const char *(*)(const muster_bundle *, size_t));
FUNCTION(muster_bundle_expression,
         const muster_expression *(*)(const muster_bundle *, const char *));
FUNCTION(muster_expression_variable, const char *(*)(const muster_expression *, size_t));
FUNCTION(muster_expression_evaluate, float (*)(const muster_expression *, const float *, uint64_t));
FUNCTION(muster_expression_evaluate_columns,
         void (*)(const muster_expression *, const float *const *, size_t, uint64_t, float *));
FUNCTION(muster_world_create,
         muster_status (*)(const muster_bundle *, const muster_world_options *, muster_world **));
FUNCTION(muster_world_free, void (*)(muster_world *));
FUNCTION(muster_world_variable, const char *(*)(const muster_world *, size_t));
FUNCTION(muster_world_set_camera, muster_status (*)(muster_world *, const muster_camera *));
FUNCTION(muster_world_step, muster_status (*)(muster_world *, int64_t));
FUNCTION(muster_world_event, const muster_event *(*)(const muster_world *, size_t));
FUNCTION(muster_world_move, muster_status (*)(muster_world *, uint64_t, double, double));
FUNCTION(muster_world_remove, muster_status (*)(muster_world *, uint64_t));
FUNCTION(muster_world_species, const muster_species_summary *(*)(muster_world *, size_t));
FUNCTION(muster_world_set_players,
         muster_status (*)(muster_world *, uint32_t, const muster_point *, size_t));
FUNCTION(muster_world_set_quest_patrols, muster_status (*)(muster_world *, uint32_t));
FUNCTION(muster_world_add_object,
         muster_status (*)(muster_world *, const char *, muster_point, double, uint64_t *));
FUNCTION(muster_world_patrol, const muster_patrol *(*)(muster_world *, uint64_t));
FUNCTION(muster_world_category, const muster_category *(*)(muster_world *, size_t));
FUNCTION(muster_world_patrol_summary, const muster_patrol_summary *(*)(muster_world *, size_t));
FUNCTION(muster_bundle_terrain, const muster_terrain *(*)(const muster_bundle *));
FUNCTION(muster_terrain_extent, const muster_extent *(*)(const muster_terrain *));
FUNCTION(muster_terrain_height, double (*)(const muster_terrain *, double, double));
FUNCTION(muster_navigator_create,
         muster_status (*)(const muster_bundle *, const muster_navigator_options *,
                           muster_navigator **));
FUNCTION(muster_navigator_free, void (*)(muster_navigator *));
FUNCTION(muster_navigator_metres_per_unit, double (*)(const muster_navigator *));
FUNCTION(muster_navigator_place, const muster_place *(*)(const muster_navigator *, size_t));
FUNCTION(muster_navigator_area, uint32_t (*)(const muster_navigator *, muster_point));
FUNCTION(muster_navigator_locate,
         muster_status (*)(muster_navigator *, muster_point, double, uint32_t, muster_spot *));
FUNCTION(muster_navigator_can_walk,
         bool (*)(muster_navigator *, muster_point, muster_point, uint32_t));
FUNCTION(muster_navigator_route,
         muster_status (*)(muster_navigator *, muster_spot, muster_spot, uint32_t, int64_t *));
FUNCTION(muster_navigator_next_hop,
         muster_status (*)(muster_navigator *, muster_spot, muster_spot, uint32_t, int64_t *));
FUNCTION(muster_navigator_leg, const muster_leg *(*)(muster_navigator *, size_t));
FUNCTION(muster_navigator_set_area, muster_status (*)(muster_navigator *, uint32_t, bool));
FUNCTION(muster_navigator_set_door, muster_status (*)(muster_navigator *, uint32_t, bool));
FUNCTION(muster_pattern_name, const char *(*)(const muster_bundle *, size_t));
FUNCTION(muster_bundle_patrol_pattern,
         muster_status (*)(const muster_bundle *, uint32_t, muster_pattern *));
FUNCTION(muster_pattern_slots,
         muster_status (*)(const muster_bundle *, const muster_pattern *, size_t, muster_vector *));
FUNCTION(muster_assign_slots,
         muster_status (*)(const muster_vector *, const muster_vector *, size_t, muster_assignment,
                           const muster_allocator *, uint32_t *));
FUNCTION(muster_crowd_create, muster_status (*)(const muster_crowd_options *, muster_crowd **));
FUNCTION(muster_crowd_free, void (*)(muster_crowd *));
FUNCTION(muster_crowd_step, muster_status (*)(muster_crowd *, int64_t));
FUNCTION(muster_crowd_add_group,
         muster_status (*)(muster_crowd *, const muster_group_options *, uint64_t *));
FUNCTION(muster_crowd_remove_group, muster_status (*)(muster_crowd *, uint64_t));
FUNCTION(muster_crowd_set_goal, muster_status (*)(muster_crowd *, uint64_t, muster_point));
FUNCTION(muster_crowd_lead,
         muster_status (*)(muster_crowd *, uint64_t, muster_point, double, double));
FUNCTION(muster_crowd_set_speed, muster_status (*)(muster_crowd *, uint64_t, double));
FUNCTION(muster_crowd_set_pattern,
         muster_status (*)(muster_crowd *, uint64_t, const muster_pattern *));
FUNCTION(muster_crowd_reserve_slot,
         muster_status (*)(muster_crowd *, uint64_t, uint32_t, const char *));
FUNCTION(muster_crowd_group, const muster_group *(*)(muster_crowd *, uint64_t));
FUNCTION(muster_crowd_add_member,
         muster_status (*)(muster_crowd *, uint64_t, muster_point, const char *, uint64_t *));
FUNCTION(muster_crowd_remove_member, muster_status (*)(muster_crowd *, uint64_t, uint64_t));
FUNCTION(muster_crowd_move_member,
         muster_status (*)(muster_crowd *, uint64_t, uint64_t, muster_point));
FUNCTION(muster_crowd_member, const muster_member *(*)(muster_crowd *, uint64_t, size_t));
FUNCTION(muster_body_step, void (*)(muster_body *, muster_vector, double));
FUNCTION(muster_steer_seek, muster_vector (*)(const muster_body *, muster_vector));
FUNCTION(muster_steer_match_velocity,
         muster_vector (*)(const muster_body *, muster_vector, double));
FUNCTION(muster_steer_arrive,
         muster_vector (*)(const muster_body *, muster_vector, double, double, double));
FUNCTION(muster_steer_separate,
         muster_vector (*)(const muster_body *, size_t, size_t, double, double));
FUNCTION(muster_steer_blend,
         muster_vector (*)(const muster_body *, const muster_vector *, const double *, size_t));
FUNCTION(muster_project_open,
         muster_status (*)(const char *const *, const muster_project_options *, muster_project **));
FUNCTION(muster_project_free, void (*)(muster_project *));
FUNCTION(muster_project_diagnostic, const muster_diagnostic *(*)(const muster_project *, size_t));
FUNCTION(muster_project_compile, muster_status (*)(muster_project *, const void **, size_t *));
