// bspc's command line, which editors' build menus and mappers' batch files have in them.
#ifndef CLI_BSPC_H
#define CLI_BSPC_H

#include "cli/command.h"

// Whether the program has been copied or linked as bspc or mbspc.
bool is_bspc_name(const char *program);

// Whether the words start with an option, and have a switch of bspc's among them.
bool is_bspc_call(char *const *words, size_t count);

// As arguments_parse, for `aas`, whose own options may be mixed with bspc's switches.
bool bspc_arguments_parse(Arguments *arguments, char *const *words, size_t count);

#endif
