// Makes a simulation of `run`'s inputs and options.
#ifndef CLI_RUN_RUN_OPTIONS_H
#define CLI_RUN_RUN_OPTIONS_H

#include "cli/inputs.h"
#include "cli/run/flat_run.h"
#include "cli/run/runnable.h"
#include "cli/run/simulation.h"

extern const Option world_option, only_option, set_option, assume_option;
extern const Option duration_option, step_option, seed_option, runs_option;

#define SIMULATION_OPTIONS                                                                   \
    &seed_option, &duration_option, &step_option, &runs_option, &set_option, &assume_option, \
        &world_option, &only_option, CAMERA_OPTIONS, SERVER_OPTIONS

// False after reporting wrong usage.
bool read_run_choice(const Arguments *arguments, RunChoice *choice);
bool read_simulation(const Arguments *arguments, const Project *project, const Runnable *runnable,
                     Simulation *simulation);

#endif
