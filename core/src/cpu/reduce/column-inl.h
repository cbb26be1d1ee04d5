// How reductions walk a run. Included once for each target by reduce.cpp.

HWY_BEFORE_NAMESPACE();
namespace samplescope::HWY_NAMESPACE {

/// One vector's worth of each sample. An operation's `reduce` turns it into one vector of results.
struct Column {
    const std::byte* first;
    std::size_t stride;
    int count;

    template <class T>
    [[nodiscard]] HWY_INLINE Vec<T> at(int sample) const {
        return load<T>(first + (sample * stride));
    }
    /// The lower half of that vector for `half` 0, and the upper for 1.
    template <class T>
    [[nodiscard]] HWY_INLINE auto half_at(int sample, int half) const {
        const auto* bytes =
            reinterpret_cast<const std::uint8_t*>(first + (sample * stride) + (half * vector_bytes / 2));
        return hn::BitCast(hn::Half<Tag<T>>(), hn::LoadU(hn::Half<Tag<std::uint8_t>>(), bytes));
    }
    [[nodiscard]] HWY_INLINE int log2_count() const { return std::countr_zero(static_cast<unsigned>(count)); }
    [[nodiscard]] HWY_INLINE float reciprocal() const { return std::bit_cast<float>((127 - log2_count()) << 23); }
};

template <bool Highest, class V>
HWY_INLINE V pick(V a, V b) {
    return Highest ? hn::Max(a, b) : hn::Min(a, b);
}

/// Calls `work(column, offset)` for each vector of a run that holds at least one; the last overlaps the one before.
/// `Count` is the sample count where it is known at compile time, which unrolls the loops over samples.
template <int Count, class Work>
HWY_INLINE void for_each_vector(const SampleRun run, Work work) {
    // The processor's own prefetcher starts afresh on every page, too late for a kernel with much to compute.
    // What follows a short run is seldom wanted.
    const std::size_t lead = run.bytes >= 1024 ? 1024 : 0;
    const std::size_t last = run.bytes - vector_bytes;
    for (std::size_t i = 0; i < run.bytes; i += vector_bytes) {
        const std::size_t at = std::min(i, last);
        const Column column{run.first + at, run.stride, Count > 0 ? Count : run.samples};
        for (int sample = 0; Count != 1 && sample < column.count; ++sample) {
            hwy::Prefetch(column.first + (sample * column.stride) + lead);
        }
        work(column, at);
    }
}

}  // namespace samplescope::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
