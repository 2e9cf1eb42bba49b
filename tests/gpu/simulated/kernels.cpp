// Takes the CUDA dispatch key, which a CPU build of libtorch leaves free.
#include "gpu/simulated/tensors.h"

#include "base/text.h"

#include <ATen/EmptyTensor.h>
#include <ATen/core/dispatch/Dispatcher.h>
#include <ATen/ops/_reshape_alias_native.h>
#include <ATen/ops/as_strided_native.h>
#include <ATen/ops/empty.h>
#include <ATen/ops/from_blob.h>
#include <ATen/ops/unfold_native.h>
#include <ATen/ops/view_native.h>
#include <torch/library.h>

namespace trainyard::simulated {
namespace {

using Memory = std::shared_ptr<Allocation>;

struct Bytewise : c10::Allocator {
    void copy_data(void* to, const void* from, std::size_t count) const override
    {
        default_copy_data(to, from, count);
    }
};

struct DeviceAllocator : Bytewise {
    c10::DataPtr allocate(std::size_t size) override
    {
        const std::scoped_lock lock(Machine::get().mutex);
        const Memory memory = Machine::get().allocate(size);
        return {memory->bytes.get(), new Memory(memory), release, chosenDevice};
    }

    static void release(void* context)
    {
        const std::scoped_lock lock(Machine::get().mutex);
        const std::unique_ptr<Memory> memory(static_cast<Memory*>(context));
        Machine::get().release(**memory);
    }
};

struct PinnedAllocator : Bytewise {
    c10::DataPtr allocate(std::size_t size) override
    {
        const std::scoped_lock lock(mutex);
        void* bytes = std::malloc(size + 1);
        sizes[static_cast<const char*>(bytes)] = size + 1;
        return {bytes, bytes, release, c10::kCPU};
    }

    static void release(void* bytes)
    {
        const std::scoped_lock lock(mutex);
        sizes.erase(static_cast<const char*>(bytes));
        std::free(bytes);
    }

    static inline std::mutex mutex;
    static inline auto& sizes = *new std::map<const char*, std::size_t, std::greater<>>;
};

DeviceAllocator deviceAllocator;
const c10::DispatchKeySet kKeys(c10::DispatchKey::CUDA);

at::Tensor emptyTensor(at::IntArrayRef sizes, std::optional<at::ScalarType> type,
                       std::optional<at::Layout> /*layout*/, std::optional<at::Device> /*device*/,
                       std::optional<bool> /*pinned*/, std::optional<at::MemoryFormat> format)
{
    return at::detail::empty_generic(sizes, &deviceAllocator, kKeys, type.value_or(at::kFloat), format);
}

at::Tensor emptyStrided(at::IntArrayRef sizes, at::IntArrayRef strides, std::optional<at::ScalarType> type,
                        std::optional<at::Layout> /*layout*/, std::optional<at::Device> /*device*/,
                        std::optional<bool> /*pinned*/)
{
    return at::detail::empty_strided_generic(sizes, strides, &deviceAllocator, kKeys,
                                             type.value_or(at::kFloat));
}

// NOLINTBEGIN(bugprone-return-const-ref-from-parameter): the signature is libtorch's.
const at::Tensor& resizeTensor(const at::Tensor& tensor, at::IntArrayRef sizes,
                               std::optional<at::MemoryFormat> format)
{
    if (tensor.sizes() == sizes)
        return tensor;
    const at::Tensor fresh = emptyTensor(sizes, tensor.scalar_type(), {}, {}, {}, format);
    if (fresh.numel() > tensor.numel())
        tensor.unsafeGetTensorImpl()->set_storage_keep_dtype(fresh.storage());
    tensor.unsafeGetTensorImpl()->set_sizes_and_strides(fresh.sizes(), fresh.strides());
    return tensor;
}
// NOLINTEND(bugprone-return-const-ref-from-parameter)

at::Tensor& copyTensor(at::Tensor& to, const at::Tensor& from, bool mayGoOn)
{
    Machine& machine = Machine::get();
    const std::scoped_lock lock(machine.mutex);
    const at::Tensor& hosts = to.is_cpu() ? to : from;
    const bool waits = hosts.is_cpu() && !(mayGoOn && isPinned(hosts.const_data_ptr()));
    TORCH_CHECK(!(hosts.is_cpu() && machine.isRecording()), "called a synchronizing CUDA operation");
    Kernel kernel{"a copy", {}, [target = onHost(to), source = onHost(from)] { target.copy_(source); }};
    for (const at::Tensor* tensor : {static_cast<const at::Tensor*>(&to), &from}) {
        if (!tensor->is_cpu())
            kernel.regions.push_back(regionOf(*tensor, tensor == &to));
    }
    machine.prepare(kernel.regions);
    kernel.run();
    machine.queue(kernel);
    if (waits) {
        machine.waitOnHost(machine.progressOf(Machine::currentStream));
    } else if (to.is_cpu()) {
        // Whoever reads too soon finds nothing of use.
        machine.whenDone([target = onHost(to), values = to.clone()] { target.copy_(values); });
        to.fill_(to.is_floating_point() ? at::Scalar(NAN) : at::Scalar(-1));
    } else if (from.is_cpu()) {
        ++machine.counts[phrase("uploads_on_stream_%1", Machine::currentStream)];
        machine.whenDone([source = from, values = from.clone()] {
            if (!source.equal(values))
                Machine::fail("pinned memory was changed while it was being copied");
        });
    }
    return to;
}

// One call of an operator, on the CPU's kernel.
class Call {
public:
    Call(const c10::OperatorHandle& op, torch::jit::Stack& stack) : m_op(op), m_stack(stack) {}

