// A crowd's snapshot: its options, what its navigator has closed, its roles and its groups.
// Whatever a tick works out before it reads it is left out, and so is every cache.
#include "runtime/groups/crowd.h"

#include "runtime/navigation/navigator.h"
#include "runtime/snapshots/transfer.h"

// Beyond what any pattern, speed and time come to, and so far below the largest double that no
// product of a tick overflows.
#define LARGEST 1e50

// The fewest bytes of each.
enum { CORNER_BYTES = 41, MEMBER_BYTES = 141, RESERVATION_BYTES = 8, BERTH_BYTES = 5 };

static void transfer_amount(Transfer *transfer, double *amount)
{
    transfer_f64(transfer, amount, 0, LARGEST);
}

// Roles are stored by their number in the crowd, and 0 is none.
static void transfer_role(Transfer *transfer, const muster_crowd *crowd, const char **role)
{
    const Role *known = *role ? map_get(&crowd->roles_by_name, str_from(*role)) : NULL;
    uint32_t number = known ? known->number : 0;
    transfer_u32(transfer, &number, (uint32_t)crowd->roles.count);
    *role = number > 0 ? crowd->roles.items[number - 1] : NULL;
}

// The corners that are behind it are left out.
static void transfer_path(Transfer *transfer, Memory *memory, NavPath *path)
{
    const size_t count =
        transfer_count(transfer, path->corners.count - path->next, UINT32_MAX, CORNER_BYTES);
    if (count == 0) return;
    if (transfer->is_restoring) {
        if (!transfer_require_memory(transfer, VEC_RESERVE(memory, &path->corners, count))) return;
        while (path->corners.count < count)
            path->corners.items[path->corners.count++] = (PathCorner){0};
    }
    for (size_t i = path->next; i < path->corners.count; i++) {
        PathCorner *corner = &path->corners.items[i];
        TRANSFER_XYZ(transfer, &corner->at, LARGEST);
        transfer_flag(transfer, &corner->is_leap);
        transfer_amount(transfer, &corner->seconds);
        transfer_amount(transfer, &corner->beyond);
    }
    TRANSFER_XYZ(transfer, &path->cursor, LARGEST);
    transfer_amount(transfer, &path->waited);
}

// Members

static void transfer_member(Transfer *transfer, muster_crowd *crowd, const Group *group,
                            GroupMember *member)
{
    transfer_counter(transfer, &member->id);
    transfer_role(transfer, crowd, &member->role);
    transfer_u32(transfer, &member->slot, NO_SLOT);
    TRANSFER_XYZ(transfer, &member->position, LARGEST);
    TRANSFER_XYZ(transfer, &member->velocity, LARGEST);
    TRANSFER_XYZ(transfer, &member->target, LARGEST);
    TRANSFER_XY(transfer, &member->offset, LARGEST);
    TRANSFER_XY(transfer, &member->stray, group->pattern.looseness);
    transfer_amount(transfer, &member->until_redraw);
    transfer_amount(transfer, &member->until_retry);
    transfer_flag(transfer, &member->is_cut_off);
    transfer_path(transfer, &crowd->memory, &member->detour);
    transfer_require(transfer,
                     group->ground.navigator ||
                         (!member->is_cut_off && nav_path_is_over(&member->detour)),
                     "a member in open space has a route");
}

static bool has_ids_in_order(const Group *group)
{
    uint64_t last = 0;
    for (size_t i = 0; i < group->members.count; i++) {
        if (group->members.items[i].id <= last) return false;
        last = group->members.items[i].id;
    }
    return last <= group->last_member_id;
}

static bool has_one_member_in_each_slot(const Group *group, const SlotScratch *scratch)
{
    Pairing *slots = scratch->pairings.items;
    const size_t count = group->members.count;
    for (size_t i = 0; i < count; i++) slots[i].is_reached = false;
    for (size_t i = 0; i < count; i++) {
        const uint32_t slot = group->members.items[i].slot;
        if (slot >= count || slots[slot].is_reached) return false;
        slots[slot].is_reached = true;
    }
    return true;
}

