#pragma once

#include <samplescope/sample_positions.h>

#include <array>
#include <span>

namespace samplescope {

/// Which colour slot holds each sample of a pixel.
struct Fragments {
    std::array<std::uint8_t, max_samples> slot_of{};
    int count = 0;
};

/// Equal samples share a slot, and slots are numbered in order of first use.
template <class T>
[[nodiscard]] Fragments assign_slots(std::span<const T> samples) {
    Fragments fragments;
    for (std::size_t sample = 0; sample < samples.size(); ++sample) {
        std::size_t twin = 0;
        while (samples[twin] != samples[sample]) {
            ++twin;
        }
        fragments.slot_of[sample] =
            twin < sample ? fragments.slot_of[twin] : static_cast<std::uint8_t>(fragments.count++);
    }
    return fragments;
}

}  // namespace samplescope
