// The areas that the window is divided into.
#pragma once

#include "ui/widgets/box.h"

#include <functional>

namespace samplescope::app {

using Drawing = std::function<void()>;

/// Covers the whole display, with no padding and no background.
void backdrop(const char* name, ImGuiWindowFlags flags, const Drawing& content);

enum class Scrolls : bool { no, yes };

void region(const char* name, const Box& box, ImVec2 padding, Scrolls scrolls, const Drawing& content);

/// As wide as the current window and as high as its content. The cursor ends right below it.
void bar(const char* name, ImVec2 padding, ImU32 background, const Drawing& content);

/// Draws and takes input within the box only.
void clipped(const Box& box, const Drawing& content);

}  // namespace samplescope::app
