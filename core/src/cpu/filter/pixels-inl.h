// A vector of pixels as the filters hold them. Included once for each target.

HWY_BEFORE_NAMESPACE();
namespace samplescope::HWY_NAMESPACE {

struct Pixels {
    Floats r;
    Floats g;
    Floats b;
    Floats a;
};

HWY_INLINE Pixels load_pixels(const ChannelBlock& block, int at) {
    return {hn::LoadU(df, &block.rgba[0][at]), hn::LoadU(df, &block.rgba[1][at]), hn::LoadU(df, &block.rgba[2][at]),
            hn::LoadU(df, &block.rgba[3][at])};
}

HWY_INLINE void store_pixels(const Pixels& pixels, ChannelBlock& block, int at) {
    hn::Store(pixels.r, df, &block.rgba[0][at]);
    hn::Store(pixels.g, df, &block.rgba[1][at]);
    hn::Store(pixels.b, df, &block.rgba[2][at]);
    hn::Store(pixels.a, df, &block.rgba[3][at]);
}

HWY_INLINE Pixels add_weighted(const Pixels& sum, const Pixels& p, Floats weight) {
    return {hn::MulAdd(p.r, weight, sum.r), hn::MulAdd(p.g, weight, sum.g), hn::MulAdd(p.b, weight, sum.b),
            hn::MulAdd(p.a, weight, sum.a)};
}

/// Keeps NaN, which an inspector must not hide.
HWY_INLINE Floats clamp_at_zero(Floats value) {
    return hn::IfThenZeroElse(hn::Lt(value, hn::Zero(df)), value);
}

}  // namespace samplescope::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
