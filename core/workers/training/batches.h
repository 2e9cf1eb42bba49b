#pragma once

#include "workers/runtimes/networks/network.h"
#include "workers/training/examples.h"
#include "workers/training/settings.h"

#include <future>

namespace trainyard {

struct Batch {
    at::Tensor inputs;  // one row per example
    at::Tensor targets; // class indices or standardised values, as floats

    std::int64_t size() const { return targets.size(0); }
    Batch part(Share share) const;
    // Does not wait for the copy.
    Batch on(at::Device device) const;
};

// Examples in their stored order, on the CPU.
Batch readBatch(const Examples& examples, const Network& network, Share range);

// Provides one worker's part of each step's batch. Meanwhile another thread gathers and augments the next
// batches, in pinned memory if they go to a GPU.
class BatchStream {
public:
    struct Split {
        int part = 0;
        int parts = 1;
        bool consecutive = true; // whether this worker takes every step
    };

    BatchStream(const Examples& examples, const Network& network, const DataOrder& order,
                const TrainingSettings& settings, Split split);

    // `coming` is the step that will be asked for next.
    Batch take(std::int64_t step, std::int64_t coming);

private:
    // Small batches are loaded many steps at a time, since a handover between threads costs more than loading
    // one.
    struct Block {
        std::int64_t index = -1;
        std::vector<Batch> batches;
    };

    Block load(std::int64_t index) const;

    const Examples& m_examples;
    const Network& m_network;
    DataOrder m_order;
    const TrainingSettings& m_settings;
    Split m_split;
    std::int64_t m_stepsPerBlock;
    Block m_current;
    std::future<Block> m_coming;
};

} // namespace trainyard
