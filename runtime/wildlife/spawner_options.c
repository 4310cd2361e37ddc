#include "runtime/wildlife/spawner_options.h"

#include "runtime/sections.h"

muster_spawner_options muster_spawner_options_default(void)
{
    return (muster_spawner_options){
        .front_bias = 2.0 / 3.0, .circles_per_interval = 1, .rounding = MUSTER_ROUND_DOWN};
}

bool *spawner_switch(muster_spawner_options *options, size_t index)
{
    bool *const switches[SPAWNER_SWITCH_COUNT] = {
        &options->infinite_is_unlimited, &options->group_passes_world_limit,
        &options->group_stops_at_budget, &options->group_stops_at_shortfall,
        &options->blocked_species_drawn, &options->scatter_groups,
        &options->skip_misplaced,        &options->count_per_ring,
        &options->start_at_once,         &options->slant_distance};
    return switches[index];
}

bool spawner_options_are_valid(const muster_spawner_options *options)
{
    return options->front_bias >= 0 && options->front_bias <= 1 &&
           options->circles_per_interval >= 1 && options->circles_per_interval <= LIMIT_CIRCLES &&
           (unsigned)options->rounding <= MUSTER_ROUND_UP;
}

const char *load_spawner(muster_bundle *bundle, ByteReader *reader)
{
    muster_spawner_options *options = &bundle->spawner;
    const uint64_t bias = bytes_u64(reader);
    memcpy(&options->front_bias, &bias, sizeof bias);
    options->circles_per_interval = bytes_u8(reader);
    options->rounding = (muster_rounding)bytes_u8(reader);
    const unsigned switches = bytes_u16(reader);
    for (size_t i = 0; i < SPAWNER_SWITCH_COUNT; i++)
        *spawner_switch(options, i) = switches >> i & 1;
    const bool is_valid =
        spawner_options_are_valid(options) && switches >> SPAWNER_SWITCH_COUNT == 0;
    return is_valid ? NULL : "an assumption of the spawner is out of range";
}
