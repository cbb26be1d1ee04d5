#pragma once

#include "model/paint/painter.h"
#include "model/work/background.h"
#include "ui/panes/picture_shader.h"

namespace samplescope::app {

/// Keeps a layer on the screen in two textures, painted in the background: a small one of the whole image,
/// and one of the part in view at the detail that the zoom needs. Their size follows the pane, not the image.
class Picture {
public:
    /// Starts the painting that the canvas needs, and uploads what is done. No image frees the textures.
    void update(Background& background, const Layer& layer, const Canvas& canvas);

    /// Draws the pixels of `part` that are painted so far.
    void draw(const PictureShader& shader, const Canvas& canvas, const Rect& part, float brightness = 1) const;

    [[nodiscard]] const Result<void>& status() const { return status_; }
    /// Something is on the screen, though it may be out of date.
    [[nodiscard]] bool has_pixels() const { return whole_.texture || detail_.texture; }
    /// The image of the last painting that has ended, even in an error.
    [[nodiscard]] const Image& painted_image() const { return painted_image_; }
    /// What is in view is painted as the last `update` asked.
    [[nodiscard]] bool is_current() const { return (wanted_detail_ ? detail_ : whole_).painting.current(); }

private:
    struct Painted {
        Latest<PaintRequest, std::vector<std::byte>> painting;
        std::unique_ptr<Texture> texture;
    };

    void update(Painted& painted, Background& background, const PaintRequest& request);

    Painted whole_;
    Painted detail_;
    std::optional<PaintRequest> wanted_detail_;
    Image painted_image_;
    Result<void> status_;
};

}  // namespace samplescope::app
