#include "workers/runtimes/networks/script_module.h"

#include <ATen/ops/zeros.h>
#include <torch/csrc/jit/passes/inliner.h>
#include <torch/csrc/jit/python/update_graph_executor_opt.h>
#include <torch/csrc/jit/serialization/import.h>

namespace trainyard {
namespace {

// TorchScript puts a traceback before the cause.
std::string causeOf(const std::exception& exception)
{
    const auto* error = dynamic_cast<const c10::Error*>(&exception);
    return split(trimmed(error ? error->what_without_backtrace() : exception.what()), '\n').back();
}

torch::jit::Module load(const JobInput& file, at::Device device)
{
    try {
        return torch::jit::load(file.path, device);
    } catch (const std::exception& exception) {
        logLine(causeOf(exception));
        throw badInput(
            phrase("%1 is not a TorchScript module. Save one with torch.jit.script(model).save(path); "
                   "a file from torch.save or torch.export will not do.",
                   file.label));
    }
}

void forEachNode(torch::jit::Block* block, const std::function<void(torch::jit::Node*)>& visit)
{
    for (torch::jit::Node* node : block->nodes()) {
        visit(node);
        for (torch::jit::Block* inner : node->blocks())
            forEachNode(inner, visit);
    }
}

// A traced module names the device of the machine that it was traced on.
void moveDeviceConstants(const torch::jit::Module& module, at::Device device)
{
    const auto move = [&](torch::jit::Node* node) {
        if (node->kind() != c10::prim::Constant || node->output()->type() != c10::DeviceObjType::get())
            return;
        if (std::ranges::none_of(node->output()->uses(), [](const torch::jit::Use& use) {
                return use.user->kind() == c10::aten::eq || use.user->kind() == c10::aten::ne;
            }))
            node->s_(c10::attr::value, device.str());
    };
    for (const auto& part : module.modules()) {
        for (const auto& method : part.get_methods())
            forEachNode(method.graph()->block(), move);
    }
}

// What a module remembers, or draws on the host, would stay as it was when the graph was recorded. One that
// reads values from the GPU is found out by recording it.
bool canBeReplayed(const torch::jit::Module& module)
{
    const auto graph = module.get_method("forward").graph()->copy();
    // Without the optimiser, each round inlines one level of calls.
    constexpr int kDeepest = 32;
    bool plain = true;
    bool calls = true;
    for (int level = 0; level < kDeepest && plain && calls; ++level) {
        torch::jit::Inline(*graph);
        calls = false;
        forEachNode(graph->block(), [&](const torch::jit::Node* node) {
            const std::string_view name = node->kind().toQualString();
            const bool draws = node->isNondeterministic() && name.find("dropout") == std::string_view::npos &&
                               name.find("attention") == std::string_view::npos;
            plain = plain && !draws && name != "prim::SetAttr";
            calls = calls || name.starts_with("prim::Call");
        });
    }
    return plain && !calls;
}

// cuDNN is faster with the channels last, but a module's own calls of view() may rely on the usual layout.
bool takesChannelsLast(const torch::jit::Module& module, const at::Tensor& example)
{
    const auto rearrange = [](const torch::jit::Module& own) {
        for (const auto& parameter : own.parameters()) {
            if (parameter.dim() == 4)
                parameter.set_data(parameter.clone(at::MemoryFormat::ChannelsLast));
        }
    };
    const c10::NoGradGuard noGradients;
    try {
        torch::jit::Module trial = module.deepcopy();
        rearrange(trial);
        for (const bool training : {false, true}) {
            trial.train(training);
            trial.forward({example.clone(at::MemoryFormat::ChannelsLast)});
        }
    } catch (const std::exception&) {
        return false;
    }
    rearrange(module);
    return true;
}

void addTensors(const torch::jit::Module& module, const Strings& frozen, Weights& weights)
{
    const auto isUnder = [](const std::string& name, const std::string& part) {
        return (name + ".").starts_with(part + ".");
    };
    Strings names;
    for (const auto& [name, tensor] : module.named_parameters()) {
        names.push_back(name);
        bool learned = tensor.requires_grad();
        for (const auto& part : frozen)
            learned = learned && !isUnder(name, part);
        if (learned)
            weights.addLearned("module." + name, tensor);
        else
            weights.addFrozen("module." + name, tensor);
    }
    for (const auto& [name, tensor] : module.named_buffers())
        weights.addTracked("module." + name, tensor);
    for (const auto& part : frozen) {
        if (std::ranges::none_of(names, [&](const std::string& name) { return isUnder(name, part); }))
            throw badInput(phrase("`freeze` names '%1', which the module does not have.%2", part,
                                  suggestion(part, names)));
    }
}

} // namespace

ScriptStage loadScriptModule(const JobInput& file, const Strings& frozen, at::Device device, Shape& shape,
                             Weights& weights)
{
    // The optimiser rewrites a graph after its first runs, so a resumed training would round differently.
    torch::jit::setGraphExecutorOptimize(false);
    const auto module = std::make_shared<torch::jit::Module>(load(file, device));
    moveDeviceConstants(*module, device);
    module->eval();
    Shape batch = shape;
    batch.insert(batch.begin(), 2);
    try {
        const c10::NoGradGuard noGradients;
        const c10::IValue output = module->forward({at::zeros(batch, device)});
        if (!output.isTensor() || output.toTensor().dim() == 0 || output.toTensor().size(0) != 2)
            throw badInput("It must return one tensor, with a row for each example.");
        shape = output.toTensor().dim() == 1 ? Shape{1} : output.toTensor().sizes().slice(1).vec();
    } catch (const std::exception& exception) {
        throw badInput(phrase("%1 does not work on a batch of 32-bit inputs of the shape %2. %3", file.label,
                              jsonText(shape), causeOf(exception)));
    }
    const bool channelsLast =
        !device.is_cpu() && batch.size() == 4 && takesChannelsLast(*module, at::zeros(batch, device));
    addTensors(*module, frozen, weights);
    auto forward = [module, channelsLast, wasTraining = false](const at::Tensor& values,
                                                               bool training) mutable {
        if (std::exchange(wasTraining, training) != training)
            module->train(training);
        const at::Tensor inputs = channelsLast ? values : values.flatten().view(values.sizes());
        const at::Tensor outputs = module->forward({inputs}).toTensor();
        // A module that ends in squeeze() also drops the dimension of a lone row.
        return outputs.dim() <= 1 ? outputs.reshape({values.size(0), -1}) : outputs;
    };
    const auto stage = [forward](const at::Tensor& values, bool training) mutable {
        for (bool learning = training;; learning = false) {
            try {
                return forward(values, learning);
            } catch (const std::exception& exception) {
                // A last batch may leave a rank with one row, which batch norm takes only as in evaluation.
                if (!learning || values.size(0) > 1 ||
                    causeOf(exception).find("more than 1 value") == std::string::npos)
                    throw badInput(phrase("The module failed on a batch of %1 rows. %2", values.size(0),
                                          causeOf(exception)));
            }
        }
    };
    return {stage, !device.is_cpu() && canBeReplayed(*module)};
}

} // namespace trainyard
