#pragma once

#include "ui/panes/picture.h"
#include "ui/panes/pointer.h"

namespace samplescope::app {

/// The middle of the window: the source and the results, with one zoom and pan.
class PaneArea {
public:
    explicit PaneArea(Background& background) : background_(background) {}

    /// Fills `area` of the current window. A sheet has titles in place of controls, and takes no input.
    void draw(const Frame& frame, const Box& area, bool as_sheet = false);

    /// What the source pane has painted, or has failed to; nothing before that.
    [[nodiscard]] Image painted_source() const { return source_.layer.painted_image(); }

    /// Every pane shows the document as it is.
    [[nodiscard]] bool is_up_to_date() const { return up_to_date_; }

private:
    struct Pictures {
        Picture backdrop;
        Picture layer;
        bool used = false;
    };

    void aim_camera(const Frame& frame);
    void draw_panes(const Frame& frame, const Box& area);
    void draw_source(const Frame& frame, const Box& strip, const Canvas& canvas);
    void draw_result(const Frame& frame, const Box& strip, const Canvas& canvas, int index);
    void draw_decompressed(const Frame& frame, const Box& strip, const Canvas& canvas, int index);
    void draw_comparison(const Frame& frame, const Box& strip, const Canvas& canvas);

    /// Keeps the pictures, and has them follow the canvas. Those that miss a frame are freed.
    void paint(const Canvas& canvas, const Shown& shown, Pictures& pictures);
    void draw_shown(const Canvas& canvas, const Shown& shown, const Pictures& pictures) const;
    void take_input(const Frame& frame, const std::string& name, const Canvas& canvas, const Shown& shown, Drags drags);

    Background& background_;
    PictureShader shader_;
    Pointer pointer_;
    Pictures source_;
    Pictures difference_;
    std::array<Pictures, max_panes> results_;
    Rect bounds_;
    ImVec2 room_;  // What the panes would have without bars, which therefore never rearrange them.
    float footer_height_ = 0;
    bool fitted_ = true;
    bool as_sheet_ = false;
    bool up_to_date_ = false;
};

}  // namespace samplescope::app