static void transfer_members(Transfer *transfer, muster_crowd *crowd, Group *group)
{
    const size_t count =
        transfer_count(transfer, group->members.count, LIMIT_GROUP_MEMBERS, MEMBER_BYTES);
    if (transfer->is_restoring) {
        const muster_status status = crowd_make_room(crowd, group, count);
        transfer_require(transfer, status != MUSTER_LIMIT_REACHED, "it has too many members");
        if (!transfer_require_memory(transfer, status == MUSTER_OK)) return;
        while (group->members.count < count)
            group->members.items[group->members.count++] = (GroupMember){0};
        crowd->member_count += count;
    }
    for (size_t i = 0; i < count; i++)
        transfer_member(transfer, crowd, group, &group->members.items[i]);
    if (!transfer->is_restoring) return;
    transfer_require(transfer, has_ids_in_order(group), "its members' ids are out of order");
    transfer_require(transfer,
                     group->needs_assignment || has_one_member_in_each_slot(group, &crowd->scratch),
                     "a slot is empty");
}

// Groups

static void transfer_pattern(Transfer *transfer, const muster_crowd *crowd, Formation *pattern)
{
    const muster_pattern named = {.name = transfer_text(transfer, pattern->name)};
    if (transfer->is_restoring) {
        const muster_status status =
            formation_resolve(crowd->host.bundle, &named, crowd->metre, NULL, pattern);
        transfer_require(transfer, status == MUSTER_OK, "a group's pattern is unknown");
    }
    transfer_amount(transfer, &pattern->spacing);
    transfer_amount(transfer, &pattern->depth);
    transfer_amount(transfer, &pattern->radius);
    transfer_f64(transfer, &pattern->scale, 0, LIMIT_MAGNITUDE);
    transfer_f64(transfer, &pattern->looseness, 0, LIMIT_MAGNITUDE);
    transfer_u32(transfer, &pattern->reference_count, LIMIT_MAGNITUDE);
}

static void transfer_reservations(Transfer *transfer, muster_crowd *crowd, Group *group)
{
    const size_t count =
        transfer_count(transfer, group->reservations.count, LIMIT_GROUP_MEMBERS, RESERVATION_BYTES);
    if (transfer->is_restoring) {
        if (!transfer_require_memory(transfer,
                                     VEC_RESERVE(&crowd->memory, &group->reservations, count))) {
            return;
        }
        while (group->reservations.count < count)
            group->reservations.items[group->reservations.count++] = (Reservation){0};
    }
    for (size_t i = 0; i < count; i++) {
        transfer_u32(transfer, &group->reservations.items[i].slot, LIMIT_GROUP_MEMBERS - 1);
        transfer_role(transfer, crowd, &group->reservations.items[i].role);
    }
}

static void transfer_anchor(Transfer *transfer, Group *group)
{
    Anchor *anchor = &group->anchor;
    TRANSFER_XYZ(transfer, &anchor->position, LARGEST);
    transfer_direction(transfer, &anchor->facing.x, &anchor->facing.y);
    transfer_amount(transfer, &anchor->speed);
    transfer_amount(transfer, &anchor->travelled);
    if (!group->ground.navigator) return;

    Track *trail = &group->trail;
    transfer_flag(transfer, &anchor->is_off_ground);
    transfer_f64(transfer, &trail->travelled, 0, anchor->travelled);
    trail->count = transfer_count(transfer, trail->count, TRAIL_LENGTH, sizeof(double));
    for (size_t i = 0; i < trail->count; i++) TRANSFER_XYZ(transfer, &trail->marks[i], LARGEST);
}

static void transfer_orders(Transfer *transfer, muster_crowd *crowd, Group *group)
{
    group->state =
        (muster_group_state)transfer_choice(transfer, group->state, MUSTER_GROUP_LED + 1);
    if (group->state != MUSTER_GROUP_LED) {
        TRANSFER_XYZ(transfer, &group->goal, LIMIT_MAGNITUDE);
        transfer_path(transfer, &crowd->memory, &group->path);
        return;
    }
    Lead *lead = &group->lead;
    TRANSFER_XYZ(transfer, &lead->from, LARGEST);
    TRANSFER_XYZ(transfer, &lead->to, LIMIT_MAGNITUDE);
    bool has_facing = lead->facing.x != 0 || lead->facing.y != 0;
    transfer_flag(transfer, &has_facing);
    if (has_facing) transfer_direction(transfer, &lead->facing.x, &lead->facing.y);
}

