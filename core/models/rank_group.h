#pragma once

#include <ATen/core/Tensor.h>

#include <functional>

namespace trainyard {

// The processes that train one model together, as $RANK and $WORLD_SIZE describe them.
class RankGroup {
public:
    // Waits for the other ranks.
    RankGroup();

    int rank() const { return m_rank; }
    int size() const { return m_size; }
    bool isLeader() const { return m_rank == 0; }

    // Replaces `values` with their sum over all ranks. Every rank must make the same calls in the same order.
    void sum(const at::Tensor& values) const;

    // This rank's part of `count` rows, as a start and a length. It may be empty.
    std::pair<std::int64_t, std::int64_t> share(std::int64_t count) const
    {
        const std::int64_t start = count * m_rank / m_size;
        return {start, count * (m_rank + 1) / m_size - start};
    }

private:
    int m_rank;
    int m_size;
    std::function<void(const at::Tensor&)> m_allReduce;
};

} // namespace trainyard
