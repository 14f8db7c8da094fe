// What the files of vector kernels share.
#include <hwy/highway.h>

#include "kernels/card_mask.hpp"

#undef ISODECK_VECTOR_TARGET
#define ISODECK_VECTOR_TARGET \
  (HWY_TARGET == HWY_AVX3 || HWY_TARGET == HWY_AVX2 || HWY_TARGET == HWY_NEON)

// Arrays of vectors stay in registers only if their loops are unrolled in full.
#undef ISODECK_UNROLL
#define ISODECK_UNROLL _Pragma("GCC unroll 16")

// For a lambda in an inner loop: what it captures stays in registers only if it is inlined.
#undef ISODECK_INLINED
#if HWY_ARCH_ARM
// There the scalar kernels call lambdas of the NEON target, and g++ refuses to inline those.
#define ISODECK_INLINED HWY_ATTR
#else
#define ISODECK_INLINED HWY_ATTR __attribute__((always_inline))
#endif

#if defined(ISODECK_VECTOR_TARGET_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef ISODECK_VECTOR_TARGET_INL
#undef ISODECK_VECTOR_TARGET_INL
#else
#define ISODECK_VECTOR_TARGET_INL
#endif

#if ISODECK_VECTOR_TARGET
HWY_BEFORE_NAMESPACE();
namespace isodeck::HWY_NAMESPACE {
namespace hn = hwy::HWY_NAMESPACE;

// Through memory as bytes: g++ 12 has miscompiled the widening of an AVX-512 mask register.
template <class D>
HWY_INLINE Word bits_of(D d, hn::Mask<D> mask) {
  uint8_t bytes[8] = {};
  hn::StoreMaskBits(d, mask, bytes);
  uint32_t bits = 0;
  __builtin_memcpy(&bits, bytes, (hn::MaxLanes(D()) + 7) / 8);
  return bits;
}

}  // namespace isodeck::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
#endif  // ISODECK_VECTOR_TARGET
#endif  // ISODECK_VECTOR_TARGET_INL
