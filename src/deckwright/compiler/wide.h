/* Whole numbers of DW_WORDS machine words, 2 or 4, in two's complement. See widening.py. */
#include <Python.h>
#include <stdint.h>

#if DW_WORDS == 2
typedef uint64_t dw_half;
typedef int64_t dw_signed_half;
#else
typedef unsigned __int128 dw_half;
typedef __int128 dw_signed_half;
#endif
enum { DW_BITS = 64 * DW_WORDS, DW_HALF_BITS = DW_BITS / 2 };

/* Python's objects and vecs promise no more alignment than a word's. */
typedef struct __attribute__((packed, aligned(8))) { dw_half low, high; } dw_wide;

#define DW_INLINE __attribute__((always_inline, unused)) static inline
#define DW_CALLED __attribute__((noinline, unused)) static
#define DW_LIKELY(condition) __builtin_expect(!!(condition), 1)
/* mypyc's sign that there may be an error, or no value. It always makes sure in another way. */
#define DW_UNDEFINED_LOW ((dw_half)-113)
#define DW_UNDEFINED ((dw_wide){DW_UNDEFINED_LOW, (dw_half)-1})

/* To and from a word */

DW_INLINE dw_half dw_sign_of(dw_half half) { return (dw_signed_half)half >> (DW_HALF_BITS - 1); }

DW_INLINE dw_wide dw_wide_from_word(int64_t word) { return (dw_wide){word, word >> 63}; }

DW_INLINE int64_t dw_wide_lowest_word(dw_wide a) { return a.low; }

DW_INLINE char dw_wide_equal(dw_wide a, dw_wide b) { return !((a.low ^ b.low) | (a.high ^ b.high)); }

DW_INLINE char dw_is_word(dw_wide a) { return dw_wide_equal(a, dw_wide_from_word(a.low)); }

DW_INLINE char dw_is_negative(dw_wide a) { return (dw_signed_half)a.high < 0; }

DW_INLINE int64_t dw_wide_nearest_word(dw_wide a) {
    return DW_LIKELY(dw_is_word(a)) ? (int64_t)a.low : dw_is_negative(a) ? INT64_MIN : INT64_MAX;
}

/* Comparisons */

DW_INLINE char dw_wide_is_true(dw_wide a) { return (a.low | a.high) != 0; }

DW_INLINE char dw_wide_unequal(dw_wide a, dw_wide b) { return !dw_wide_equal(a, b); }

DW_INLINE char dw_wide_below(dw_wide a, dw_wide b) {
    return DW_LIKELY(a.high == b.high) ? a.low < b.low : a.high < b.high;
}

DW_INLINE char dw_wide_less(dw_wide a, dw_wide b) {
    return a.high == b.high ? a.low < b.low : (dw_signed_half)a.high < (dw_signed_half)b.high;
}

DW_INLINE char dw_wide_greater(dw_wide a, dw_wide b) { return dw_wide_less(b, a); }

DW_INLINE char dw_wide_at_most(dw_wide a, dw_wide b) { return !dw_wide_less(b, a); }

DW_INLINE char dw_wide_at_least(dw_wide a, dw_wide b) { return !dw_wide_less(a, b); }

/* Operations, which wrap round as mypyc's do */

DW_INLINE dw_wide dw_wide_and(dw_wide a, dw_wide b) { return (dw_wide){a.low & b.low, a.high & b.high}; }

DW_INLINE dw_wide dw_wide_or(dw_wide a, dw_wide b) { return (dw_wide){a.low | b.low, a.high | b.high}; }

DW_INLINE dw_wide dw_wide_xor(dw_wide a, dw_wide b) { return (dw_wide){a.low ^ b.low, a.high ^ b.high}; }

DW_INLINE dw_wide dw_wide_add(dw_wide a, dw_wide b) {
    dw_half low = a.low + b.low;
    return (dw_wide){low, a.high + b.high + (low < a.low)};
}

