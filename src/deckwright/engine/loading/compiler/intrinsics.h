/* The functions of kit/bits.py as processor instructions. Each must agree with its Python twin. */
#include <Python.h>
#include <stdint.h>

/* A path that reports an error is rarely taken. */
__attribute__((cold, noinline)) void CPy_AddTraceback(const char *, const char *, int, PyObject *);

static inline int64_t dw_bit_count(int64_t bits) { return __builtin_popcountll(bits); }

static inline int64_t dw_lowest_index(int64_t bits) { return bits ? __builtin_ctzll(bits) : -1; }

static inline int64_t dw_highest_index(int64_t bits) {
    return bits ? 63 - __builtin_clzll(bits) : -1;
}

static inline int64_t dw_nth_bit(int64_t bits, int64_t skipped) {
#ifdef __BMI2__
    return __builtin_ia32_pdep_di(1ULL << skipped, bits);
#else
    for (; skipped > 0; skipped--) bits &= bits - 1;
    return bits & -bits;
#endif
}
