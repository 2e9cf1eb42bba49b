#pragma once

#include "base/files.h"

#include <memory>
#include <span>

namespace trainyard {

// All-reduce among the processes of one host, with no system call while they keep pace with each other.
// Values are added in the order of the ranks, so all get the same bits, in every run.
class SharedMemoryGroup {
public:
    // Waits for the other ranks.
    SharedMemoryGroup(int rank, int size);

    // For float and double.
    template <typename Value>
    void sum(std::span<Value> values);

private:
    template <typename Value>
    void sumPiece(std::span<Value> values);
    void waitForAll();

    int m_rank;
    int m_size;
    bool m_spins; // only when each rank can have a CPU to itself
    std::shared_ptr<char> m_memory;
    std::size_t m_pieces = 0;
};

} // namespace trainyard