DW_INLINE dw_wide dw_wide_subtract(dw_wide a, dw_wide b) {
    return (dw_wide){a.low - b.low, a.high - b.high - (a.low < b.low)};
}

DW_INLINE dw_wide dw_wide_shift_left(dw_wide a, int64_t places) {
    int within = places & (DW_HALF_BITS - 1);
    dw_half in_low = -(dw_half)((uint64_t)places < DW_HALF_BITS);
    dw_half in_range = -(dw_half)((uint64_t)places < DW_BITS);
    dw_half low = a.low << within;
    dw_half high = a.high << within | a.low >> 1 >> (DW_HALF_BITS - 1 - within);
    return (dw_wide){low & in_low, (high & in_low) | (low & ~in_low & in_range)};
}

DW_INLINE dw_wide dw_wide_shift_right(dw_wide a, int64_t places) {
    if ((uint64_t)places >= DW_BITS) places = DW_BITS - 1;
    int within = places & (DW_HALF_BITS - 1);
    dw_half high = (dw_signed_half)a.high >> within;
    dw_half low = a.low >> within | a.high << 1 << (DW_HALF_BITS - 1 - within);
    return places < DW_HALF_BITS ? (dw_wide){low, high} : (dw_wide){high, dw_sign_of(a.high)};
}

DW_INLINE dw_wide dw_negated_if(int condition, dw_wide a) {
    return condition ? dw_wide_subtract(dw_wide_from_word(0), a) : a;
}

DW_CALLED dw_wide dw_long_product(dw_wide a, dw_wide b) {
    uint64_t left[DW_WORDS], right[DW_WORDS], product[DW_WORDS] = {0};
    memcpy(left, &a, sizeof a);
    memcpy(right, &b, sizeof b);
    for (int i = 0; i < DW_WORDS; i++) {
        unsigned __int128 carry = 0;
        for (int j = 0; i + j < DW_WORDS; j++) {
            carry += (unsigned __int128)left[i] * right[j] + product[i + j];
            product[i + j] = carry;
            carry >>= 64;
        }
    }
    memcpy(&a, product, sizeof a);
    return a;
}

DW_INLINE dw_wide dw_wide_multiply(dw_wide a, dw_wide b) {
    if (!DW_LIKELY(dw_is_word(a) && dw_is_word(b))) return dw_long_product(a, b);
    __int128 product = (__int128)(int64_t)a.low * (int64_t)b.low;
    return (dw_wide){product, product >> (DW_WORDS == 2 ? 64 : 127)};
}

/* Rounded towards zero, as in C. */
DW_CALLED dw_wide dw_long_quotient(dw_wide a, dw_wide b) {
    dw_wide rest = dw_negated_if(dw_is_negative(a), a), divisor = dw_negated_if(dw_is_negative(b), b);
    dw_wide one = dw_wide_from_word(1), quotient = dw_wide_from_word(0), part = quotient;
    for (int bit = 0; bit < DW_BITS; bit++) {
        part = dw_wide_add(part, part);
        part.low |= dw_is_negative(rest);
        rest = dw_wide_add(rest, rest);
        quotient = dw_wide_add(quotient, quotient);
        if (!dw_wide_below(part, divisor)) {
            part = dw_wide_subtract(part, divisor);
            quotient = dw_wide_or(quotient, one);
        }
    }
    return dw_negated_if(dw_is_negative(a) != dw_is_negative(b), quotient);
}

DW_INLINE char dw_divides_as_words(dw_wide a, dw_wide b) {
    return DW_LIKELY(dw_is_word(a) && dw_is_word(b) && (int64_t)b.low > 0);
}

DW_INLINE dw_wide dw_wide_quotient(dw_wide a, dw_wide b) {
    if (!dw_divides_as_words(a, b)) return dw_long_quotient(a, b);
    return dw_wide_from_word((int64_t)a.low / (int64_t)b.low);
}