static void transfer_group(Transfer *transfer, muster_crowd *crowd, Group *group)
{
    GroundQuery *ground = &group->ground;
    transfer_u32(transfer, &ground->travel, UINT32_MAX);
    if (transfer->is_restoring) {
        ground->navigator = ground->travel ? crowd->host.navigator : NULL;
        ground->metre = crowd->metre;
        group->personal_space = crowd->host.personal_space;
    }
    transfer_f64(transfer, &group->speed, SLOWEST_GROUP, LARGEST);
    group->assignment =
        (muster_assignment)transfer_choice(transfer, group->assignment, MUSTER_ASSIGN_GREEDY + 1);
    transfer_flag(transfer, &group->is_at_rest);
    transfer_flag(transfer, &group->needs_assignment);
    transfer_flag(transfer, &group->has_rejoined);
    transfer_amount(transfer, &group->extent);
    transfer_amount(transfer, &group->lag);
    transfer_amount(transfer, &group->calm_for);
    transfer_bits(transfer, &group->random.state);
    transfer_counter(transfer, &group->last_member_id);
    transfer_counter(transfer, &group->slot_changes);
    transfer_anchor(transfer, group);
    transfer_orders(transfer, crowd, group);
    transfer_pattern(transfer, crowd, &group->pattern);
    transfer_reservations(transfer, crowd, group);
    transfer_members(transfer, crowd, group);
}

// Berths

static void transfer_berth(Transfer *transfer, muster_crowd *crowd, Berth *berth)
{
    bool is_taken = berth->group != NULL;
    transfer_u32(transfer, &berth->generation, UINT32_MAX);
    transfer_flag(transfer, &is_taken);
    if (!is_taken) return;
    transfer_require(transfer, berth->generation != 0, "an id was never given out");
    if (transfer->is_restoring) berth->group = memory_zeroed(&crowd->memory, 1, sizeof(Group));
    if (!transfer_require_memory(transfer, berth->group != NULL)) return;
    transfer_group(transfer, crowd, berth->group);
    if (transfer->is_restoring) crowd->awake_count += !berth->group->is_at_rest;
}

static bool is_vacant(const Berth *berth)
{
    return !berth->group && berth->generation != 0;
}

// There are as many as there are vacant berths, so it is enough that each is one and none repeats.
static void verify_vacancies(Transfer *transfer, muster_crowd *crowd)
{
    bool *is_listed = memory_zeroed(&crowd->memory, crowd->berths.count, sizeof *is_listed);
    transfer_require_memory(transfer, is_listed != NULL);
    for (size_t i = 0; is_listed && i < crowd->vacancies.count; i++) {
        const uint32_t berth = crowd->vacancies.items[i];
        transfer_require(transfer, is_vacant(&crowd->berths.items[berth]) && !is_listed[berth],
                         "its list of free ids is wrong");
        is_listed[berth] = true;
    }
    memory_free(&crowd->memory, is_listed);
}

static void transfer_berths(Transfer *transfer, muster_crowd *crowd)
{
    const size_t count = transfer_count(transfer, crowd->berths.count, LIMIT_COUNT, BERTH_BYTES);
    if (transfer->is_restoring) {
        if (!transfer_require_memory(transfer,
                                     VEC_RESERVE(&crowd->memory, &crowd->berths, count) &&
                                         VEC_RESERVE(&crowd->memory, &crowd->vacancies, count))) {
            return;
        }
        while (crowd->berths.count < count) crowd->berths.items[crowd->berths.count++] = (Berth){0};
    }
    for (size_t i = 0; i < count; i++) {
        transfer_berth(transfer, crowd, &crowd->berths.items[i]);
        if (transfer->is_restoring && is_vacant(&crowd->berths.items[i]))
            crowd->vacancies.items[crowd->vacancies.count++] = 0;
    }
    for (size_t i = 0; i < crowd->vacancies.count; i++)
        transfer_u32(transfer, &crowd->vacancies.items[i], (uint32_t)count - 1);
    if (transfer->is_restoring) verify_vacancies(transfer, crowd);
}

// The crowd

