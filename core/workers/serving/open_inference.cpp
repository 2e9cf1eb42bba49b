#include "workers/serving/open_inference.h"

#include "workers/serving/base64.h"

#include <cmath>
#include <cstring>

namespace trainyard {
namespace {

template <typename Number>
Json takeNumber(std::string_view& bytes)
{
    if (bytes.size() < sizeof(Number))
        throw badInput("The binary data is cut short.");
    Number number{};
    std::memcpy(&number, &bytes.front(), sizeof number);
    bytes.remove_prefix(sizeof number);
    return number;
}

Json::array_t binaryValues(std::string_view bytes, const std::string& type, bool images)
{
    static const std::map<std::string, Json (*)(std::string_view&)> readers = {
        {"BOOL", takeNumber<std::uint8_t>},    {"UINT8", takeNumber<std::uint8_t>},
        {"UINT16", takeNumber<std::uint16_t>}, {"UINT32", takeNumber<std::uint32_t>},
        {"UINT64", takeNumber<std::uint64_t>}, {"INT8", takeNumber<std::int8_t>},
        {"INT16", takeNumber<std::int16_t>},   {"INT32", takeNumber<std::int32_t>},
        {"INT64", takeNumber<std::int64_t>},   {"FP32", takeNumber<float>},
        {"FP64", takeNumber<double>},          {"BYTES", takeNumber<std::uint32_t>}};
    if (!readers.contains(type))
        throw badInput(phrase("The datatype '%1' is not one of %2.", shortened(type), join(keysOf(readers))));
    Json::array_t values;
    while (!bytes.empty()) {
        Json& value = values.emplace_back(readers.at(type)(bytes));
        if (type == "BOOL") {
            value = value != 0;
        } else if (type == "BYTES") {
            const auto text = bytes.substr(0, value.get<std::size_t>());
            bytes.remove_prefix(text.size());
            value = images ? toBase64(text) : std::string(text);
        } else if (value.is_number_float() && !std::isfinite(value.get<double>())) {
            value = nullptr;
        }
    }
    return values;
}

void flatten(const Json& data, Json::array_t& values)
{
    for (const auto& item : data)
        item.is_array() ? flatten(item, values) : values.push_back(item);
}

// For each row, its value, or the list of them.
Json::array_t rowsOfTensor(const Json& tensor, std::string_view& binary, bool images)
{
    Json::array_t values;
    if (const Json& size = member(member(tensor, "parameters"), "binary_data_size"); size.is_number()) {
        const auto own = binary.substr(0, size.get<std::size_t>());
        binary.remove_prefix(own.size());
        values = binaryValues(own, tensor.at("datatype"), images);
    } else {
        flatten(tensor.at("data"), values);
    }
    double count = 1;
    for (const auto& extent : tensor.at("shape"))
        count *= std::max(0.0, extent.get<double>());
    const auto rows = tensor.at("shape").empty() ? 1 : tensor.at("shape").at(0).get<std::int64_t>();
    if (count != static_cast<double>(values.size()) || values.empty() || rows < 1 ||
        std::ssize(values) % rows != 0)
        throw badInput(phrase("The input '%1' has %2 values, which do not fill its shape %3.",
                              shortened(plainText(tensor.at("name"))), values.size(),
                              shortened(jsonText(tensor.at("shape")))));
    const auto width = std::ssize(values) / rows;
    Json::array_t grouped;
    for (auto first = values.begin(); first != values.end(); first += width)
        grouped.push_back(width > 1 ? Json(Json::array_t(first, first + width))
                          : images  ? Json{{"b64", *first}}
                                    : *first);
    return grouped;
}

} // namespace

Json instancesOfTensors(const Json& request, std::string_view binary, bool images)
{
    const Json& inputs = member(request, "inputs");
    if (!inputs.is_array() || inputs.empty())
        throw badInput("The request needs `inputs`, a list of tensors.");
    Json::array_t instances;
    for (const auto& tensor : inputs) {
        Json::array_t rows = rowsOfTensor(tensor, binary, images);
        if (inputs.size() == 1 && (images || rows[0].is_array()))
            return rows;
        if (!instances.empty() && instances.size() != rows.size())
            throw badInput(phrase("The input '%1' has %2 rows, and those before it have %3.",
                                  shortened(plainText(tensor.at("name"))), rows.size(), instances.size()));
        instances.resize(rows.size());
        for (std::size_t row = 0; row < rows.size(); ++row)
            instances[row][plainText(tensor.at("name"))] = std::move(rows[row]);
    }
    return instances;
}

Json tensorsOfPredictions(const Json& request, const Json& predictions, const Strings& classes)
{
    Json labels = Json::array();
    Json probabilities;
    for (const auto& row : predictions) {
        labels.push_back(row.is_object() && row.contains("prediction") ? row.at("prediction")
                         : row.is_structured()                         ? Json(jsonText(row))
                                                                       : row);
        for (const auto& name : classes)
            probabilities.push_back(row.at("probabilities").at(name));
    }
    const char* type = labels.empty() || labels[0].is_string() ? "BYTES"
                       : labels[0].is_boolean()                ? "BOOL"
                                                               : "FP64";
    Json::array_t tensors{Json{{"name", "prediction"},
                               {"datatype", type},
                               {"shape", Json::array({labels.size()})},
                               {"data", labels}}};
    if (!classes.empty())
        tensors.push_back({{"name", "probabilities"},
                           {"datatype", "FP64"},
                           {"shape", {labels.size(), classes.size()}},
                           {"parameters", {{"classes", jsonText(classes)}}},
                           {"data", probabilities}});
    Json wanted;
    for (const auto& output : member(request, "outputs")) {
        const auto tensor = std::ranges::find_if(
            tensors, [&](const Json& one) { return one.at("name") == member(output, "name"); });
        if (tensor == tensors.end())
            throw badInput(
                phrase("The model has no output %1.", shortened(jsonText(member(output, "name")))));
        wanted.push_back(*tensor);
    }
    return wanted.is_null() ? Json(tensors) : wanted;
}

Json tensorMetadata(const Contract& contract)
{
    const auto tensor = [](const std::string& name, const char* type,
                           const std::vector<std::int64_t>& shape) {
        return Json{{"name", name}, {"datatype", type}, {"shape", shape}};
    };
    Json metadata;
    for (const auto& field : contract.fields) {
        std::vector<std::int64_t> shape{-1};
        std::ranges::copy(contract.image, std::back_inserter(shape));
        metadata["inputs"].push_back(tensor(field.name,
                                            field.type == "integer" || field.type == "number" ? "FP64"
                                            : field.type == "boolean"                         ? "BOOL"
                                            : field.type == "image"                           ? "UINT8"
                                                                                              : "BYTES",
                                            shape));
    }
    metadata["outputs"].push_back(tensor("prediction", contract.classes.empty() ? "FP64" : "BYTES", {-1}));
    if (!contract.classes.empty())
        metadata["outputs"].push_back(tensor("probabilities", "FP64", {-1, std::ssize(contract.classes)}));
    return metadata;
}

} // namespace trainyard
