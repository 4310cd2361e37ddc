// Compiler hints. Each does nothing where the compiler does not know it.
#ifndef BASE_ATTRIBUTES_H
#define BASE_ATTRIBUTES_H

// To MinGW's gcc, "printf" means Microsoft's, which lacks %zu. We link MinGW's own.
#if defined(__MINGW32__) && !defined(__clang__)
#define PRINTF_DIALECT gnu_printf
#else
#define PRINTF_DIALECT printf
#endif

#ifdef __GNUC__
#define PRINTF_LIKE(format_index) \
    __attribute__((format(PRINTF_DIALECT, format_index, (format_index) + 1)))
#define VPRINTF_LIKE(format_index) __attribute__((format(PRINTF_DIALECT, format_index, 0)))
#define ALWAYS_INLINE inline __attribute__((always_inline))
#define NEVER_INLINE __attribute__((noinline))
#define UNLIKELY(condition) __builtin_expect(condition, 0)
#define UNREACHABLE() __builtin_unreachable()
#define PREFETCH(address) __builtin_prefetch(address)
#else
#define PRINTF_LIKE(format_index)
#define VPRINTF_LIKE(format_index)
#define ALWAYS_INLINE inline
#define NEVER_INLINE
#define UNLIKELY(condition) (condition)
#define UNREACHABLE() ((void)0)
#define PREFETCH(address) ((void)(address))
#endif

#if defined(__SANITIZE_ADDRESS__)
#define HAS_ADDRESS_SANITIZER
#elif defined(__has_feature)
#if __has_feature(address_sanitizer)
#define HAS_ADDRESS_SANITIZER
#endif
#endif

#define COUNT_OF(array) (sizeof(array) / sizeof((array)[0]))

#endif
