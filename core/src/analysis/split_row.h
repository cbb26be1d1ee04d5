#pragma once

#include "analysis/picture.h"

#include <array>
#include <span>

namespace samplescope {

/// A run of pixels, split so that work on it follows what it holds: sample 0 of every pixel, and all samples
/// only of the edge pixels, whose samples differ. What it gives is valid until the next `read`.
class SplitRow {
public:
    explicit SplitRow(const Picture& picture) : picture_(picture) {}

    void read(Point start, int count);

    [[nodiscard]] int size() const { return count_; }
    [[nodiscard]] const std::byte* first_sample() const { return first_sample_; }

    /// Of the edge pixels, in rising order and counted from the run's start.
    [[nodiscard]] std::span<const std::uint16_t> columns() const { return columns_; }
    [[nodiscard]] int edge_count() const { return static_cast<int>(columns_.size()); }
    [[nodiscard]] const std::byte* edges(int sample) const { return edges_[sample]; }

    [[nodiscard]] int flat_count() const { return count_ - edge_count(); }
    /// A texel for each of the other pixels, in no particular order.
    [[nodiscard]] const std::byte* flat_pixels();

private:
    void read_packed(Point start);
    [[nodiscard]] std::span<std::uint16_t> find_edges(int candidates);
    void keep_edges(std::span<const std::uint16_t> kept, int candidates);

    const Picture& picture_;
    int count_ = 0;
    const std::byte* first_sample_ = nullptr;
    std::array<const std::byte*, max_samples> edges_{};
    std::span<const std::uint16_t> columns_;

    std::vector<std::uint16_t> indices_;
    std::array<std::vector<std::byte>, max_samples> rows_;
    std::array<std::vector<std::byte>, max_samples> gathered_;
    std::vector<std::byte> flat_;
};

}  // namespace samplescope
