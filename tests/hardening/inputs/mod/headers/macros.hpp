#define QUOTE(text) #text
#define JOIN(a,b) a##b
#if COST > 1
#define WILD QUOTE(4 * (1 - sea))
#endif
