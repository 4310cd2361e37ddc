// The options that `route` and `plot` share.
#ifndef CLI_ROUTE_H
#define CLI_ROUTE_H

#include "analysis/route.h"
#include "cli/inputs.h"

extern const Option allow_option, avoid_option, off_option;

#define ROUTING_OPTIONS &allow_option, &avoid_option, &off_option

// Each obeys ROUTING_OPTIONS, and reports why if the status is not STATUS_FINE.
ExitStatus route_in_bundle(const Arguments *arguments, const muster_bundle *bundle,
                           const char *from, const char *to, Route *route);
ExitStatus route_on_map(const Arguments *arguments, const MapModel *map, const char *from,
                        const char *to, Route *route);

#endif
