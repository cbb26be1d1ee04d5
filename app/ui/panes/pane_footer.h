#pragma once

#include "ui/frame.h"
#include "ui/widgets/box.h"

namespace samplescope::app {

/// The figures of A against B, and the legends, in a strip below the panes where they hide no pixel.
class Footer {
public:
    /// Lays it out in as many lines as it needs. Needs a source.
    Footer(const Frame& frame, float width);

    /// 0 where it has nothing to say.
    [[nodiscard]] float height() const;
    void draw(const Box& strip) const;

    struct Item {
        std::string text;
        ImU32 color = colors::dim;
        std::optional<ImU32> swatch{};
        Font font = Font::note;
        ImVec2 at{};
    };

private:
    /// A group starts a line of its own unless all of it fits on the current one.
    void add(std::vector<Item> group);

    float room_;
    ImVec2 pen_;
    std::vector<Item> items_;
};

}  // namespace samplescope::app
