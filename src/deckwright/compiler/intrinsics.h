/* The functions of kit/bits.py as processor instructions. Each must agree with its Python twin. */
#include <Python.h>
#include <stdint.h>

/* A path that reports an error is rarely taken. */
__attribute__((cold, noinline)) void CPy_AddTraceback(const char *, const char *, int, PyObject *);

/* A module's top level is long, and is not worth the time that optimising it would take. */
#ifdef __clang__
#define DW_RUNS_ONCE __attribute__((optnone, noinline))
#else
#define DW_RUNS_ONCE __attribute__((optimize("O0"), noinline))
#endif

/* Calls `found`, by name if it is the function that was expected, so that it can be inlined. */
#define DW_CALL_EXPECTING(expected, found, ...)                    \
    (__builtin_expect((void *)(found) == (void *)(expected), 1)    \
         ? ((__typeof__(found))(expected))(__VA_ARGS__) : (found)(__VA_ARGS__))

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

/* The twin of bots/learned/network.py, in vectors that the compiler fits to the processor. */
enum { DW_HIDDEN = 96, DW_WIDTH = 32, DW_DENSE_BITS = 10, DW_BRIGHTEST = 4095 };
typedef int16_t dw_shorts __attribute__((vector_size(32), aligned(2), may_alias));

/* Adds up the table's rows whose numbers lie from `row` to `end`. */
__attribute__((always_inline)) static inline void dw_sum_rows(
    const int16_t *table, int width, const int64_t *row, const int64_t *end, int16_t *sums
) {
    dw_shorts totals[DW_HIDDEN / 16] = {{0}};
    for (; row < end; row++) {
#pragma GCC unroll 8
        for (int i = 0; i < width / 16; i++) totals[i] += ((const dw_shorts *)(table + *row * width))[i];
    }
    memcpy(sums, totals, width * sizeof *sums);
}

#ifndef __clang__
__attribute__((optimize("O3", "wrapv")))
#endif
__attribute__((noinline, unused)) static int64_t dw_judge_items(
    const int16_t *dense, int64_t position_rows, const int64_t *rows, const int64_t *ends,
    int64_t moves, int64_t *out
) {
    const int16_t *bias = dense + 3 * DW_WIDTH * DW_HIDDEN, *readout = bias + 3 * DW_WIDTH;
    const int16_t *of_position = readout + DW_WIDTH;
    const int16_t *of_moves = of_position + position_rows * DW_HIDDEN;
    int16_t hidden[DW_HIDDEN], sums[DW_WIDTH];
    int32_t layer[3 * DW_WIDTH];
    dw_sum_rows(of_position, DW_HIDDEN, rows, rows + ends[0], hidden);
    for (int i = 0; i < DW_HIDDEN; i++) {
        int16_t lit = hidden[i] < 0 ? 0 : hidden[i];
        hidden[i] = lit > DW_BRIGHTEST ? DW_BRIGHTEST : lit;
    }
    for (int unit = 0; unit < 3 * DW_WIDTH; unit++) {
        int32_t sum = 0;
        for (int i = 0; i < DW_HIDDEN; i++) sum += dense[i] * hidden[i];
        layer[unit] = (sum >> DW_DENSE_BITS) + bias[unit];
        dense += DW_HIDDEN;
    }
    for (int64_t move = 0; move < moves; move++) {
        int64_t logit = 0;
        dw_sum_rows(of_moves, DW_WIDTH, rows + ends[move], rows + ends[move + 1], sums);
        for (int i = 0; i < DW_WIDTH; i++) {
            int32_t unit = sums[i] + layer[i];
            logit += (int64_t)(unit < 0 ? 0 : unit) * layer[DW_WIDTH + i];
        }
        out[move] = logit;
    }
    int64_t value = 0;
    for (int i = 0; i < DW_WIDTH; i++) {
        int32_t unit = layer[2 * DW_WIDTH + i];
        value += (int64_t)(unit < 0 ? 0 : unit) * readout[i];
    }
    return value;
}

#define dw_judge(weights, position_rows, rows, ends, moves, out)                             \
    dw_judge_items((const int16_t *)PyBytes_AS_STRING(weights), position_rows, (rows).items, \
                   (ends).items, moves, (out).items)
