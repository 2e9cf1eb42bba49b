#include "models/safetensors.h"

#include "base/json.h"
#include "base/text.h"

#include <bit>
#include <cstring>

namespace trainyard {

static_assert(std::endian::native == std::endian::little, "The format is little-endian.");

void writeSafetensors(const fs::path& path, const StoredTensors& tensors)
{
    Json header = {{"__metadata__", {{"format", "pt"}}}};
    std::string data;
    for (const auto& [name, tensor] : tensors) {
        const std::size_t start = data.size();
        data.append(reinterpret_cast<const char*>(tensor.values.data()),
                    tensor.values.size() * sizeof(float));
        header[name] = {{"dtype", "F32"}, {"shape", tensor.shape}, {"data_offsets", {start, data.size()}}};
    }
    std::string text = jsonText(header);
    text.resize((text.size() + 7) / 8 * 8, ' ');
    const std::uint64_t length = text.size();
    writeFile(path, std::string(reinterpret_cast<const char*>(&length), sizeof length) + text + data);
}

StoredTensors readSafetensors(const fs::path& path)
{
    const auto require = [](bool sound) {
        if (!sound)
            throw badInput("The model's weights file is damaged.");
    };
    const std::string bytes = readFile(path);
    std::uint64_t length = 0;
    require(bytes.size() >= sizeof length);
    std::memcpy(&length, bytes.data(), sizeof length);
    require(length <= bytes.size() - sizeof length);
    const Json header =
        parseJson(std::string_view(bytes).substr(sizeof length, length), "The header of the weights");
    const auto data = std::string_view(bytes).substr(sizeof length + length);

    StoredTensors tensors;
    for (const auto& [name, entry] : header.items()) {
        if (name == "__metadata__")
            continue;
        const auto [start, end] = entry.at("data_offsets").get<std::pair<std::size_t, std::size_t>>();
        require(entry.at("dtype") == "F32" && start < end && end <= data.size());
        StoredTensor& tensor = tensors[name];
        entry.at("shape").get_to(tensor.shape);
        tensor.values.resize((end - start) / sizeof(float));
        std::memcpy(tensor.values.data(), &data[start], tensor.values.size() * sizeof(float));
    }
    return tensors;
}

} // namespace trainyard
