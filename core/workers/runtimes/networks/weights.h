#pragma once

#include "workers/runtimes/safetensors.h"

namespace trainyard {

// A network's tensors. Those that are learned end up as views of one flat buffer, so that the optimiser and
// the exchange of gradients each take one call however many layers there are.
class Weights {
public:
    // The caller's handle stays valid, and follows the tensor into the buffer.
    at::Tensor addLearned(const std::string& name, const at::Tensor& tensor);
    // Adds a tensor that the forward pass changes, such as batch norm's statistics.
    at::Tensor addTracked(const std::string& name, const at::Tensor& tensor);
    void addFrozen(const std::string& name, const at::Tensor& tensor);
    // Call it once, after the last tensor is added.
    void pack(at::Device device, at::ScalarType precision);

    const at::Tensor& flat() const { return m_flat; }
    const std::vector<at::Tensor>& learned() const { return m_learned; }
    const std::vector<at::Tensor>& tracked() const { return m_tracked; }
    std::int64_t learnedCount() const;
    // The first of the tensor's names.
    std::string nameOf(const at::Tensor& tensor) const;
    // Makes backward passes add into `gradients`, which starts with the layout of flat().
    void collectGradientsIn(const at::Tensor& gradients);

    enum class Part : std::uint8_t { All, Changing };
    // Returns copies on the CPU. Frozen tensors are copied only once, and snapshots share those copies.
    NamedTensors snapshot(Part part = Part::All) const;
    void load(const NamedTensors& stored) const;

private:
    bool isNew(const std::string& name, const at::Tensor& tensor);

    NamedTensors m_byName;
    mutable NamedTensors m_frozenCopies;
    std::vector<at::Tensor> m_learned; // in the order of the forward pass
    std::vector<at::Tensor> m_tracked;
    at::Tensor m_flat;
};

} // namespace trainyard
