// The quick way through a tick, for members who are cruising: in open space, or on open ground and
// with no route of their own. That is most of any march.
//
// Nothing can be in their way, so slots_aim and members_move come down to arithmetic. It is done
// here in one pass for a block of members at once, one in each lane, and nothing is stored unless
// the whole block turns out to be cruising. The results are the same to the last bit, so a change
// to those functions needs the same change here; a test compares them.
#include "runtime/groups/gait.h"
#include "runtime/groups/lanes.h"

// The last member fills the lanes that are left over.
typedef GroupMember *Block[LANE_COUNT];

// A block's part in one tick.
typedef struct {
    Lanes3 from, to, velocity;
    Lanes3 target, drift;
} Stride;

// The ground

KERNEL LaneMask are_inside(const Rectangle *rectangle, Lanes3 points)
{
    return lanes_below(lanes_all(rectangle->west), points.x) &
           lanes_below(points.x, lanes_all(rectangle->east)) &
           lanes_below(lanes_all(rectangle->south), points.y) &
           lanes_below(points.y, lanes_all(rectangle->north));
}

// Blends each of those heights with the one to its east.
KERNEL Lanes blend_east(const Terrain *terrain, WholeLanes indexes, Lanes share)
{
    WholeLanes both = {0}; // the two heights, in the halves of each lane
    EACH_LANE(lane) {
        const uint8_t *bytes = terrain->heights + sizeof(uint16_t) * (size_t)indexes[lane];
        both[lane] = (int32_t)(bytes[0] | (uint32_t)bytes[1] << 8 | (uint32_t)bytes[2] << 16 |
                               (uint32_t)bytes[3] << 24);
    }
    const WholeLanes west = both & UINT16_MAX;
    const WholeLanes east = both >> 16 & UINT16_MAX;
    return lanes_from_whole(west - terrain->sea_steps) + lanes_from_whole(east - west) * share;
}

// As muster_terrain_height, for points in open ground. Those have centres of cells on all sides.
KERNEL Lanes heights_at(const Terrain *terrain, Lanes3 points)
{
    const Lanes x = points.x / (double)terrain->cell - 0.5;
    const Lanes y = points.y / (double)terrain->cell - 0.5;
    const WholeLanes column = __builtin_convertvector(x, WholeLanes);
    const WholeLanes row = __builtin_convertvector(y, WholeLanes);
    const int32_t columns = (int32_t)terrain->columns;
    const WholeLanes south_west = row * columns + column;
    const Lanes share = x - lanes_from_whole(column);
    const Lanes south = blend_east(terrain, south_west, share);
    const Lanes north = blend_east(terrain, south_west + columns, share);
    const Lanes steps = south + (north - south) * (y - lanes_from_whole(row));
    return (double)terrain->sea_level + steps * terrain_step(terrain);
}

// The tick

KERNEL Lanes3 offset_from(Vec3 point, Lanes2 offset)
{
    return (Lanes3){point.x + offset.x, point.y + offset.y, point.z + lanes_all(0)};
}

// As slots_aim in open space. `centre` is that of a free flock, and otherwise NULL.
KERNEL void aim(const Group *group, const Block block, const Vec2 *centre, Stride *stride)
{
    const Anchor *anchor = &group->anchor;
    Lanes2 stray = {lanes_all(0), lanes_all(0)};
    if (group->pattern.looseness > 0) stray = LANES2_OF(block, stray);
    Lanes2 offset;
    Lanes2 swing;
    if (centre) {
        const double wander = flock_wander(group);
        offset = lanes2_capped((Lanes2){stride->from.x - centre->x, stride->from.y - centre->y},
                               group->extent);
        swing = (Lanes2){stray.x * wander, stray.y * wander};
    } else {
        const Lanes2 slot = LANES2_OF(block, offset);
        const Lanes2 strayed = {slot.x + stray.x, slot.y + stray.y};
        offset = lanes2_turned(strayed, anchor->facing);
        swing = lanes2_turned(strayed, anchor->turning);
    }
    stride->target = offset_from(anchor->position, offset);
    stride->drift = offset_from(anchor->velocity, swing);
}

// The factors that shorten each vector to the length `most`; 1 for one that is no longer.
KERNEL Lanes cap_factors(Lanes squares, double most)
{
    const LaneMask is_longer = lanes_below(lanes_all(most * most), squares);
    return lanes_select(is_longer, most / lanes_sqrt(squares), lanes_all(1));
}

// Usually no vector is too long, and this test saves a root and a division.
KERNEL bool is_any_longer(Lanes squares, double most)
{
    return !lanes_all_hold(lanes_below(squares, lanes_all(most * most)));
}

KERNEL Lanes3 capped(Lanes3 v, double most)
{
    const Lanes squares = lanes3_square(v);
    return is_any_longer(squares, most) ? lanes3_scale(v, cap_factors(squares, most)) : v;
}

