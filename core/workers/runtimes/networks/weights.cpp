#include "workers/runtimes/networks/weights.h"

#include "base/error.h"
#include "base/text.h"

#include <ATen/ops/zeros.h>
#include <c10/core/GradMode.h>

#include <algorithm>

namespace trainyard {
namespace {

// Kernels want their operands to start on a cache line.
std::int64_t paddedSize(const at::Tensor& tensor)
{
    constexpr std::int64_t kAlignment = 16;
    return (tensor.numel() + kAlignment - 1) / kAlignment * kAlignment;
}

// With the same order of dimensions in memory.
at::Tensor viewLike(const at::Tensor& tensor, const at::Tensor& flat, std::int64_t offset)
{
    if (!tensor.is_non_overlapping_and_dense())
        return flat.narrow(0, offset, tensor.numel()).view(tensor.sizes());
    return flat.as_strided(tensor.sizes(), tensor.strides(), flat.storage_offset() + offset);
}

} // namespace

// A module may have one tensor under several names.
bool Weights::isNew(const std::string& name, const at::Tensor& tensor)
{
    const bool known =
        std::ranges::any_of(m_byName, [&](const auto& entry) { return entry.second.is_same(tensor); });
    m_byName[name] = tensor;
    tensor.requires_grad_(false);
    return !known;
}

at::Tensor Weights::addLearned(const std::string& name, const at::Tensor& tensor)
{
    if (isNew(name, tensor))
        m_learned.push_back(tensor);
    return tensor;
}

at::Tensor Weights::addTracked(const std::string& name, const at::Tensor& tensor)
{
    if (isNew(name, tensor))
        m_tracked.push_back(tensor);
    return tensor;
}

void Weights::addFrozen(const std::string& name, const at::Tensor& tensor)
{
    isNew(name, tensor);
}

void Weights::pack(at::Device device, at::ScalarType precision)
{
    for (const auto& [name, tensor] : m_byName)
        tensor.set_data(tensor.to(device, tensor.is_floating_point() ? precision : tensor.scalar_type()));
    std::int64_t size = 0;
    for (const auto& tensor : m_learned)
        size += paddedSize(tensor);
    m_flat = at::zeros({size}, at::TensorOptions(device).dtype(precision));
    std::int64_t offset = 0;
    for (const auto& tensor : m_learned) {
        tensor.set_data(viewLike(tensor, m_flat, offset).copy_(tensor));
        offset += paddedSize(tensor);
    }
}

std::int64_t Weights::learnedCount() const
{
    std::int64_t count = 0;
    for (const auto& tensor : m_learned)
        count += tensor.numel();
    return count;
}

std::string Weights::nameOf(const at::Tensor& tensor) const
{
    const auto found =
        std::ranges::find_if(m_byName, [&](const auto& entry) { return entry.second.is_same(tensor); });
    return found == m_byName.end() ? "" : found->first;
}

void Weights::collectGradientsIn(const at::Tensor& gradients)
{
    for (auto& tensor : m_learned) {
        tensor.requires_grad_(true);
        // Unlike a view, it has a version counter of its own.
        tensor.mutable_grad() = viewLike(tensor, gradients, tensor.storage_offset()).variable_data();
    }
}

NamedTensors Weights::snapshot(Part part) const
{
    NamedTensors copies = part == Part::All ? m_frozenCopies : NamedTensors();
    for (const auto& [name, tensor] : m_byName) {
        const auto isIt = [&, &own = tensor](const at::Tensor& other) { return other.is_same(own); };
        const bool frozen = std::ranges::none_of(m_learned, isIt) && std::ranges::none_of(m_tracked, isIt);
        if (copies.contains(name) || (frozen && part == Part::Changing))
            continue;
        copies[name] = tensor.detach().to(at::kCPU, tensor.scalar_type(), false, true);
        if (frozen)
            m_frozenCopies[name] = copies[name];
    }
    return copies;
}

void Weights::load(const NamedTensors& stored) const
{
    const c10::NoGradGuard noGradients;
    m_frozenCopies.clear();
    for (const auto& [name, tensor] : m_byName) {
        const auto found = stored.find(name);
        if (found == stored.end() || found->second.sizes() != tensor.sizes())
            throw badInput(phrase("The model's weights do not match its manifest at %1.", name));
        tensor.copy_(found->second);
    }
}

} // namespace trainyard