DW_INLINE dw_wide dw_wide_remainder(dw_wide a, dw_wide b) {
    if (dw_divides_as_words(a, b)) return dw_wide_from_word((int64_t)a.low % (int64_t)b.low);
    return dw_wide_subtract(a, dw_long_product(dw_long_quotient(a, b), b));
}

/* To and from Python */

DW_CALLED PyObject *dw_wide_box(dw_wide a) {
    if (dw_is_word(a)) return PyLong_FromLongLong(a.low);
    return _PyLong_FromByteArray((unsigned char *)&a, sizeof a, 1, 1);
}

DW_CALLED size_t dw_wide_to_tagged(dw_wide a) {
    /* Only a number that is too large to be short comes here, and a long one is marked by a 1. */
    return (size_t)dw_wide_box(a) | 1;
}

DW_CALLED dw_wide dw_wide_unbox(PyObject *object) {
    int overflow;
    int64_t word = PyLong_AsLongLongAndOverflow(object, &overflow);
    if (word == -1 && PyErr_Occurred()) return DW_UNDEFINED;
    if (!overflow) return dw_wide_from_word(word);
    PyObject *number = PyNumber_Index(object);
    if (!number) return DW_UNDEFINED;
    dw_wide a;
    int failed = _PyLong_AsByteArray(
        (PyLongObject *)number, (unsigned char *)&a, sizeof a, 1, 1
#if PY_VERSION_HEX >= 0x030D0000
        , 1
#endif
    );
    Py_DECREF(number);
    if (!failed) return a;
    dw_raise_overflow(DW_BITS);
    return DW_UNDEFINED;
}

/* Python's `//` and `%`, in all but the usual case. */
DW_CALLED dw_wide dw_ask_python(binaryfunc operation, dw_wide a, dw_wide b) {
    PyObject *left = dw_wide_box(a), *right = dw_wide_box(b);
    PyObject *result = left && right ? operation(left, right) : NULL;
    a = result ? dw_wide_unbox(result) : DW_UNDEFINED;
    Py_XDECREF(left);
    Py_XDECREF(right);
    Py_XDECREF(result);
    return a;
}

DW_INLINE dw_wide dw_wide_floor_quotient(dw_wide a, dw_wide b) {
    if (!dw_divides_as_words(a, b)) return dw_ask_python(PyNumber_FloorDivide, a, b);
    int64_t left = a.low, right = b.low;
    return dw_wide_from_word(left / right - (left % right < 0));
}

DW_INLINE dw_wide dw_wide_floor_remainder(dw_wide a, dw_wide b) {
    if (!dw_divides_as_words(a, b)) return dw_ask_python(PyNumber_Remainder, a, b);
    int64_t right = b.low, rest = (int64_t)a.low % right;
    return dw_wide_from_word(rest < 0 ? rest + right : rest);
}

/* The twins of arithmetic.h */

DW_INLINE char dw_wide_unless_overflow(int overflows) {
    if (overflows) dw_raise_overflow(DW_BITS);
    return !overflows;
}

DW_INLINE char dw_wide_can_add(dw_wide a, dw_wide b) {
    dw_half sum = dw_wide_add(a, b).high;
    return dw_wide_unless_overflow((dw_signed_half)((sum ^ a.high) & (sum ^ b.high)) < 0);
}

DW_INLINE char dw_wide_can_subtract(dw_wide a, dw_wide b) {
    dw_half difference = dw_wide_subtract(a, b).high;
    return dw_wide_unless_overflow((dw_signed_half)((a.high ^ b.high) & (a.high ^ difference)) < 0);
}

DW_INLINE char dw_wide_can_multiply(dw_wide a, dw_wide b) {
    if (DW_LIKELY(dw_is_word(a) && dw_is_word(b))) return 1;
    /* A set of cards times a truth. */
    dw_wide two = dw_wide_from_word(2);
    if (dw_wide_below(a, two) || dw_wide_below(b, two)) return 1;
    dw_ask_python(PyNumber_Multiply, a, b);
    return !PyErr_Occurred();
}

