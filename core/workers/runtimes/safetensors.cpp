#include "workers/runtimes/safetensors.h"

#include "base/error.h"
#include "base/text.h"

#include <ATen/ops/empty.h>

#include <algorithm>
#include <bit>
#include <cstring>

namespace trainyard {
namespace {

static_assert(std::endian::native == std::endian::little, "The format is little-endian.");

using NamedType = std::pair<std::string_view, at::ScalarType>;
constexpr NamedType kTypes[] = {{"F64", at::kDouble}, {"F32", at::kFloat}, {"I64", at::kLong},
                                {"I32", at::kInt},    {"I16", at::kShort}, {"I8", at::kChar},
                                {"U8", at::kByte},    {"BOOL", at::kBool}};

std::string_view typeNameOf(const std::string& name, const at::Tensor& tensor)
{
    for (const auto& [typeName, type] : kTypes) {
        if (type == tensor.scalar_type())
            return typeName;
    }
    throw badInput(
        phrase("%1 is of the type %2, which cannot be stored.", name, c10::toString(tensor.scalar_type())));
}

} // namespace

std::string Safetensors::encode() const
{
    std::string bytes;
    encode([&](std::string_view piece) { bytes += piece; });
    return bytes;
}

void Safetensors::encode(const ByteSink& sink) const
{
    Json header = {{"__metadata__", metadata}};
    std::size_t size = 0;
    for (const auto& [name, tensor] : tensors) {
        header[name] = {{"dtype", typeNameOf(name, tensor)},
                        {"shape", tensor.sizes().vec()},
                        {"data_offsets", {size, size + tensor.nbytes()}}};
        size += tensor.nbytes();
    }
    std::string text = jsonText(header);
    text.resize((text.size() + 7) / 8 * 8, ' ');
    const std::uint64_t length = text.size();
    sink(std::string(reinterpret_cast<const char*>(&length), sizeof length) + text);
    for (const auto& entry : tensors) {
        const at::Tensor values = entry.second.detach().cpu().contiguous();
        sink({static_cast<const char*>(values.const_data_ptr()), values.nbytes()});
    }
}

Safetensors Safetensors::decode(std::string_view bytes, std::string_view what)
{
    const auto require = [&](bool sound) {
        if (!sound)
            throw badInput(phrase("%1 is damaged.", what));
    };
    std::uint64_t length = 0;
    require(bytes.size() >= sizeof length);
    std::memcpy(&length, bytes.data(), sizeof length);
    require(length <= bytes.size() - sizeof length);
    const Json header = Json::parse(bytes.substr(sizeof length, length), nullptr, false);
    require(header.is_object());
    const auto data = bytes.substr(sizeof length + length);

    Safetensors file;
    for (const auto& [name, entry] : header.items()) {
        if (name == "__metadata__") {
            entry.get_to(file.metadata);
            continue;
        }
        const auto [start, end] = entry.at("data_offsets").get<std::pair<std::size_t, std::size_t>>();
        const auto* type = std::ranges::find(kTypes, plainText(entry.at("dtype")), &NamedType::first);
        require(type != std::end(kTypes) && start <= end && end <= data.size());
        const at::Tensor values = at::empty(entry.at("shape").get<std::vector<std::int64_t>>(), type->second);
        require(values.nbytes() == end - start);
        std::ranges::copy(data.substr(start, end - start), static_cast<char*>(values.mutable_data_ptr()));
        file.tensors[name] = values;
    }
    return file;
}

} // namespace trainyard
