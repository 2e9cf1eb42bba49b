#include "workers/runtimes/ensembles/forest.h"

#include <algorithm>
#include <array>
#include <cmath>

namespace trainyard {
namespace {

// Walking several trees in step hides the wait for each one's next node.
constexpr std::size_t kTreesAtOnce = 16;
using Walk = std::array<std::int32_t, kTreesAtOnce>;

Walk leavesOf(const Forest::Node* nodes, Walk places, const float* slots)
{
    for (std::int32_t open = 1; open != 0;) {
        open = 0;
#pragma GCC unroll 8
        for (std::int32_t& place : places) {
            const Forest::Node& node = nodes[place];
            open |= node.slot;
            place = node.next + (slots[node.slot] > node.value ? 1 : 0);
        }
    }
    return places;
}

} // namespace

void Forest::keepFirst(std::size_t trees)
{
    if (trees >= roots.size())
        return;
    nodes.resize(static_cast<std::size_t>(roots[trees]));
    nodes.shrink_to_fit();
    roots.resize(trees);
}

bool Forest::isSound(std::size_t inputs) const
{
    const auto count = std::ssize(nodes);
    for (std::int32_t place = 0; const Node& node : nodes) {
        if (node.slot == 0 ? node.next != place
                           : node.slot < 0 || static_cast<std::size_t>(node.slot) > 2 * inputs ||
                                 node.next <= place || node.next >= count - 1)
            return false;
        ++place;
    }
    return std::ranges::all_of(roots, [&](std::int32_t root) { return root >= 0 && root < count; });
}

void Forest::addOutputs(std::span<const float> inputs, std::size_t width, std::span<float> sums) const
{
    const std::size_t rows = inputs.size() / width;
    const std::size_t outputs = sums.size() / rows;
    const std::size_t stride = 1 + 2 * width;
    std::vector<float> slots(rows * stride, -HUGE_VALF);
    for (std::size_t row = 0; row < rows; ++row) {
        for (std::size_t input = 0; input < width; ++input) {
            const float value = inputs[row * width + input];
            slots[row * stride + 1 + 2 * input] = std::isnan(value) ? -HUGE_VALF : value;
            slots[row * stride + 2 + 2 * input] = std::isnan(value) ? HUGE_VALF : value;
        }
    }
    for (std::size_t first = 0; first < roots.size(); first += kTreesAtOnce) {
        const std::size_t trees = std::min(kTreesAtOnce, roots.size() - first);
        Walk start{};
        std::array<std::size_t, kTreesAtOnce> output{};
        for (std::size_t tree = 0; tree < kTreesAtOnce; ++tree) {
            start[tree] = roots[first + std::min(tree, trees - 1)];
            output[tree] = (first + tree) % outputs;
        }
        for (std::size_t row = 0; row < rows; ++row) {
            const Walk leaves = leavesOf(nodes.data(), start, &slots[row * stride]);
            for (std::size_t tree = 0; tree < trees; ++tree)
                sums[row * outputs + output[tree]] += nodes[static_cast<std::size_t>(leaves[tree])].value;
        }
    }
}

} // namespace trainyard
