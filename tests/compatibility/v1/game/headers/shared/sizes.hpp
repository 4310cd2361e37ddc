#define SEATS 12
