#pragma once

#include "workers/training/batches.h"

#include <c10/core/Event.h>

namespace trainyard {

// Copies batches to the GPU on a separate stream, so that one batch is copied while the previous one is
// computed.
class BatchUpload {
public:
    BatchUpload();

    // The current stream may use the result until the next call.
    Batch send(const Batch& batch);

private:
    struct Slot {
        Batch rows;
        c10::Event used{c10::kCUDA};
        c10::Event filled{c10::kCUDA};
    };

    c10::Stream m_stream;
    std::array<Slot, 2> m_slots;
    std::size_t m_sent = 0;
};

} // namespace trainyard
