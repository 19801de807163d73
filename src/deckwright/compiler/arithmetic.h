/* The checks that arithmetic.py puts into a game. Each gives 0, with an error set, if it fails. */
#include <Python.h>
#include <stdint.h>

#if defined(__GNUC__) || defined(__clang__)
#define DW_RARE __attribute__((cold, noinline, unused))
#define DW_OVERFLOWS(operation, a, b) \
    __extension__({ int64_t result; __builtin_##operation##_overflow(a, b, &result); })
#else
#define DW_RARE
#define DW_OVERFLOWS(operation, a, b) DW_##operation##_OVERFLOWS(a, b)
#define DW_add_OVERFLOWS(a, b) (b > 0 ? a > INT64_MAX - b : a < INT64_MIN - b)
#define DW_sub_OVERFLOWS(a, b) (b > 0 ? a < INT64_MIN + b : a > INT64_MAX + b)
#define DW_mul_OVERFLOWS(a, b) \
    (b == -1 ? a == INT64_MIN : b && (int64_t)((uint64_t)a * (uint64_t)b) / b != a)
#endif

DW_RARE static void dw_raise_overflow(int bits) {
    PyErr_Format(
        PyExc_OverflowError,
        "the result does not fit in the %d bits of a compiled game's whole numbers; "
        "keep it smaller, or run the game interpreted with DECKWRIGHT_COMPILE=0",
        bits
    );
}

static inline char dw_unless_overflow(int overflows) {
    if (overflows) dw_raise_overflow(64);
    return !overflows;
}

static inline char dw_can_add(int64_t a, int64_t b) {
    return dw_unless_overflow(DW_OVERFLOWS(add, a, b));
}

static inline char dw_can_subtract(int64_t a, int64_t b) {
    return dw_unless_overflow(DW_OVERFLOWS(sub, a, b));
}

static inline char dw_can_multiply(int64_t a, int64_t b) {
    return dw_unless_overflow(DW_OVERFLOWS(mul, a, b));
}

static inline char dw_can_shift_right(int64_t a, int64_t places) {
    if (places < 0) PyErr_SetString(PyExc_ValueError, "negative shift count");
    return places >= 0;
}

static inline char dw_can_shift_left(int64_t a, int64_t places) {
    if (!dw_can_shift_right(a, places)) return 0;
    return dw_unless_overflow(places > 63 ? a != 0 : (int64_t)((uint64_t)a << places) >> places != a);
}