    void run()
    {
        const auto& schema = m_op.schema();
        const torch::jit::Stack given = torch::jit::pop(m_stack, schema.arguments().size());
        torch::jit::Stack arguments;
        for (std::size_t place = 0; place < given.size(); ++place) {
            const c10::Argument& declared = schema.arguments()[place];
            // Batch norm changes its statistics without saying so.
            m_writes = (declared.alias_info() && declared.alias_info()->isWrite()) ||
                       (schema.name() == "aten::native_batch_norm" && declared.name().starts_with("running"));
            m_isOut = declared.is_out();
            arguments.push_back(forHost(given[place]));
        }
        m_machine.prepare(m_regions);
        torch::jit::Stack results = arguments;
        m_op.callBoxed(results);

        for (const auto& [out, computed] : m_resized)
            place(resizeTensor(out, computed.sizes(), {}), computed);
        bool readsValues = schema.name() == "aten::nonzero" || schema.name() == "aten::masked_select";
        for (std::size_t place = 0; place < results.size(); ++place) {
            readsValues = readsValues || !(results[place].isTensor() || results[place].isTensorList());
            m_stack.push_back(forDevice(results[place], place, given));
        }
        TORCH_CHECK(!(readsValues && m_machine.isRecording()), "called a synchronizing CUDA operation");
        m_machine.queue(
            {schema.name(), m_regions, [op = m_op, arguments, fresh = m_fresh, resized = m_placed] {
                 torch::jit::Stack again = arguments;
                 op.callBoxed(again);
                 for (const auto& [place, memory] : fresh)
                     memory.copy_(again[place].toTensor());
                 for (const auto& [memory, computed] : resized)
                     memory.copy_(computed);
             }});
        if (readsValues)
            m_machine.waitOnHost(m_machine.progressOf(Machine::currentStream));
    }

private:
    at::Tensor tensorForHost(const at::Tensor& tensor)
    {
        if (!tensor.defined())
            return tensor;
        if (tensor.is_cpu()) {
            TORCH_CHECK(tensor.dim() == 0, "Expected all tensors to be on the same device, in ",
                        m_op.schema().name());
            return tensor.unsafeGetTensorImpl()->is_wrapped_number() ? tensor : tensor.detach().clone();
        }
        if (m_isOut && tensor.numel() == 0)
            return m_resized.emplace_back(tensor, at::empty({0}, tensor.scalar_type())).second;
        m_regions.push_back(regionOf(tensor, m_writes));
        return onHost(tensor);
    }

    c10::IValue forHost(const c10::IValue& value)
    {
        if (value.isTensor())
            return tensorForHost(value.toTensor());
        if (value.isDevice())
            return c10::Device(c10::kCPU);
        if (!value.isTensorList())
            return value;
        c10::List<at::Tensor> tensors;
        for (const auto& tensor : value.toTensorVector())
            tensors.push_back(tensorForHost(tensor));
        return tensors;
    }

