#pragma once

#include "base/json.h"
#include "base/text.h"

#include <algorithm>

namespace trainyard {

// Whether a GPU of a reading answers, and a value of CUDA_VISIBLE_DEVICES names it by its index or by the
// start of its UUID. No value selects all.
inline bool isSelectedGpu(const Json& gpu, const std::optional<std::string>& selection)
{
    const auto names = [&](const std::string& entry) {
        const std::string_view word = trimmed(entry);
        return word == plainText(gpu.at("index")) ||
               (word.starts_with("GPU-") && plainText(gpu.at("uuid")).starts_with(word));
    };
    return member(gpu, "lost") != true && (!selection || std::ranges::any_of(split(*selection, ','), names));
}

inline double usedShareOfGpu(const Json& gpu)
{
    const Json& used = member(gpu, "memory");
    const Json& total = member(gpu, "memory_total");
    return used.is_number() && total > 0 ? used.get<double>() / total.get<double>() : 0;
}

// A desktop or an idle notebook holds some memory without making a GPU useless.
inline bool isFilledGpu(const Json& gpu)
{
    return usedShareOfGpu(gpu) > 0.5;
}

} // namespace trainyard
