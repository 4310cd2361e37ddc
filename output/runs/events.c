// A run's events as JSON Lines.
#include "output/runs/summary.h"

enum { PLACE_DECIMALS = 3 };

static cJSON *start_event(int64_t time, const char *kind)
{
    cJSON *json = cJSON_CreateObject();
    json_set(json, "t", json_number(seconds_text(time)));
    json_set(json, "event", cJSON_CreateString(kind));
    return json;
}

static void end_event(Buffer *out, cJSON *json, double x, double y)
{
    json_set(json, "x", json_number(number_format_decimals(x, PLACE_DECIMALS)));
    json_set(json, "y", json_number(number_format_decimals(y, PLACE_DECIMALS)));
    json_append_line(out, json);
}

static void append_world_event(Buffer *out, const muster_event *event)
{
    static const char *const kinds[] = {
        [MUSTER_EVENT_SPAWN] = "spawn",
        [MUSTER_EVENT_REMOVE] = "remove",
        [MUSTER_EVENT_PATROL_SPAWN] = "patrol-spawn",
        [MUSTER_EVENT_PATROL_LEAVE] = "patrol-leave",
        [MUSTER_EVENT_PATROL_DESPAWN] = "patrol-despawn",
    };
    cJSON *json = start_event(event->time, kinds[event->kind]);
    json_set(json, "id", json_count(event->id));
    if (event->category) {
        json_set(json, "index", json_count(event->index));
        json_set(json, "patrol", json_text(str_from(event->name)));
        json_set(json, "category", json_text(str_from(event->category)));
    } else {
        json_set(json, "species", json_text(str_from(event->name)));
    }
    end_event(out, json, event->x, event->y);
}

static void append_play_event(Buffer *out, const Play *play, const PlayEvent *event)
{
    static const struct {
        const char *kind, *subject;
    } words[] = {[PLAY_GROUP_ARRIVES] = {"group-arrive", "group"},
                 [PLAY_GOAL_IS_UNREACHABLE] = {"group-unreachable", "group"},
                 [PLAY_GROUP_REFORMS] = {"group-formation", "group"},
                 [PLAY_CASUALTY] = {"group-casualty", "group"},
                 [PLAY_PATROL_IS_WIPED_OUT] = {"patrol-wipe-out", "patrol"},
                 [PLAY_DOOR_CLOSES] = {"door-close", "door"},
                 [PLAY_DOOR_OPENS] = {"door-open", "door"}};
    cJSON *json = start_event(play->now, words[event->kind].kind);
    json_set(json, words[event->kind].subject, json_text(str_from(event->name)));
    if (event->kind == PLAY_PATROL_IS_WIPED_OUT) {
        json_set(json, "id", json_count(event->patrol.id));
        json_set(json, "index", json_count(event->patrol.index));
        json_set(json, "category", json_text(str_from(event->patrol.category)));
    }
    end_event(out, json, event->at.x * play->metres_per_unit, event->at.y * play->metres_per_unit);
}

void events_append(Buffer *out, const Play *play)
{
    for (size_t i = 0; play->world && muster_world_event(play->world, i); i++)
        append_world_event(out, muster_world_event(play->world, i));
    for (size_t i = 0; i < play->events.count; i++)
        append_play_event(out, play, &play->events.items[i]);
}