// As members_move in open space.
KERNEL void move(const Gait *gait, const Block block, bool are_pushed, Stride *stride)
{
    const Lanes seconds = lanes_all(gait->seconds);
    const Lanes3 gap =
        lanes3_along(lanes3_subtract(stride->target, stride->from), stride->drift, -seconds);
    const Lanes squares = lanes3_square(gap);
    Lanes rate = lanes_all(gait->closing_rate);
    if (is_any_longer(squares, gait->braking_gap))
        rate *= lanes_sqrt(cap_factors(squares, gait->braking_gap));
    Lanes3 wanted = lanes3_along(stride->drift, gap, rate);
    if (are_pushed) {
        const Lanes2 push = LANES2_OF(block, push);
        wanted.x += push.x * gait->push_speed;
        wanted.y += push.y * gait->push_speed;
    }
    const Lanes3 before = LANES3_OF(block, velocity);
    const Lanes3 change = lanes3_subtract(capped(wanted, gait->top_speed), before);
    stride->velocity = lanes3_add(before, capped(change, gait->most_change));
    stride->to = lanes3_along(stride->from, stride->velocity, seconds);
}

// Puts the targets on the ground. False unless all are on open ground and head straight for them.
KERNEL bool ground_targets(const OpenGround *nearby, const Block block, Stride *stride)
{
    EACH_LANE(lane) {
        if (block[lane]->is_cut_off || !nav_path_is_over(&block[lane]->detour)) return false;
    }
    if (!lanes_all_hold(are_inside(&nearby->open, stride->from) &
                        are_inside(&nearby->open, stride->target)))
        return false;
    stride->target.z = heights_at(nearby->terrain, stride->target);
    return true;
}

// Puts the ends of the steps on the ground. False unless open_ground_holds all of them.
KERNEL bool ground_steps(const OpenGround *nearby, double seconds, Stride *stride)
{
    const Lanes highest = lanes_all(LIMIT_MAGNITUDE);
    const LaneMask is_in_range = lanes_below(stride->to.z * stride->to.z, highest * highest);
    if (!lanes_all_hold(is_in_range & are_inside(&nearby->open, stride->to))) return false;
    stride->to.z = heights_at(nearby->terrain, stride->to);
    stride->velocity.z = (stride->to.z - stride->from.z) / seconds;
    return true;
}

KERNEL size_t cruise_blocks(Group *restrict group, double seconds, bool are_pushed,
                            bool is_on_ground)
{
    const bool is_flock = !is_on_ground && group_flocks_freely(group);
    const Vec2 centre = is_flock ? flock_centre(group) : (Vec2){0, 0};
    const OpenGround *nearby = &group->ground.nearby;
    const Gait gait = gait_of(group, seconds);
    GroupMember *members = group->members.items;
    const size_t count = group->members.count;
    Lanes square_lags = lanes_all(0);
    for (size_t first = 0; first < count; first += LANE_COUNT) {
        Block block;
        EACH_LANE(lane) block[lane] = &members[first + lane < count ? first + lane : count - 1];
        Stride stride = {.from = LANES3_OF(block, position)};
        aim(group, block, is_flock ? &centre : NULL, &stride);
        if (is_on_ground && !ground_targets(nearby, block, &stride)) return first;
        move(&gait, block, are_pushed, &stride);
        if (is_on_ground && !ground_steps(nearby, seconds, &stride)) return first;
        EACH_LANE(lane) {
            block[lane]->position = lanes3_at(stride.to, lane);
            block[lane]->velocity = lanes3_at(stride.velocity, lane);
            block[lane]->target = lanes3_at(stride.target, lane);
        }
        square_lags =
            lanes_greater(square_lags, lanes3_square(lanes3_subtract(stride.target, stride.to)));
    }
    double worst = 0;
    EACH_LANE(lane) worst = greater(worst, square_lags[lane]);
    group->lag = sqrt(worst);
    return count;
}

// Each case is compiled on its own, without the other's branches.

static WITH_LANES size_t cruise_freely(Group *group, double seconds, bool are_pushed)
{
    return cruise_blocks(group, seconds, are_pushed, false);
}

static WITH_LANES size_t cruise_on_ground(Group *group, double seconds, bool are_pushed)
{
    return cruise_blocks(group, seconds, are_pushed, true);
}

size_t members_cruise(Group *group, double seconds, bool are_pushed)
{
    if (!lanes_are_available()) return 0;
    if (!group->ground.navigator) return cruise_freely(group, seconds, are_pushed);
    const bool is_in_the_open = !group->anchor.is_off_ground &&
                                open_ground_holds(&group->ground.nearby, group->anchor.position);
    return is_in_the_open ? cruise_on_ground(group, seconds, are_pushed) : 0;
}