DW_INLINE char dw_wide_can_shift_left(dw_wide a, int64_t places) {
    if (!dw_can_shift_right(0, places)) return 0;
    dw_wide back = dw_wide_shift_right(dw_wide_shift_left(a, places), places);
    return dw_wide_unless_overflow(dw_wide_unequal(a, back));
}

DW_INLINE char dw_fits_a_word(int64_t word) { return 1; }

DW_INLINE char dw_wide_fits_a_word(dw_wide a) { return dw_unless_overflow(!dw_is_word(a)); }

/* The twins of kit/bits.py */

#if DW_WORDS == 2
#define dw_half_bit_count dw_bit_count
#define dw_half_lowest_index dw_lowest_index
#define dw_half_highest_index dw_highest_index
#define dw_half_nth_bit (dw_half)dw_nth_bit
#else
DW_INLINE int64_t dw_half_bit_count(dw_half a) { return dw_bit_count(a) + dw_bit_count(a >> 64); }

DW_INLINE int64_t dw_half_lowest_index(dw_half a) {
    return (uint64_t)a || !a ? dw_lowest_index(a) : 64 + dw_lowest_index(a >> 64);
}

DW_INLINE int64_t dw_half_highest_index(dw_half a) {
    return a >> 64 ? 64 + dw_highest_index(a >> 64) : dw_highest_index(a);
}

DW_INLINE dw_half dw_half_nth_bit(dw_half a, int64_t skipped) {
    int64_t later = skipped - dw_bit_count(a);
    if (later < 0) return (uint64_t)dw_nth_bit(a, skipped);
    return (dw_half)(uint64_t)dw_nth_bit(a >> 64, later) << 64;
}
#endif

DW_INLINE int64_t dw_wide_bit_count(dw_wide a) {
    return dw_half_bit_count(a.low) + dw_half_bit_count(a.high);
}

DW_INLINE int64_t dw_wide_lowest_index(dw_wide a) {
    /* Which half holds a card cannot be predicted, so there is no branch on that. */
    dw_half in_high = -(dw_half)(a.low == 0), half = a.low | (a.high & in_high);
    return half ? dw_half_lowest_index(half) + (int64_t)(DW_HALF_BITS & in_high) : -1;
}

DW_INLINE int64_t dw_wide_highest_index(dw_wide a) {
    return a.high ? DW_HALF_BITS + dw_half_highest_index(a.high) : dw_half_highest_index(a.low);
}

DW_INLINE dw_wide dw_wide_nth_bit(dw_wide a, int64_t skipped) {
    int64_t in_low = dw_half_bit_count(a.low);
    dw_half in_high = -(dw_half)(skipped >= in_low);
    dw_half half = (a.low & ~in_high) | (a.high & in_high);
    dw_half bit = dw_half_nth_bit(half, skipped - (int64_t)(in_low & in_high));
    return (dw_wide){bit & ~in_high, bit & in_high};
}

/* The sets in the `vec` of a CardArray. A negative place counts from the end. */

typedef dw_wide dw_stored_set __attribute__((may_alias));

#define dw_words_of_a_set() DW_WORDS
#define dw_sets_in(words) ((int64_t)((uint64_t)(words).len / DW_WORDS))
#define dw_has_place(words, place) dw_is_among(dw_sets_in(words), place)
#define dw_load_set(words, place) \
    (((dw_stored_set *)(words).items)[dw_from_start(dw_sets_in(words), place)])
#define dw_store_set(words, place, cards) (dw_load_set(words, place) = (cards), 1)

DW_INLINE int64_t dw_from_start(int64_t size, int64_t place) {
    return DW_LIKELY((uint64_t)place < (uint64_t)size) ? place : place + size;
}

DW_INLINE char dw_is_among(int64_t size, int64_t place) {
    if (DW_LIKELY((uint64_t)place < (uint64_t)size) || (place < 0 && place >= -size)) return 1;
    PyErr_SetString(PyExc_IndexError, "list index out of range");
    return 0;
}
