#pragma once

#include "gl/state_guard.h"

#include <functional>
#include <vector>

namespace samplescope::gl {

/// While it lives, the state that bears on a draw, a blit or a pixel transfer is neutral, and texture unit 0
/// is active. The caller's state comes back afterwards, whatever this folder's code did to it.
class DefaultState {
public:
    DefaultState();
    DefaultState(const DefaultState&) = delete;
    DefaultState& operator=(const DefaultState&) = delete;
    ~DefaultState();

private:
    void reset_bindings();
    void reset_switches();
    void reset_output();
    void reset_pixel_store();

    StateGuard shader_inputs_;
    TightUnpacking unpacking_;
    std::vector<std::function<void()>> restorers_;
};

}  // namespace samplescope::gl
