#include "workers/export/onnx_graph.h"

#include "base/error.h"

#include <protozero/pbf_writer.hpp>

#include <limits>

namespace trainyard {
namespace {

using protozero::pbf_writer;

// The first opset that can trim text, with the IR version of its release.
constexpr int kOpset = 20;
constexpr int kIrVersion = 9;
constexpr int kMlOpset = 3;
constexpr auto kMlDomain = "ai.onnx.ml";

// The numbers of onnx.proto's fields.
struct ModelField {
    enum : std::uint8_t { IrVersion = 1, Producer = 2, Graph = 7, OpsetImport = 8, Metadata = 14 };
};
struct GraphField {
    enum : std::uint8_t { Node = 1, Name = 2, Initializer = 5, Input = 11, Output = 12 };
};
struct NodeField {
    enum : std::uint8_t { Input = 1, Output = 2, Name = 3, Operation = 4, Attribute = 5, Domain = 7 };
};
struct AttributeField {
    enum : std::uint8_t {
        Name = 1,
        Float,
        Int,
        String,
        Tensor,
        FloatList = 7,
        IntList,
        StringList,
        Type = 20
    };
};
struct TensorField {
    enum : std::uint8_t { Shape = 1, Type = 2, StringData = 6, Name = 8, RawData = 9 };
};

// A TensorProto without its values.
std::string tensorHead(OnnxType type, const Integers& shape)
{
    std::string message;
    pbf_writer tensor(message);
    tensor.add_packed_int64(TensorField::Shape, shape.begin(), shape.end());
    tensor.add_int32(TensorField::Type, static_cast<int>(type));
    return message;
}

std::string rawTensor(OnnxType type, const Integers& shape, std::string_view bytes)
{
    std::string message = tensorHead(type, shape);
    pbf_writer(message).add_bytes(TensorField::RawData, bytes.data(), bytes.size());
    return message;
}

// A ValueInfoProto, whose nested messages number their fields from 1.
std::string valueInfo(const std::string& name, OnnxType type, const Integers& shape)
{
    std::string message;
    pbf_writer info(message);
    info.add_string(1, name);
    {
        pbf_writer anyType(info, 2);
        pbf_writer tensorType(anyType, 1);
        tensorType.add_int32(1, static_cast<int>(type));
        pbf_writer dimensions(tensorType, 2);
        pbf_writer(dimensions, 1).add_string(2, "N");
        for (const std::int64_t size : shape)
            pbf_writer(dimensions, 1).add_int64(1, size);
    }
    return message;
}

// Each call writes the value, and returns its AttributeProto.AttributeType.
struct AttributeWriter {
    pbf_writer& message;

