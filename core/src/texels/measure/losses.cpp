#include "texels/measure/losses.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "texels/measure/losses.cpp"
#include <hwy/foreach_target.h>

#include <hwy/highway.h>

#include "texels/measure/blocks-inl.h"

HWY_BEFORE_NAMESPACE();
namespace samplescope::HWY_NAMESPACE {
namespace {

HWY_INLINE auto is_finite(Floats value) {
    return hn::Lt(hn::Abs(value), hn::Inf(df));
}

HWY_INLINE auto is_within(Floats value, ValueLimits limits) {
    return hn::And(is_finite(value),
                   hn::And(hn::Ge(value, hn::Set(df, limits.lowest)), hn::Le(value, hn::Set(df, limits.highest))));
}

Outliers outliers_of(float* values, int count, ValueLimits limits) {
    const int length = pad(values, count, hn::Zero(du));  // Every format holds 0.
    int finite = 0;
    int within = 0;
    for (int at = 0; at < length; at += lanes) {
        const Floats value = hn::Load(df, values + at);
        finite += static_cast<int>(hn::CountTrue(df, is_finite(value)));
        within += static_cast<int>(hn::CountTrue(df, is_within(value, limits)));
    }
    return {finite - within, length - finite};
}

bool finds_rounded(float* values, const float* kept, int count, ValueLimits limits, float slack, float exact_below) {
    pad(values, count, hn::BitCast(du, hn::Inf(df)));
    for (int at = 0; at < count; at += lanes) {
        const Floats value = hn::Load(df, values + at);
        const auto moved =
            hn::Gt(hn::AbsDiff(hn::Load(df, kept + at), value), hn::Mul(hn::Abs(value), hn::Set(df, slack)));
        if (!hn::AllFalse(df, hn::And(is_within(value, limits),
                                      hn::Or(moved, hn::Ge(hn::Abs(value), hn::Set(df, exact_below)))))) {
            return true;
        }
    }
    return false;
}

bool finds_other(float* values, int count, float blank, const float* others) {
    pad(values, count, hn::BitCast(du, hn::Set(df, blank)));
    for (int at = 0; at < count; at += lanes) {
        const Floats value = hn::Load(df, values + at);
        if (!hn::AllTrue(df, hn::Or(hn::Eq(value, hn::Set(df, blank)), hn::Eq(value, hn::LoadU(df, others + at))))) {
            return true;
        }
    }
    return false;
}

}  // namespace
}  // namespace samplescope::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace samplescope {

HWY_EXPORT(outliers_of);
HWY_EXPORT(finds_rounded);
HWY_EXPORT(finds_other);

Outliers count_outliers(float* values, int count, ValueLimits limits) {
    return HWY_DYNAMIC_DISPATCH(outliers_of)(values, count, limits);
}

bool any_rounded(float* values, const float* kept, int count, ValueLimits limits, float slack, float exact_below) {
    return HWY_DYNAMIC_DISPATCH(finds_rounded)(values, kept, count, limits, slack, exact_below);
}

bool any_other(float* values, int count, float blank, const float* others) {
    return HWY_DYNAMIC_DISPATCH(finds_other)(values, count, blank, others);
}

}  // namespace samplescope
#endif