// Those that nobody has any more are kept too, for their spelling.
static void transfer_roles(Transfer *transfer, muster_crowd *crowd)
{
    const size_t count = transfer_count(transfer, crowd->roles.count, UINT32_MAX, 2);
    for (size_t i = 0; i < count && transfer_is_sound(transfer); i++) {
        const char *name =
            transfer_text(transfer, transfer->is_restoring ? "" : crowd->roles.items[i]);
        if (!transfer->is_restoring) continue;
        const char *role = NULL;
        transfer_require_memory(transfer, crowd_intern_role(crowd, name, &role));
        transfer_require(transfer, crowd->roles.count == i + 1, "a role is empty or repeated");
    }
}

static void transfer_options(Transfer *transfer, muster_crowd_options *options)
{
    transfer_bundle(transfer, options->bundle, "it was saved with another bundle, or with none");
    transfer_bundle(transfer, options->navigator ? navigator_bundle(options->navigator) : NULL,
                    "it was saved with a navigator of another bundle, or with none");
    transfer_bits(transfer, &options->seed);
    transfer_f64(transfer, &options->personal_space, SMALLEST_PERSONAL_SPACE, LIMIT_MAGNITUDE);
}

// What a snapshot says of a navigator, which must not change before all else has been verified.
typedef struct {
    const uint8_t *closures; // in the snapshot; NULL without a navigator
    bool is_heeded;          // the groups have planned their ways since the last change
} Switches;

static Switches transfer_switches(Transfer *transfer, const muster_crowd *crowd)
{
    const muster_navigator *navigator = crowd->host.navigator;
    if (!navigator) return (Switches){0};
    Switches switches = {.is_heeded = crowd->revision == navigator_revision(navigator)};
    transfer_flag(transfer, &switches.is_heeded);
    if (transfer->is_restoring) switches.closures = transfer->source + transfer->at;
    for (size_t i = 0; i < navigator_closure_count(navigator); i++) {
        const unsigned closure =
            transfer_choice(transfer, navigator_closure(navigator, i), UINT8_MAX);
        transfer_require(transfer, navigator_allows_closure(navigator, i, (uint8_t)closure),
                         "it closes what cannot be closed");
    }
    return switches;
}

static void set_switches(muster_crowd *crowd, Switches switches)
{
    if (!switches.closures) return;
    muster_navigator *navigator = crowd->host.navigator;
    for (size_t i = 0; i < navigator_closure_count(navigator); i++)
        navigator_set_closure(navigator, i, switches.closures[i]);
    crowd->revision = navigator_revision(navigator) - !switches.is_heeded;
}

static Switches transfer_crowd(Transfer *transfer, muster_crowd *crowd)
{
    const Switches switches = transfer_switches(transfer, crowd);
    transfer_roles(transfer, crowd);
    transfer_berths(transfer, crowd);
    return switches;
}

size_t muster_crowd_save(muster_crowd *crowd, void *bytes, size_t capacity)
{
    Transfer transfer = transfer_start_saving(SNAPSHOT_OF_CROWD, bytes, capacity);
    transfer_options(&transfer, &crowd->host);
    transfer_crowd(&transfer, crowd);
    return transfer_finish_saving(&transfer);
}

muster_status muster_crowd_restore(const muster_crowd_options *options, const void *bytes,
                                   size_t size, muster_crowd **crowd, const char **reason)
{
    if (!crowd) {
        if (reason) *reason = "an argument is NULL";
        return MUSTER_INVALID_ARGUMENT;
    }
    *crowd = NULL;
    muster_crowd_options host = options ? *options : muster_crowd_options_default();
    Transfer transfer = transfer_start_restoring(SNAPSHOT_OF_CROWD, bytes, size);
    transfer_options(&transfer, &host);
    Switches switches = {0};
    if (transfer_is_sound(&transfer) &&
        transfer_require_memory(&transfer, muster_crowd_create(&host, crowd) == MUSTER_OK)) {
        switches = transfer_crowd(&transfer, *crowd);
    }
    const muster_status status = transfer_finish_restoring(&transfer, reason);
    if (status == MUSTER_OK) {
        set_switches(*crowd, switches);
    } else {
        muster_crowd_free(*crowd);
        *crowd = NULL;
    }
    return status;
}
