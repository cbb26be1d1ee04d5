#include "model/document/history.h"

#include <samplescope/compression.h>

#include <set>

namespace samplescope::app {
namespace {

constexpr std::size_t max_steps = 200;

}  // namespace

void History::record(Content before, std::uint64_t memory_budget) {
    future_.clear();
    past_.push_back(std::move(before));

    std::set<const Resource*> counted;
    std::uint64_t bytes = 0;
    std::size_t kept = 0;
    for (auto step = past_.rbegin(); step != past_.rend() && kept < max_steps; ++step, ++kept) {
        for (const Surface& surface : step->surfaces) {
            // The newest step is always kept, and mostly shares its surfaces with the document.
            if (counted.insert(surface.resource.get()).second && kept > 0) {
                bytes += bytes_held(*surface.resource).actual;
            }
        }
        if (bytes > memory_budget) {
            break;
        }
    }
    past_.erase(past_.begin(), past_.end() - static_cast<std::ptrdiff_t>(kept));
}

void History::step(std::deque<Content>& from, std::deque<Content>& to, Content& content) {
    if (!from.empty()) {
        to.push_back(std::move(content));
        content = std::move(from.back());
        from.pop_back();
    }
}

}  // namespace samplescope::app
