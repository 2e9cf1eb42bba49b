#include "workers/training/batches.h"

#include "model_format/mixing.h"

#include <ATen/ops/empty.h>
#include <c10/core/DeviceGuard.h>

#include <numeric>

namespace trainyard {
namespace {

Batch emptyBatch(const Network& network, std::int64_t rows)
{
    const bool pinned = !network.weights().flat().is_cpu();
    return {network.emptyInputs(rows, pinned), at::empty({rows}, at::TensorOptions().pinned_memory(pinned))};
}

char* inputsAt(const Batch& batch, std::int64_t row)
{
    return static_cast<char*>(batch.inputs.mutable_data_ptr()) +
           row * batch.inputs.stride(0) * batch.inputs.element_size();
}

// Mirrored and moved as `chance` decides. What moves in from outside is black.
void copyAugmented(const char* from, char* to, at::IntArrayRef shape, const TrainingSettings& settings,
                   std::uint64_t chance)
{
    const std::int64_t height = shape[0];
    const std::int64_t width = shape[1];
    const std::int64_t channels = shape[2];
    const auto offset = [&](int axis) {
        return static_cast<std::int64_t>(mixed(chance, axis) %
                                         static_cast<std::uint64_t>(2 * settings.shift + 1)) -
               settings.shift;
    };
    const bool mirrored = settings.flips && chance % 2 == 1;
    const std::int64_t down = offset(0);
    const std::int64_t right = offset(1);
    std::fill_n(to, height * width * channels, 0);
    for (std::int64_t y = std::max<std::int64_t>(down, 0); y < std::min(height, height + down); ++y) {
        for (std::int64_t x = std::max<std::int64_t>(right, 0); x < std::min(width, width + right); ++x) {
            const std::int64_t source = (y - down) * width + (mirrored ? width - 1 - (x - right) : x - right);
            for (std::int64_t channel = 0; channel < channels; ++channel)
                to[(y * width + x) * channels + channel] = from[source * channels + channel];
        }
    }
}

std::int64_t stepsPerBlock(const Examples& examples, const DataOrder& order, int parts)
{
    constexpr std::int64_t kBlockBytes = 2 << 20;
    constexpr std::int64_t kMostSteps = 256;
    const std::int64_t rows = Share::of(order.sizeOfBatch(0), 0, parts).count;
    return std::clamp<std::int64_t>(kBlockBytes / (rows * static_cast<std::int64_t>(examples.inputBytes())),
                                    1, kMostSteps);
}

} // namespace

Batch Batch::part(Share share) const
{
    if (share.count == size())
        return *this;
    return {inputs.narrow(0, share.start, share.count), targets.narrow(0, share.start, share.count)};
}

Batch Batch::on(at::Device device) const
{
    if (device.is_cpu())
        return *this;
    return {inputs.to(device, true), targets.to(device, true)};
}

Batch readBatch(const Examples& examples, const Network& network, Share range)
{
    Batch batch = emptyBatch(network, range.count);
    std::vector<std::int64_t> chosen(static_cast<std::size_t>(range.count));
    std::iota(chosen.begin(), chosen.end(), range.start);
    examples.copyInputs(chosen, inputsAt(batch, 0));
    for (std::int64_t row = 0; row < range.count; ++row)
        batch.targets.mutable_data_ptr<float>()[row] = examples.target(range.start + row);
    return batch;
}

BatchStream::BatchStream(const Examples& examples, const Network& network, const DataOrder& order,
                         const TrainingSettings& settings, Split split)
    : m_examples(examples),
      m_network(network),
      m_order(order),
      m_settings(settings),
      m_split(split),
      m_stepsPerBlock(split.consecutive ? stepsPerBlock(examples, order, split.parts) : 1)
{
    examples.expectRandomAccess();
}

Batch BatchStream::take(std::int64_t step, std::int64_t coming)
{
    if (const std::int64_t index = step / m_stepsPerBlock; index != m_current.index) {
        if (m_coming.valid())
            m_current = m_coming.get();
        if (index != m_current.index)
            m_current = load(index);
        m_coming = std::async(std::launch::async, [this, next = std::max(index + 1, coming / m_stepsPerBlock),
                                                   device = m_network.weights().flat().device()] {
            // Pinning memory would otherwise open a context on the first GPU.
            const c10::DeviceGuard guard(device);
            return load(next);
        });
    }
    return m_current.batches[static_cast<std::size_t>(step % m_stepsPerBlock)];
}

BatchStream::Block BatchStream::load(std::int64_t index) const
{
    const std::int64_t mostRows = Share::of(m_order.sizeOfBatch(0), 0, m_split.parts).count;
    const Batch all = emptyBatch(m_network, mostRows * m_stepsPerBlock);
    const bool augments = m_settings.flips || m_settings.shift > 0;
    auto* const targets = all.targets.mutable_data_ptr<float>();
    Block block{index};
    std::vector<std::int64_t> chosen;
    std::string plain;
    for (std::int64_t step = index * m_stepsPerBlock; step < (index + 1) * m_stepsPerBlock; ++step) {
        const Share share = Share::of(m_order.sizeOfBatch(step), m_split.part, m_split.parts);
        const std::int64_t first = step % m_stepsPerBlock * mostRows;
        chosen.clear();
        for (std::int64_t row = 0; row < share.count; ++row) {
            chosen.push_back(m_order.example(step, share.start + row));
            targets[first + row] = m_examples.target(chosen.back());
        }
        m_examples.copyInputs(chosen, inputsAt(all, first));
        for (std::int64_t row = 0; augments && row < share.count; ++row) {
            char* const pixels = inputsAt(all, first + row);
            plain.assign(pixels, m_examples.inputBytes());
            copyAugmented(plain.data(), pixels, all.inputs.sizes().slice(1), m_settings,
                          mixed(m_order.seed, step, chosen[static_cast<std::size_t>(row)]));
        }
        block.batches.push_back(all.part({first, share.count}));
    }
    return block;
}

} // namespace trainyard
