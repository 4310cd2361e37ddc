// Writes class configs as text, without macros or comments.
#ifndef PARSER_CONFIG_WRITE_H
#define PARSER_CONFIG_WRITE_H

#include "parser/config/tree.h"

void cfg_write_text(Buffer *out, const CfgFile *file);
void cfg_write_value(Buffer *out, const CfgValue *value);

#endif
