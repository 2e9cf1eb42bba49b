#pragma once

#include <cstdint>
#include <span>
#include <vector>

namespace trainyard {

// Boosted trees in a form that is scored without branches. An ensemble has thousands of trees, which
// LightGBM's own files hold in several times the room and score several times slower.
struct Forest {
    // A row goes on to `next`, or to the node after that if its value in `slot` is above `value`. Slot 1 + 2i
    // has input i with missing values below all others, and slot 2 + 2i with them above. A leaf has slot 0,
    // which is above nothing, and is its own `next`.
    struct Node {
        float value = 0;
        std::int32_t slot = 0;
        std::int32_t next = 0;
    };

    std::vector<Node> nodes;
    std::vector<std::int32_t> roots; // tree t adds to output t % outputs

    void keepFirst(std::size_t trees);
    // Whether every path ends in a leaf, and reads only these inputs.
    bool isSound(std::size_t inputs) const;
    // Adds to `sums`, which has the outputs row by row.
    void addOutputs(std::span<const float> inputs, std::size_t width, std::span<float> sums) const;
};

} // namespace trainyard
