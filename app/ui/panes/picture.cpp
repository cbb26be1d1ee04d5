#include "ui/panes/picture.h"

namespace samplescope::app {
namespace {

constexpr int max_whole_side = 1024;
// Texels painted beyond the view, so that most pans need no new painting.
constexpr int margin = 128;

int whole_level(const Rect& bounds) {
    int level = 0;
    while (std::max(bounds.width(), bounds.height()) > (max_whole_side << level)) {
        ++level;
    }
    return level;
}

Rect with_margin(const Rect& area, int level) {
    const int step = margin << level;
    return {((area.left / step) - 1) * step, ((area.top / step) - 1) * step, ((area.right / step) + 2) * step,
            ((area.bottom / step) + 2) * step};
}

}  // namespace

void Picture::update(Painted& painted, Background& background, const PaintRequest& request) {
    const auto work = [request](const Progress&) { return Result<std::vector<std::byte>>(paint(request)); };
    if (!painted.painting.update(background, Lane::pictures, request, work)) {
        return;
    }
    painted_image_ = painted.painting.key().layer.image;
    painted.texture = painted.texture ? std::move(painted.texture) : std::make_unique<Texture>();
    const std::vector<std::byte>* rgba = painted.painting.value();
    status_ = rgba != nullptr ? painted.texture->upload(painted.painting.key().size(), *rgba)
                              : std::unexpected(*painted.painting.error());
    if (!status_) {
        painted.texture.reset();
    }
}

void Picture::update(Background& background, const Layer& layer, const Canvas& canvas) {
    if (!layer.image) {
        *this = {};
        return;
    }
    const Rect bounds = layer.image.info().bounds();
    const Rect visible = canvas.visible().intersection(bounds);
    const double zoom = canvas.zoom * ImGui::GetIO().DisplayFramebufferScale.x;
    const int level = std::max(static_cast<int>(std::floor(-std::log2(zoom))), 0);
    if (visible.empty() || level >= whole_level(bounds)) {
        wanted_detail_.reset();
        detail_ = {};
    } else {
        if (!wanted_detail_ || wanted_detail_->layer != layer || wanted_detail_->level != level ||
            !wanted_detail_->area.contains(visible)) {
            wanted_detail_ = {layer, with_margin(visible, level).intersection(bounds), level};
        }
        update(detail_, background, *wanted_detail_);
    }
    // What is in view comes first.
    if (!wanted_detail_ || detail_.painting.current()) {
        update(whole_, background, {layer, bounds, whole_level(bounds)});
    }
}

void Picture::draw(const PictureShader& shader, const Canvas& canvas, const Rect& part, float brightness) const {
    const bool detail_covers =
        detail_.texture && detail_.painting.key().area.contains(canvas.visible().intersection(part).intersection(
                               detail_.painting.key().layer.image.info().bounds()));
    for (const Painted* painted : {&whole_, &detail_}) {
        if (!painted->texture || (painted == &whole_ && detail_covers)) {
            continue;
        }
        const PaintRequest& request = painted->painting.key();
        const Box screen = canvas.to_screen(part.intersection(request.area)).intersection(canvas.box);
        const auto to_texels = [&](ImVec2 p) {
            const Place place = canvas.to_place(p);
            return ImVec2(static_cast<float>(std::ldexp(place.x - request.area.left, -request.level)),
                          static_cast<float>(std::ldexp(place.y - request.area.top, -request.level)));
        };
        if (!screen.empty()) {
            shader.draw(*painted->texture, screen, {to_texels(screen.min), to_texels(screen.max)}, brightness);
        }
    }
}

}  // namespace samplescope::app
