// `muster logs` beside `grep -c`, on generated logs.
#ifndef BENCH_SERVER_LOGS_H
#define BENCH_SERVER_LOGS_H

// Writes its inputs under `folder`, prints its rows without the header, and removes the logs.
// `muster` is the path of the command.
void bench_logs(const char *folder, const char *muster);

#endif