    int operator()(float value) const
    {
        message.add_float(AttributeField::Float, value);
        return 1;
    }
    int operator()(std::int64_t value) const
    {
        message.add_int64(AttributeField::Int, value);
        return 2;
    }
    int operator()(const std::string& value) const
    {
        message.add_string(AttributeField::String, value);
        return 3;
    }
    int operator()(const Doubles& values) const
    {
        const std::string_view bytes(reinterpret_cast<const char*>(values.data()),
                                     values.size() * sizeof(double));
        message.add_message(AttributeField::Tensor, rawTensor(OnnxType::Double, {std::ssize(values)}, bytes));
        return 4;
    }
    int operator()(const Floats& values) const
    {
        message.add_packed_float(AttributeField::FloatList, values.begin(), values.end());
        return 6;
    }
    int operator()(const Integers& values) const
    {
        message.add_packed_int64(AttributeField::IntList, values.begin(), values.end());
        return 7;
    }
    int operator()(const Strings& values) const
    {
        for (const auto& value : values)
            message.add_string(AttributeField::StringList, value);
        return 8;
    }
};

} // namespace

std::string OnnxGraph::input(const std::string& name, OnnxType type, const Integers& shape)
{
    claim(name);
    pbf_writer(m_graph).add_message(GraphField::Input, valueInfo(name, type, shape));
    return name;
}

void OnnxGraph::output(const std::string& name, const std::string& value, OnnxType type,
                       const Integers& shape)
{
    claim(name);
    addNode("Identity", {value}, {name}, {});
    pbf_writer(m_graph).add_message(GraphField::Output, valueInfo(name, type, shape));
}

std::string OnnxGraph::tensor(OnnxType type, const Integers& shape, std::string_view bytes)
{
    return addInitializer(rawTensor(type, shape, bytes));
}

std::string OnnxGraph::strings(const Strings& values)
{
    std::string message = tensorHead(OnnxType::String, {std::ssize(values)});
    for (const auto& value : values)
        pbf_writer(message).add_string(TensorField::StringData, value);
    return addInitializer(std::move(message));
}

std::string OnnxGraph::apply(const std::string& operation, const Strings& inputs,
                             const Attributes& attributes, std::size_t outputCount)
{
    Strings outputs(outputCount);
    for (auto& name : outputs)
        name = newName(operation);
    addNode(operation, inputs, outputs, attributes);
    return outputs.front();
}

std::string OnnxGraph::cast(const std::string& value, OnnxType type)
{
    return apply("Cast", {value}, {{"to", static_cast<std::int64_t>(type)}});
}

std::string OnnxGraph::joinColumns(const Strings& values)
{
    return apply("Concat", values, {{"axis", 1}});
}

std::string OnnxGraph::serialised(const std::map<std::string, std::string>& metadata) const
{
    std::string graph = m_graph;
    pbf_writer(graph).add_string(GraphField::Name, "model");

    std::string message;
    pbf_writer model(message);
    model.add_int64(ModelField::IrVersion, kIrVersion);
    model.add_string(ModelField::Producer, "Trainyard");
    model.add_message(ModelField::Graph, graph);
    for (const auto& [domain, version] : {std::pair{"", kOpset}, {kMlDomain, kMlOpset}}) {
        pbf_writer opset(model, ModelField::OpsetImport);
        opset.add_string(1, domain);
        opset.add_int64(2, version);
    }
    for (const auto& [key, value] : metadata) {
        pbf_writer entry(model, ModelField::Metadata);
        entry.add_string(1, key);
        entry.add_string(2, value);
    }
    if (std::ssize(message) > std::numeric_limits<std::int32_t>::max())
        throw badInput("The model is larger than the 2 GB that one ONNX file can hold.");
    return message;
}

std::string OnnxGraph::newName(const std::string& kind)
{
    std::string name = phrase("/%1_%2", kind, m_names.size());
    claim(name);
    return name;
}

void OnnxGraph::claim(const std::string& name)
{
    if (!m_names.insert(name).second)
        throw badInput(phrase("The ONNX file needs the name '%1' for a value of its own, so rename that "
                              "column and train again.",
                              name));
}

std::string OnnxGraph::addInitializer(std::string tensor)
{
    std::string name = newName("Constant");
    pbf_writer(tensor).add_string(TensorField::Name, name);
    pbf_writer(m_graph).add_message(GraphField::Initializer, tensor);
    return name;
}

void OnnxGraph::addNode(const std::string& operation, const Strings& inputs, const Strings& outputs,
                        const Attributes& attributes)
{
    pbf_writer graph(m_graph);
    pbf_writer node(graph, GraphField::Node);
    for (const auto& name : inputs)
        node.add_string(NodeField::Input, name);
    for (const auto& name : outputs)
        node.add_string(NodeField::Output, name);
    node.add_string(NodeField::Name, outputs.front());
    node.add_string(NodeField::Operation, operation);
    if (operation == "LabelEncoder" || operation == "TreeEnsembleRegressor")
        node.add_string(NodeField::Domain, kMlDomain);
    for (const auto& [name, value] : attributes) {
        pbf_writer attribute(node, NodeField::Attribute);
        attribute.add_string(AttributeField::Name, name);
        attribute.add_int32(AttributeField::Type, std::visit(AttributeWriter{attribute}, value));
    }
}

} // namespace trainyard
