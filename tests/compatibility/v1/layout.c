// All that version 1 compiled into a program: the values of enums, the types of fields,
// the sizes of the structs that cannot grow, and the types of functions. It must never be changed.
#include <muster/muster.h>

// The numbers of bytes are those of a machine with 64-bit pointers.
#define BYTES(actual, expected) (sizeof(void *) != 8 || (actual) == (expected))
#define HAS_TYPE(value, type) _Generic(value, type : 1, default : 0)

#define VALUE(name, value) _Static_assert((name) == (value), #name)
#define SIZE(type, size) _Static_assert(BYTES(sizeof(type), size), #type)
#define FUNCTION(name, type) _Static_assert(HAS_TYPE(&(name), type), #name)
#define FIELD(owner, name, type) \
    _Static_assert(HAS_TYPE(((owner *)0)->name, type), #owner "." #name)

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
FIELD(muster_allocator, reallocate, void *(*)(void *, void *, size_t));
FIELD(muster_allocator, user, void *);

SIZE(muster_point, 24);
FIELD(muster_point, x, double);
FIELD(muster_point, y, double);
FIELD(muster_point, z, double);

SIZE(muster_vector, 16);
FIELD(muster_vector, x, double);
FIELD(muster_vector, y, double);

FIELD(muster_spawner_options, front_bias, double);
FIELD(muster_spawner_options, circles_per_interval, uint32_t);
FIELD(muster_spawner_options, rounding, muster_rounding);
FIELD(muster_spawner_options, infinite_is_unlimited, bool);
FIELD(muster_spawner_options, group_passes_world_limit, bool);
FIELD(muster_spawner_options, group_stops_at_budget, bool);
FIELD(muster_spawner_options, group_stops_at_shortfall, bool);
FIELD(muster_spawner_options, blocked_species_drawn, bool);
FIELD(muster_spawner_options, scatter_groups, bool);
FIELD(muster_spawner_options, skip_misplaced, bool);
FIELD(muster_spawner_options, count_per_ring, bool);
FIELD(muster_spawner_options, start_at_once, bool);
FIELD(muster_spawner_options, slant_distance, bool);

FIELD(muster_patrol, id, uint64_t);
FIELD(muster_patrol, index, uint32_t);
FIELD(muster_patrol, name, const char *);
FIELD(muster_patrol, category, const char *);
FIELD(muster_patrol, leader, muster_point);
FIELD(muster_patrol, facing_x, double);
FIELD(muster_patrol, facing_y, double);
FIELD(muster_patrol, speed, double);
FIELD(muster_patrol, soldiers, uint32_t);
FIELD(muster_patrol, is_leaving, bool);
FIELD(muster_patrol, spawns_in_contamination, bool);

FIELD(muster_balancer_options, players_everywhere, bool);
FIELD(muster_balancer_options, ground, double (*)(void *, double, double));
FIELD(muster_balancer_options, may_spawn, bool (*)(void *, const muster_patrol *));

FIELD(muster_world_options, name, const char *);
FIELD(muster_world_options, seed, uint64_t);
FIELD(muster_world_options, allocator, muster_allocator);
FIELD(muster_world_options, systems, uint32_t);
FIELD(muster_world_options, spawner, const muster_spawner_options *);
FIELD(muster_world_options, balancer, const muster_balancer_options *);
FIELD(muster_world_options, user, void *);
FIELD(muster_world_options, sample, void (*)(void *, double, double, float *));
FIELD(muster_world_options, may_spawn, bool (*)(void *, const char *, double, double));

SIZE(muster_camera, 40);
FIELD(muster_camera, x, double);
FIELD(muster_camera, y, double);
FIELD(muster_camera, altitude, double);
FIELD(muster_camera, facing_x, double);
FIELD(muster_camera, facing_y, double);

FIELD(muster_event, kind, muster_event_kind);
FIELD(muster_event, time, int64_t);
FIELD(muster_event, id, uint64_t);
FIELD(muster_event, name, const char *);
FIELD(muster_event, x, double);
FIELD(muster_event, y, double);
FIELD(muster_event, category, const char *);
FIELD(muster_event, index, uint32_t);

FIELD(muster_species_summary, name, const char *);
FIELD(muster_species_summary, alive, uint64_t);
FIELD(muster_species_summary, peak, uint64_t);
FIELD(muster_species_summary, mean, double);
FIELD(muster_species_summary, mean_cost, double);
FIELD(muster_species_summary, spawns, uint64_t);
FIELD(muster_species_summary, removals, uint64_t);
FIELD(muster_species_summary, misplaced, uint64_t);
FIELD(muster_species_summary, refused, uint64_t);
FIELD(muster_species_summary, turns_drawn, uint64_t);
FIELD(muster_species_summary, turns_outdrawn, uint64_t);
FIELD(muster_species_summary, turns_over_budget, uint64_t);
FIELD(muster_species_summary, turns_outside_altitude, uint64_t);
FIELD(muster_species_summary, turns_at_world_limit, uint64_t);
FIELD(muster_species_summary, turns_unwanted, uint64_t);
FIELD(muster_species_summary, turns_circle_full, uint64_t);

FIELD(muster_category, name, const char *);
FIELD(muster_category, cap, int32_t);
FIELD(muster_category, up, uint32_t);
FIELD(muster_category, leaving, uint32_t);
FIELD(muster_category, peak, uint32_t);
FIELD(muster_category, mean, double);

FIELD(muster_patrol_summary, index, uint32_t);
FIELD(muster_patrol_summary, name, const char *);
FIELD(muster_patrol_summary, category, const char *);
FIELD(muster_patrol_summary, object_class, const char *);
FIELD(muster_patrol_summary, spawns, uint64_t);
FIELD(muster_patrol_summary, leaves, uint64_t);
FIELD(muster_patrol_summary, wipe_outs, uint64_t);
FIELD(muster_patrol_summary, shares, const double *);

FIELD(muster_extent, east, double);
FIELD(muster_extent, north, double);
FIELD(muster_extent, lowest, double);
FIELD(muster_extent, highest, double);
FIELD(muster_extent, sea_level, double);
FIELD(muster_extent, cell, double);

FIELD(muster_navigator_options, allocator, muster_allocator);
FIELD(muster_navigator_options, cache_bytes, size_t);

FIELD(muster_place, name, const char *);
FIELD(muster_place, kind, const char *);
FIELD(muster_place, point, muster_point);
FIELD(muster_place, door, uint32_t);

SIZE(muster_spot, 32);
FIELD(muster_spot, point, muster_point);
FIELD(muster_spot, area, uint32_t);

FIELD(muster_leg, kind, muster_travel);
FIELD(muster_leg, area, uint32_t);
FIELD(muster_leg, start, muster_point);
FIELD(muster_leg, end, muster_point);
FIELD(muster_leg, time, int64_t);

FIELD(muster_pattern, name, const char *);
FIELD(muster_pattern, spacing, double);
FIELD(muster_pattern, depth, double);
FIELD(muster_pattern, radius, double);
FIELD(muster_pattern, scale, double);
FIELD(muster_pattern, looseness, double);
FIELD(muster_pattern, reference_count, uint32_t);

FIELD(muster_crowd_options, seed, uint64_t);
FIELD(muster_crowd_options, allocator, muster_allocator);
FIELD(muster_crowd_options, bundle, const muster_bundle *);
FIELD(muster_crowd_options, navigator, muster_navigator *);
FIELD(muster_crowd_options, personal_space, double);

FIELD(muster_group_options, name, const char *);
FIELD(muster_group_options, pattern, const muster_pattern *);
FIELD(muster_group_options, count, uint32_t);
FIELD(muster_group_options, roles, const char *const *);
FIELD(muster_group_options, anchor, muster_point);
FIELD(muster_group_options, facing_x, double);
FIELD(muster_group_options, facing_y, double);
FIELD(muster_group_options, speed, double);
FIELD(muster_group_options, travel, uint32_t);
FIELD(muster_group_options, assignment, muster_assignment);

FIELD(muster_group, state, muster_group_state);
FIELD(muster_group, pattern, const char *);
FIELD(muster_group, count, uint32_t);
FIELD(muster_group, anchor, muster_point);
FIELD(muster_group, facing_x, double);
FIELD(muster_group, facing_y, double);
FIELD(muster_group, travelled, double);
FIELD(muster_group, lag, double);
FIELD(muster_group, slot_changes, uint64_t);
FIELD(muster_group, is_at_rest, bool);

FIELD(muster_member, id, uint64_t);
FIELD(muster_member, role, const char *);
FIELD(muster_member, slot, uint32_t);
FIELD(muster_member, position, muster_point);
FIELD(muster_member, velocity, muster_point);
FIELD(muster_member, target, muster_point);
FIELD(muster_member, lag, double);
FIELD(muster_member, facing_x, double);
FIELD(muster_member, facing_y, double);
FIELD(muster_member, is_cut_off, bool);

SIZE(muster_body, 48);
FIELD(muster_body, position, muster_vector);
FIELD(muster_body, velocity, muster_vector);
FIELD(muster_body, max_speed, double);
FIELD(muster_body, max_acceleration, double);

FIELD(muster_project_options, allocator, muster_allocator);
FIELD(muster_project_options, include_roots, const char *const *);
FIELD(muster_project_options, defines, const char *const *);
FIELD(muster_project_options, bases, const char *const *);
FIELD(muster_project_options, shaders, const char *const *);
FIELD(muster_project_options, settings_path, const char *);

FIELD(muster_diagnostic, rule, const char *);
FIELD(muster_diagnostic, severity, muster_severity);
FIELD(muster_diagnostic, message, const char *);
FIELD(muster_diagnostic, help, const char *);
FIELD(muster_diagnostic, file, const char *);
FIELD(muster_diagnostic, member, const char *);
FIELD(muster_diagnostic, line, uint32_t);
FIELD(muster_diagnostic, column, uint32_t);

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
