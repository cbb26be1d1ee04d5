#include "model/painter.h"

#include "model/tone.h"

#include <tbb/blocked_range.h>
#include <tbb/parallel_for.h>

#include <algorithm>

namespace samplescope::app {
namespace {

// Pixels taken at a time, so that their colours stay in the first-level cache. No block is wider.
constexpr int run_length = 512;

void add(Color& sum, const Color& color) {
    for (int c = 0; c < 4; ++c) {
        sum[c] += color[c];
    }
}

class RowPainter {
public:
    explicit RowPainter(const PaintRequest& request)
        : request_(request),
          image_(request.layer.image),
          tone_(request.layer.look, image_.info()),
          texel_bytes_(image_.info().layout.bytes),
          texels_(static_cast<std::size_t>(request.area.width()) * texel_bytes_),
          sums_(request.size().width) {}

    std::span<const Color> paint(int row) {
        const Rect& area = request_.area;
        const int block = 1 << request_.level;
        const int top = area.top + (row * block);
        const int bottom = std::min(top + block, area.bottom);
        // The rows of a block share out the samples, so a zoomed-out picture costs no more than one sample's.
        const int samples = request_.layer.sample ? 1 : std::max(image_.samples() / (bottom - top), 1);
        std::ranges::fill(sums_, Color{});
        for (int y = top; y < bottom; ++y) {
            for (int i = 0; i < samples; ++i) {
                add_row(y, request_.layer.sample.value_or(((y * samples) + i) % image_.samples()));
            }
        }
        for (int x = 0; x < std::ssize(sums_); ++x) {
            const int left = area.left + (x * block);
            const Rect pixels{left, top, std::min(left + block, area.right), bottom};
            const float share = 1.0F / static_cast<float>(pixels.width() * pixels.height() * samples);
            for (float& value : sums_[x]) {
                value *= share;
            }
            if (request_.layer.overlay) {
                cover(sums_[x], pixels);
            }
        }
        return sums_;
    }

private:
    void add_row(int y, int sample) {
        const Rect& area = request_.area;
        image_.resource->read(image_.subresource, sample, {area.left, y, area.right, y + 1}, texels_);
        const int block = 1 << request_.level;
        for (int start = 0; start < area.width(); start += run_length) {
            const int count = std::min(run_length, area.width() - start);
            tone_.map(&texels_[static_cast<std::size_t>(start) * texel_bytes_], std::span(colors_).first(count));
            for (int x = 0; x < count; x += block) {
                Color& total = sums_[(start + x) >> request_.level];
                Color sum = total;
                for (int i = x; i < std::min(x + block, count); ++i) {
                    add(sum, colors_[i]);
                }
                total = sum;
            }
        }
    }

    void cover(Color& color, const Rect& pixels) const {
        const OverlayMap& map = *request_.layer.overlay;
        const float grey = (0.2126F * color[0]) + (0.7152F * color[1]) + (0.0722F * color[2]);
        const auto color_of = [&](int index) {
            const std::optional<std::uint32_t>& srgb = map.legend[index].color;
            if (!srgb) {
                const float dim = 0.008F + (0.2F * grey);
                return Color{dim, dim, dim, 1};
            }
            // Tiles cover everything, so they are shaded by the picture to keep it recognisable.
            const float shade = map.cell > 1 ? 0.45F + (0.55F * std::min(3 * grey, 1.0F)) : 1;
            const Color tint = linear_color(*srgb);
            return Color{tint[0] * shade, tint[1] * shade, tint[2] * shade, 1};
        };
        Color sum{};
        float count = 0;
        int highest = 0;
        for (int y = pixels.top; y < pixels.bottom; y += map.cell) {
            for (int x = pixels.left; x < pixels.right; x += map.cell) {
                const int index = map.class_at({x, y});
                highest = std::max(highest, index);
                if (!map.sparse) {
                    add(sum, color_of(index));
                    ++count;
                }
            }
        }
        color = map.sparse ? color_of(highest) : Color{sum[0] / count, sum[1] / count, sum[2] / count, 1};
    }

    const PaintRequest& request_;
    const Image& image_;
    Tone tone_;
    int texel_bytes_;
    std::vector<std::byte> texels_;
    std::array<Color, run_length> colors_{};
    std::vector<Color> sums_;
};

}  // namespace

std::vector<std::byte> paint(const PaintRequest& request) {
    const TexelLayout& screen = format_info(Format::r8g8b8a8_unorm_srgb).layout;
    const Size size = request.size();
    const std::size_t row_bytes = static_cast<std::size_t>(size.width) * screen.bytes;
    std::vector<std::byte> rgba(row_bytes * size.height);
    tbb::parallel_for(tbb::blocked_range(0, size.height, tile_size), [&](const tbb::blocked_range<int>& rows) {
        RowPainter painter(request);
        for (int row = rows.begin(); row < rows.end(); ++row) {
            encode_row(screen, painter.paint(row), &rgba[row * row_bytes]);
        }
    });
    return rgba;
}

}  // namespace samplescope::app
