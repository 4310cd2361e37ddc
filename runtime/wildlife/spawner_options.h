// The spawner's assumptions, as a host gives them and as a bundle stores them.
#ifndef RUNTIME_WILDLIFE_SPAWNER_OPTIONS_H
#define RUNTIME_WILDLIFE_SPAWNER_OPTIONS_H

#include <muster/runtime.h>

enum { SPAWNER_SWITCH_COUNT = 10 };

// Each of the options that are true or false, in the order of their bits in a bundle.
bool *spawner_switch(muster_spawner_options *options, size_t index);

bool spawner_options_are_valid(const muster_spawner_options *options);

#endif
