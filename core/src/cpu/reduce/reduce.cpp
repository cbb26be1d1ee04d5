// A texel's channels never meet, the shared exponent aside, so a vector may start and end at any texel.
#include "cpu/reduce/reduce.h"

#include "base/texel_size.h"
#include "cpu/reduce/srgb_estimates.h"
#include "format/srgb_tables.h"

#include <bit>
#include <cstring>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "cpu/reduce/reduce.cpp"
#include <hwy/foreach_target.h>

#include <hwy/cache_control.h>
#include <hwy/highway.h>

#include "texels/vectors-inl.h"

#include "cpu/reduce/column-inl.h"

#include "cpu/reduce/integer_ops-inl.h"

#include "cpu/reduce/float_ops-inl.h"
#include "cpu/reduce/srgb_average-inl.h"

HWY_BEFORE_NAMESPACE();
namespace samplescope::HWY_NAMESPACE {
namespace {

template <class Operation, int Count>
HWY_INLINE void reduce_vectors(const TexelLayout layout, const SampleRun run, std::byte* out) {
    if constexpr (std::is_same_v<Operation, SrgbAverage>) {
        for (std::size_t done = 0; done < run.bytes; done += Operation::batch_bytes) {
            const std::size_t at = std::min(done, run.bytes - vector_bytes);
            const std::size_t bytes = std::min(Operation::batch_bytes, run.bytes - at);
            Operation::template reduce_batch<Count>(
                {run.first + at, run.stride, Count > 0 ? Count : run.samples, bytes}, out + at);
        }
    } else {
        for_each_vector<Count>(
            run, [&](Column column, std::size_t at) HWY_ATTR { store(Operation::reduce(layout, column), out + at); });
    }
}

HWY_NOINLINE void reduce_short_run(Reducer reduce, const TexelLayout& layout, const SampleRun& run, std::byte* out) {
    std::array<std::byte, vector_bytes * max_samples> padded;
    std::fill_n(padded.begin(), vector_bytes * run.samples, std::byte{});
    std::array<std::byte, vector_bytes> result{};
    for (int sample = 0; sample < run.samples; ++sample) {
        std::memcpy(&padded[sample * vector_bytes], run.first + (sample * run.stride), run.bytes);
    }
    reduce(layout, {padded.data(), vector_bytes, run.samples, vector_bytes}, result.data());
    std::memcpy(out, result.data(), run.bytes);
}

template <class Operation>
void reduce_run(const TexelLayout& layout, const SampleRun& run, std::byte* out) {
    if (run.bytes < vector_bytes) {
        reduce_short_run(reduce_run<Operation>, layout, run, out);
    } else if (run.samples == 1) {
        reduce_vectors<Operation, 1>(layout, run, out);
    } else if (run.samples == 4) {
        reduce_vectors<Operation, 4>(layout, run, out);
    } else {
        reduce_vectors<Operation, 0>(layout, run, out);
    }
}

template <class T, Reduction R>
Reducer integer_reducer(const TexelLayout& layout) {
    using Signed = hwy::MakeSigned<T>;
    const bool snorm = layout.type == NumberType::snorm;
    if constexpr (R != Reduction::average) {
        constexpr bool highest = R == Reduction::max;
        return snorm                             ? reduce_run<IntegerExtreme<Signed, highest, true>>
               : layout.type == NumberType::sint ? reduce_run<IntegerExtreme<Signed, highest>>
                                                 : reduce_run<IntegerExtreme<T, highest>>;
    } else if constexpr (sizeof(T) < 4) {
        return snorm ? reduce_run<NormAverage<Signed>> : reduce_run<NormAverage<T>>;
    } else {
        return nullptr;  // No normalised format has 32-bit channels.
    }
}

template <Reduction R>
Reducer reducer_for(const TexelLayout& layout) {
    constexpr bool average = R == Reduction::average;
    const int bits = layout.bits[0];
    if (layout.type == NumberType::shared_exponent) {
        return reduce_run<SharedExponents<R>>;
    }
    if (layout.type == NumberType::floating) {
        using Half = std::conditional_t<average, HalfAverage, FloatExtreme<std::int16_t, R == Reduction::max>>;
        using Float = std::conditional_t<average, FloatAverage<false>, FloatExtreme<std::int32_t, R == Reduction::max>>;
        return bits == 32 ? reduce_run<Float> : bits == 16 ? reduce_run<Half> : reduce_run<PackedFloat<R>>;
    }
    if (layout.type == NumberType::srgb && average) {
        return reduce_run<SrgbAverage>;
    }
    switch (bits) {
        case 8: return integer_reducer<std::uint8_t, R>(layout);
        case 16: return integer_reducer<std::uint16_t, R>(layout);
        case 32: return integer_reducer<std::uint32_t, R>(layout);
        default: return layout.bytes == 2 ? reduce_run<Fields<std::uint16_t, R>> : reduce_run<Fields<std::uint32_t, R>>;
    }
}

Reducer find_reducer(const TexelLayout& layout, Reduction reduction) {
    return reduction == Reduction::min   ? reducer_for<Reduction::min>(layout)
           : reduction == Reduction::max ? reducer_for<Reduction::max>(layout)
                                         : reducer_for<Reduction::average>(layout);
}

/// Equal samples give a copy, but for NaN payloads, 32-bit denormals, the lowest SNORM code and unused bits.
void normalise(const TexelLayout& layout, const SampleRun& run, std::byte* out) {
    reducer_for<Reduction::min>(layout)(layout, {.first = run.first, .bytes = run.bytes}, out);
}

}  // namespace

Reducers exact_reducers(const TexelLayout& layout, Reduction reduction) {
    const bool has_twin_codes = layout.type == NumberType::floating || layout.type == NumberType::snorm ||
                                layout.type == NumberType::shared_exponent || layout.bits[0] == 24;
    const Reducer general = find_reducer(layout, reduction);
    Reducer of_planes = general;
    if (layout.type == NumberType::floating && layout.bits[0] == 32) {
        // Such floats are ordered like their bits.
        of_planes = reduction == Reduction::average ? reduce_run<FloatAverage<true>>
                                                    : find_reducer({NumberType::uint, 4, "R", {32}}, reduction);
    }
    return {general, has_twin_codes ? normalise : nullptr, of_planes};
}

const char* simd_target_name() {
    return hwy::TargetName(HWY_TARGET);
}

}  // namespace samplescope::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace samplescope {

HWY_EXPORT(exact_reducers);
HWY_EXPORT(simd_target_name);

Reducers exact_reducers(const TexelLayout& layout, Reduction reduction) {
    return HWY_DYNAMIC_DISPATCH(exact_reducers)(layout, reduction);
}

const char* simd_target_name() {
    return HWY_DYNAMIC_DISPATCH(simd_target_name)();
}

}  // namespace samplescope
#endif