    void place(const at::Tensor& memory, const at::Tensor& computed)
    {
        m_regions.push_back(regionOf(memory, true));
        m_placed.emplace_back(onHost(memory).copy_(computed), computed);
    }

    c10::IValue forDevice(const c10::IValue& result, std::size_t place, const torch::jit::Stack& given)
    {
        const auto& schema = m_op.schema();
        if (const c10::AliasInfo* alias = schema.returns()[place].alias_info()) {
            TORCH_CHECK(alias->isWrite(), "The simulated GPU lacks the view ", schema.name());
            const auto same = std::ranges::find_if(schema.arguments(), [&](const c10::Argument& argument) {
                return argument.alias_info() && *argument.alias_info() == *alias;
            });
            return given.at(same - schema.arguments().begin());
        }
        TORCH_CHECK(!result.isTensorList(), "The simulated GPU lacks ", schema.name());
        if (!result.isTensor() || !result.toTensor().defined())
            return result;
        const at::Tensor& computed = result.toTensor();
        const at::Tensor memory =
            emptyStrided(computed.sizes(), computed.strides(), computed.scalar_type(), {}, {}, {});
        m_regions.push_back(regionOf(memory, true));
        m_fresh.emplace_back(place, onHost(memory).copy_(computed));
        return memory;
    }

    Machine& m_machine = Machine::get();
    const c10::OperatorHandle& m_op;
    torch::jit::Stack& m_stack;
    bool m_writes = false;
    bool m_isOut = false;
    std::vector<Region> m_regions;
    std::vector<std::pair<at::Tensor, at::Tensor>> m_resized; // an empty `out`, and the CPU's in its place
    std::vector<std::pair<at::Tensor, at::Tensor>> m_placed;
    std::vector<std::pair<std::size_t, at::Tensor>> m_fresh;
};

void computeOnHost(const c10::OperatorHandle& op, torch::jit::Stack* stack)
{
    const std::scoped_lock lock(Machine::get().mutex);
    Call(op, *stack).run();
}

} // namespace

at::Tensor onHost(const at::Tensor& tensor)
{
    if (tensor.is_cpu())
        return tensor;
    const Memory& memory = *static_cast<Memory*>(tensor.storage().data_ptr().get_context());
    return at::from_blob(
        memory->bytes.get() + tensor.storage_offset() * tensor.element_size(), tensor.sizes(),
        tensor.strides(), [bytes = memory->bytes](void*) {}, at::TensorOptions(tensor.scalar_type()));
}

Region regionOf(const at::Tensor& tensor, bool writes)
{
    const auto begin = static_cast<std::size_t>(tensor.storage_offset() * tensor.element_size());
    return {*static_cast<Memory*>(tensor.storage().data_ptr().get_context()), begin,
            begin + at::detail::computeStorageNbytes(tensor.sizes(), tensor.strides(), tensor.element_size()),
            writes};
}

c10::Allocator* pinnedAllocator()
{
    static PinnedAllocator allocator;
    return &allocator;
}

bool isPinned(const void* address)
{
    const std::scoped_lock lock(PinnedAllocator::mutex);
    const auto* byte = static_cast<const char*>(address);
    const auto found = PinnedAllocator::sizes.lower_bound(byte);
    return found != PinnedAllocator::sizes.end() && byte < found->first + found->second;
}

TORCH_LIBRARY_IMPL(aten, CUDA, library)
{
    library.impl("empty.memory_format", emptyTensor);
    library.impl("empty_strided", emptyStrided);
    library.impl("resize_", resizeTensor);
    library.impl("copy_", copyTensor);
    library.impl("as_strided", at::native::as_strided_tensorimpl);
    library.impl("view", at::native::view);
    library.impl("unfold", at::native::unfold);
    library.impl("_reshape_alias", at::native::_reshape_alias);
    // libtorch would choose among CUDA's own ways.
    for (const char* name : {"convolution", "convolution_backward"})
        library.impl(name, torch::CppFunction::makeFromBoxedFunction<&computeOnHost>());
}

TORCH_LIBRARY_IMPL(_, CUDA, library)
{
    library.fallback(torch::CppFunction::makeFromBoxedFunction<&computeOnHost>());
}

} // namespace trainyard::simulated
