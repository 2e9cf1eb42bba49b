#include "protocol/gpu_selection.h"

#include <algorithm>

namespace trainyard {

std::vector<Json> selectedGpus(const Json& reading, const std::optional<std::string>& selection)
{
    const Json& all = member(reading, "gpus");
    std::vector<Json> chosen;
    if (!selection)
        chosen.assign(all.begin(), all.end());
    for (const auto& entry : selection ? split(*selection, ',') : Strings()) {
        const std::string_view word = trimmed(entry);
        const auto isNamed = [&](const Json& gpu) {
            return word == plainText(gpu.at("index")) ||
                   (word.size() > 4 && plainText(gpu.at("uuid")).starts_with(word));
        };
        if (std::none_of(all.begin(), all.end(), isNamed))
            break;
        std::copy_if(all.begin(), all.end(), std::back_inserter(chosen),
                     [&](const Json& gpu) { return isNamed(gpu) && !contains(chosen, gpu); });
    }
    std::erase_if(chosen, [](const Json& gpu) { return member(gpu, "lost") == true; });
    return chosen;
}

std::optional<std::string> gpuSelectionIn(const std::map<std::string, std::string>& variables)
{
    const auto found = variables.find("CUDA_VISIBLE_DEVICES");
    return found == variables.end() ? std::nullopt : std::optional(found->second);
}

Strings uuidsOf(const std::vector<Json>& gpus)
{
    Strings uuids;
    for (const auto& gpu : gpus)
        uuids.push_back(gpu.at("uuid"));
    return uuids;
}

double usedShareOfGpu(const Json& gpu)
{
    const Json& used = member(gpu, "memory");
    const Json& total = member(gpu, "memory_total");
    return used.is_number() && total > 0 ? used.get<double>() / total.get<double>() : 0;
}

std::string cudaWorkerFault(const Json& reading, const Json& gpu)
{
    if (const Json& cuda = member(reading, "cuda"); cuda.is_number() && cuda < 12)
        return phrase(
            "The NVIDIA driver offers CUDA %1, and the built-in steps need 12, which came with driver 525.",
            plainText(cuda));
    if (const Json& capability = member(gpu, "capability"); capability.is_number() && capability < 5)
        return phrase("The %1 has compute capability %2, and the built-in steps need 5.",
                      plainText(gpu.at("name")), plainText(capability));
    return {};
}

std::map<std::string, std::string> gpuShareVariables(double bytes)
{
    // TensorFlow and JAX would take nearly the whole card at once.
    return {{"TRAINYARD_GPU_MEMORY", toText(static_cast<std::int64_t>(bytes))},
            {"TF_FORCE_GPU_ALLOW_GROWTH", "true"},
            {"XLA_PYTHON_CLIENT_PREALLOCATE", "false"}};
}

} // namespace trainyard
