#pragma once

#include <ATen/core/Tensor.h>

#include <functional>

namespace c10d {
class Backend;
}

namespace trainyard {

// A c10d process group among some of a step's processes: Gloo for tensors on the CPU, NCCL for a GPU's.
class RankLink {
public:
    // Waits until the transfer is complete. On a GPU, it makes the current stream wait instead.
    using Pending = std::function<void()>;

    // The members meet under `name`.
    RankLink(const std::string& name, int rank, int size, at::Device device = at::kCPU);

    // Every member must start the same sums in the same order.
    Pending startSum(const at::Tensor& values) const;
    Pending startSend(const at::Tensor& values, int to) const;
    Pending startReceive(const at::Tensor& values, int from) const;

    void send(const at::Tensor& values, int to) const { startSend(values, to)(); }
    void receive(const at::Tensor& values, int from) const { startReceive(values, from)(); }
    // Returns the sender.
    int receiveFromAny(const at::Tensor& values) const;

private:
    std::shared_ptr<c10d::Backend> m_group;
};

// What each member of a ring sends in an all-reduce of that many bytes.
constexpr double ringBytes(double bytes, int members)
{
    return 2 * bytes * (members - 1) / members;
}

} // namespace trainyard
