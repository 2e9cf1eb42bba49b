#include "workers/training/batch_upload.h"

#include "workers/runtimes/gpu.h"

#include <ATen/ops/empty_like.h>
#include <c10/core/StreamGuard.h>

namespace trainyard {

BatchUpload::BatchUpload() : m_stream(newGpuStream()) {}

Batch BatchUpload::send(const Batch& batch)
{
    const c10::Stream computing = currentGpuStream();
    m_slots.at((m_sent + 1) % 2).used.record(computing);
    Slot& slot = m_slots.at(m_sent++ % 2);
    if (!slot.rows.inputs.defined() || slot.rows.size() < batch.size()) {
        slot.rows = {at::empty_like(batch.inputs, batch.inputs.options().device(computing.device())),
                     at::empty_like(batch.targets, batch.targets.options().device(computing.device()))};
        // Work that is still queued may have had this memory.
        slot.used.record(computing);
    }
    Batch copy = slot.rows.part({0, batch.size()});
    {
        const c10::StreamGuard guard(m_stream);
        slot.used.block(m_stream);
        copy.inputs.copy_(batch.inputs, true);
        copy.targets.copy_(batch.targets, true);
        slot.filled.record(m_stream);
    }
    slot.filled.block(computing);
    return copy;
}

} // namespace trainyard
