#pragma once

#include "base/text.h"

#include <map>
#include <set>
#include <variant>

namespace trainyard {

// With the numbers of onnx.proto's TensorProto.DataType.
enum class OnnxType : std::uint8_t { Float = 1, Uint8 = 2, Int64 = 7, String = 8, Double = 11 };

using Integers = std::vector<std::int64_t>;
using Floats = std::vector<float>;
using Doubles = std::vector<double>;

// Writes an ONNX model node by node. Values are known by their names, which the functions return.
class OnnxGraph {
public:
    // Doubles are written as a tensor, since ONNX has no list of them.
    using Attribute = std::variant<std::int64_t, float, std::string, Integers, Floats, Doubles, Strings>;
    using Attributes = std::map<std::string, Attribute>;

    // For both, `shape` leaves out the first dimension, which is any number of rows.
    std::string input(const std::string& name, OnnxType type, const Integers& shape);
    void output(const std::string& name, const std::string& value, OnnxType type, const Integers& shape);

    std::string tensor(OnnxType type, const Integers& shape, std::string_view bytes);
    // These have one dimension.
    std::string integers(const Integers& values) { return list(OnnxType::Int64, values); }
    std::string floats(const Floats& values) { return list(OnnxType::Float, values); }
    std::string doubles(const Doubles& values) { return list(OnnxType::Double, values); }
    std::string strings(const Strings& values);

    // Returns the operator's first output.
    std::string apply(const std::string& operation, const Strings& inputs, const Attributes& attributes = {},
                      std::size_t outputCount = 1);
    std::string cast(const std::string& value, OnnxType type);
    std::string joinColumns(const Strings& values);

    std::string serialised(const std::map<std::string, std::string>& metadata) const;

private:
    template <typename Value>
    std::string list(OnnxType type, const std::vector<Value>& values)
    {
        return tensor(type, {std::ssize(values)},
                      {reinterpret_cast<const char*>(values.data()), values.size() * sizeof(Value)});
    }
    std::string newName(const std::string& kind);
    void claim(const std::string& name);
    std::string addInitializer(std::string tensor);
    void addNode(const std::string& operation, const Strings& inputs, const Strings& outputs,
                 const Attributes& attributes);

    std::string m_graph; // the fields of a GraphProto
    std::set<std::string> m_names;
};

} // namespace trainyard
