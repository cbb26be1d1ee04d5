#include "model/paint/painter.h"

#include "model/paint/tone.h"

#include <tbb/blocked_range.h>
#include <tbb/parallel_for.h>

#include <algorithm>
#include <cmath>
#include <cstring>

namespace samplescope::app {
namespace {

// Pixels taken at a time, so that their colours stay in the first-level cache. No block is wider.
constexpr int run_length = 512;

void add(Color& sum, const Color& color) {
    for (int c = 0; c < 4; ++c) {
        sum[c] += color[c];
    }
}

/// Where each channel of four 8-bit or 16-bit ones is toned on its own, the light for each code; else empty.
/// A code that has to be marked gives NaN.
std::vector<float> light_by_code(const PaintRequest& request) {
    const SubresourceInfo info = request.layer.image.info();
    const TexelLayout& layout = info.layout;
    const Look& look = request.layer.look;
    const int bits = layout.bits[0];
    if ((bits != 8 && bits != 16) || layout.bits != std::array{bits, bits, bits, bits} ||
        look.channels != Channels::rgb || curve_for(look, info) == Curve::false_color ||
        request.area.width() * request.area.height() < (4 << bits)) {
        return {};
    }
    std::vector<std::byte> texels(static_cast<std::size_t>(layout.bytes) << bits);
    for (std::size_t i = 0; i < texels.size(); ++i) {
        texels[i] = static_cast<std::byte>((i / layout.bytes) >> (8 * i % bits));
    }
    std::vector<Color> values(std::size_t{1} << bits);
    std::vector<Color> colors(values.size());
    decode_row(layout, texels.data(), values);
    Tone(look, info).map(texels.data(), colors);
    std::vector<float> light(colors.size());
    for (std::size_t code = 0; code < light.size(); ++code) {
        light[code] = look.mark_anomalies && !std::isfinite(values[code][0]) ? NAN : colors[code][0];
    }
    return light;
}

class RowPainter {
public:
    RowPainter(const PaintRequest& request, std::span<const float> light)
        : request_(request),
          light_(light),
          image_(request.layer.image),
          tone_(request.layer.look, image_.info()),
          layout_(image_.info().layout),
          texels_(static_cast<std::size_t>(request.area.width()) * layout_.bytes),
          sums_(request.size().width) {}

    std::span<const Color> paint(int row) {
        const Rect& area = request_.area;
        const int block = 1 << request_.level;
        const int top = area.top + (row * block);
        const int bottom = std::min(top + block, area.bottom);
        // The rows of a block share out the samples, so a zoomed-out picture costs no more than one sample's.
        const int samples = request_.layer.sample ? 1 : std::max(image_.samples() / (bottom - top), 1);
        const auto add_rows = [&](void (RowPainter::*add_row)()) {
            std::ranges::fill(sums_, Color{});
            for (int y = top; y < bottom; ++y) {
                for (int i = 0; i < samples; ++i) {
                    const int sample = request_.layer.sample.value_or(((y * samples) + i) % image_.samples());
                    image_.resource->read(image_.subresource, sample, {area.left, y, area.right, y + 1}, texels_);
                    (this->*add_row)();
                }
            }
        };
        if (!light_.empty()) {
            add_rows(layout_.bytes == 4 ? &RowPainter::add_codes<std::uint8_t> : &RowPainter::add_codes<std::uint16_t>);
        }
        if (light_.empty() || !finish_codes()) {
            add_rows(&RowPainter::add_colors);
        }
        for (int x = 0; x < std::ssize(sums_); ++x) {
            const int left = area.left + (x * block);
            const Rect pixels{left, top, std::min(left + block, area.right), bottom};
            const float share = 1.0F / static_cast<float>(pixels.width() * pixels.height() * samples);
            for (float& value : sums_[x]) {
                value *= share;
            }
            sums_[x][3] = light_.empty() ? sums_[x][3] : 1;
            if (request_.layer.overlay) {
                cover(sums_[x], pixels);
            }
        }
        return sums_;
    }

private:
    /// Sums the light of each stored channel, straight from its code.
    template <class Code>
    void add_codes() {
        const int width = request_.area.width();
        const int block = 1 << request_.level;
        for (int x = 0; x < width; x += block) {
            Color& total = sums_[x >> request_.level];
            Color sum = total;
            for (int i = x; i < std::min(x + block, width); ++i) {
                std::array<Code, 4> codes;
                std::memcpy(codes.data(), &texels_[i * sizeof codes], sizeof codes);
                add(sum,
                    {light_[codes[0]], light_[codes[1]], light_[codes[2]], sizeof(Code) > 1 ? light_[codes[3]] : 0});
            }
            total = sum;
        }
    }

    /// Brings those sums into RGBA order. False where a pixel has to be marked, which takes `add_colors`.
    bool finish_codes() {
        const int red = layout_.rgba_index(0);
        for (Color& sum : sums_) {
            if (std::isnan(sum[0] + sum[1] + sum[2] + sum[3])) {
                return false;
            }
            sum = {sum[red], sum[1], sum[2 - red], 0};
        }
        return true;
    }

    void add_colors() {
        const Rect& area = request_.area;
        const int block = 1 << request_.level;
        for (int start = 0; start < area.width(); start += run_length) {
            const int count = std::min(run_length, area.width() - start);
            tone_.map(&texels_[static_cast<std::size_t>(start) * layout_.bytes], std::span(colors_).first(count));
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
    std::span<const float> light_;
    const Image& image_;
    Tone tone_;
    TexelLayout layout_;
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
    const std::vector<float> light = light_by_code(request);
    tbb::parallel_for(tbb::blocked_range(0, size.height, tile_size), [&](const tbb::blocked_range<int>& rows) {
        RowPainter painter(request, light);
        for (int row = rows.begin(); row < rows.end(); ++row) {
            encode_row(screen, painter.paint(row), &rgba[row * row_bytes]);
        }
    });
    return rgba;
}

}  // namespace samplescope::app
