#include <samplescope/backend.h>

#include "cpu/filter/kernel_filter.h"
#include "cpu/strip_reducer.h"
#include "resource/for_each.h"

namespace samplescope {
namespace {

void copy_region(const Transfer& transfer, const Rect& part) {
    transfer.src.read_part(part, transfer.dst.shape().samples,
                           [&](int sample, int y) { return transfer.landing(sample, {part.left, y}); });
}

class CpuBackend final : public Backend {
public:
    [[nodiscard]] std::string name() const override { return "CPU"; }
    [[nodiscard]] std::string device() const override { return simd_target_name(); }

    Result<void> run(const Transfer& transfer) override {
        const PlaneShape& shape = transfer.src.shape();
        const auto for_each_part = [&](const auto& work) {
            transfer.dst.open_for_overwrite(transfer.area());
            for_each_strip(shape, transfer.rect,
                           [&](int strip) { work(transfer.rect.intersection(shape.strip_rect(strip))); });
        };
        if (transfer.reduction == Reduction::kernel) {
            for_each_part([&](const Rect& part) { apply_kernel(transfer, part); });
        } else if (transfer.reduction <= Reduction::sample0) {
            for_each_part([&](const Rect& part) { copy_region(transfer, part); });
        } else {
            for_each_part(StripReducer(transfer));
        }
        return {};
    }
};

}  // namespace

std::unique_ptr<Backend> make_cpu_backend() {
    return std::make_unique<CpuBackend>();
}

}  // namespace samplescope
