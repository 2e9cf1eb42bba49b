#include "workers/runtimes/frameworks/matrices.h"

#include <onnxruntime/core/session/onnxruntime_cxx_api.h>
#include <protozero/pbf_reader.hpp>

#include <numeric>

namespace trainyard {
namespace {

// Calls `visit` with each nested message that has this field number.
template <typename Visit>
void forEachMessage(protozero::pbf_reader message, protozero::pbf_tag_type field, Visit visit)
{
    while (message.next(field, protozero::pbf_wire_type::length_delimited))
        visit(message.get_message());
}

// The classifiers of ai.onnx.ml list their classes in an attribute, which ONNX Runtime does not show.
Strings classesInGraph(const std::string& model)
{
    enum Field : std::uint8_t { Name = 1, Node = 1, Attribute = 5, Graph = 7, Integers = 8, Texts = 9 };
    Strings classes;
    const auto readAttribute = [&](protozero::pbf_reader attribute) {
        if (!attribute.next(Name) || !attribute.get_string().starts_with("classlabels_"))
            return;
        classes.clear();
        while (attribute.next()) {
            if (attribute.tag() == Texts)
                classes.push_back(attribute.get_string());
            else if (attribute.tag() != Integers)
                attribute.skip();
            else if (attribute.wire_type() == protozero::pbf_wire_type::varint)
                classes.push_back(toText(attribute.get_int64()));
            else
                std::ranges::for_each(attribute.get_packed_int64(),
                                      [&](auto code) { classes.push_back(toText(code)); });
        }
    };
    forEachMessage(protozero::pbf_reader(model), Graph, [&](auto graph) {
        forEachMessage(graph, Node, [&](auto node) { forEachMessage(node, Attribute, readAttribute); });
    });
    return classes;
}

// Calls `use` with a value of the C++ type that the tensor's elements have.
template <typename Use>
auto withElementType(ONNXTensorElementDataType type, Use use)
{
    switch (type) {
    case ONNX_TENSOR_ELEMENT_DATA_TYPE_FLOAT: // NOLINT(bugprone-branch-clone): the types differ
        return use(float());
    case ONNX_TENSOR_ELEMENT_DATA_TYPE_DOUBLE:
        return use(double());
    case ONNX_TENSOR_ELEMENT_DATA_TYPE_INT64:
        return use(std::int64_t());
    case ONNX_TENSOR_ELEMENT_DATA_TYPE_INT32:
        return use(std::int32_t());
    case ONNX_TENSOR_ELEMENT_DATA_TYPE_UINT8:
        return use(std::uint8_t());
    case ONNX_TENSOR_ELEMENT_DATA_TYPE_BOOL:
        return use(bool());
    default:
        throw badInput("The ONNX model has an input or output of a type that Trainyard does not handle.");
    }
}

// Of a tensor, or of the list of maps that scikit-learn's converter gives probabilities in.
std::vector<Json> elementsOf(const Ort::Value& value, const Strings& classes)
{
    std::vector<Json> elements;
    if (!value.IsTensor()) {
        const Ort::AllocatorWithDefaultOptions allocator;
        for (std::size_t row = 0; row < value.GetCount(); ++row) {
            const Ort::Value map = value.GetValue(static_cast<int>(row), allocator);
            const auto keys = elementsOf(map.GetValue(0, allocator), {});
            const auto values = elementsOf(map.GetValue(1, allocator), {});
            for (const auto& name : classes)
                elements.push_back(values.at(
                    static_cast<std::size_t>(std::ranges::find(keys, name, plainText) - keys.begin())));
        }
        return elements;
    }
    const auto info = value.GetTensorTypeAndShapeInfo();
    for (std::size_t place = 0; place < info.GetElementCount(); ++place)
        elements.push_back(info.GetElementType() == ONNX_TENSOR_ELEMENT_DATA_TYPE_STRING
                               ? Json(value.GetStringTensorElement(place))
                               : withElementType(info.GetElementType(), [&](auto kind) {
                                     return Json(value.GetTensorData<decltype(kind)>()[place]);
                                 }));
    return elements;
}

Ort::SessionOptions optionsFor(int threads)
{
    Ort::SessionOptions options;
    options.SetIntraOpNumThreads(threads).AddConfigEntry("session.intra_op.allow_spinning", "0");
    return options;
}

class OnnxRuntime : public Runtime {
public:
    OnnxRuntime(const fs::path& file, int threads)
        : m_environment(ORT_LOGGING_LEVEL_FATAL, "trainyard"),
          m_session(m_environment, file.c_str(), optionsFor(threads))
    {
        const auto own =
            m_session.GetModelMetadata().LookupCustomMetadataMapAllocated("trainyard.signature", m_allocator);
        const Json declared = own ? parseJson(own.get(), "The ONNX model's signature") : Json();
        for (std::size_t number = 0; number < m_session.GetInputCount(); ++number)
            addInput(number, member(declared, "inputs"));
        const Json& target = member(declared, "target");
        m_signature.target.name = target.is_null() ? "" : plainText(member(target, "name"));
        chooseOutput(member(target, "classes").empty() ? classesInGraph(readFile(file))
                                                       : target.at("classes").get<Strings>());
    }

    const ModelManifest& signature() const override { return m_signature; }

    Scores score(std::string_view encoded) override
    {
        const Target& target = m_signature.target;
        std::vector<Json> outputs = run(encoded, m_output);
        Scores scores;
        if (target.output == Target::Output::Numbers) {
            scores.numbers = {outputs.begin(), outputs.end()};
            if (m_givesLogits)
                applySoftmax(scores.numbers, target.width());
            return scores;
        }
        const auto width =
            static_cast<std::ptrdiff_t>(outputs.size() / countEncodedRows(m_signature, encoded));
        for (auto row = outputs.begin(); row != outputs.end(); row += width)
            scores.answers.push_back(width == 1 ? *row : Json(std::vector(row, row + width)));
        return scores;
    }

private:
    struct Input {
        std::string name;
        ONNXTensorElementDataType type;
        std::vector<std::int64_t> shape; // the first is the batch's
        std::size_t firstFeature = 0;
        std::size_t width = 1;
    };

    void addInput(std::size_t number, const Json& declared)
    {
        constexpr std::int64_t kWidest = 20'000;
        const std::string name = m_session.GetInputNameAllocated(number, m_allocator).get();
        const Ort::TypeInfo type = m_session.GetInputTypeInfo(number);
        if (type.GetONNXType() != ONNX_TYPE_TENSOR || type.GetTensorTypeAndShapeInfo().GetShape().empty())
            throw badInput(
                phrase("The ONNX model's input '%1' is not a tensor with a row for each example.", name));
        const auto tensor = type.GetTensorTypeAndShapeInfo();
        Input& input = m_inputs.emplace_back(
            Input{name, tensor.GetElementType(), tensor.GetShape(), m_signature.features.size()});
        m_batch = std::max<std::int64_t>(input.shape[0], 0);
        const std::span sides(input.shape.begin() + 1, input.shape.end());
        const std::int64_t width =
            std::accumulate(sides.begin(), sides.end(), std::int64_t{1}, std::multiplies());
        input.width = static_cast<std::size_t>(width);
        const bool isFixed = std::ranges::all_of(sides, [](std::int64_t side) { return side > 0; });
        if (isFixed && input.type == ONNX_TENSOR_ELEMENT_DATA_TYPE_UINT8 && sides.size() == 3 &&
            (sides[2] == 1 || sides[2] == 3) && m_session.GetInputCount() == 1) {
            m_signature.image = {name, {sides[0], sides[1], sides[2]}};
            return;
        }
        if (!isFixed || width > kWidest)
            throw badInput(
                phrase("The ONNX model's input '%1' is not a row of up to %2 values, so it needs "
                       "preprocessing that the file does not describe. Give it a server of its own.",
                       name, kWidest));
        const std::string ownType = input.type == ONNX_TENSOR_ELEMENT_DATA_TYPE_STRING ? "text"
                                    : input.type == ONNX_TENSOR_ELEMENT_DATA_TYPE_BOOL ? "boolean"
                                                                                       : "number";
        const Json described = number < declared.size() ? declared[number] : Json::object();
        m_signature.unnamedInputs = m_signature.unnamedInputs || width > 1;
        for (std::int64_t place = 0; place < width; ++place)
            m_signature.features.push_back(
                foreignFeature(width == 1 ? name : phrase("%1_%2", name, place),
                               ownType == "text" ? ownType : described.value("type", ownType),
                               described.value("categories", Strings())));
    }

    // Nothing in the file says what an output means, so a row of zeros is scored to see.
    void chooseOutput(Strings classes)
    {
        std::string zeros(m_signature.image ? m_signature.encodedBytes() : 0, '\0');
        for (const auto& feature : m_signature.features)
            feature.isText() ? appendText(zeros, feature, 0, "") : appendNumber(zeros, 0);
        Target& target = m_signature.target;
        target.classes = std::move(classes);
        const Strings outputs = m_session.GetOutputNames();
        for (const auto& name : outputs) {
            const std::vector<Json> values = run(zeros, name);
            // Beside a label, numbers without named classes could be in any order.
            if (values.size() < 2 || !values[0].is_number_float() ||
                (target.classes.empty() ? outputs.size() > 1 : values.size() != target.classes.size()))
                continue;
            const std::vector<double> numbers(values.begin(), values.end());
            m_givesLogits = lowered(name).find("logit") != std::string::npos;
            if (m_givesLogits || (std::ranges::min(numbers) >= 0 &&
                                  std::abs(std::reduce(numbers.begin(), numbers.end()) - 1) < 1e-3)) {
                target.classes = target.classes.empty() ? numberedClasses(values.size()) : target.classes;
                m_output = name;
                return;
            }
        }
        m_output = outputs.at(0);
        const std::vector<Json> first = run(zeros, m_output);
        if (first.size() != 1 || !first[0].is_number_float())
            target.output = Target::Output::Answers;
        else
            target.classes.clear();
    }

    // Takes `count` rows from `first` on. Beyond the last row, that one is repeated.
    Ort::Value tensorOf(const Input& input, std::string_view encoded, const std::optional<RawRows>& rows,
                        std::size_t first, std::size_t count)
    {
        std::vector shape = input.shape;
        shape[0] = static_cast<std::int64_t>(count);
        Ort::Value tensor = Ort::Value::CreateTensor(m_allocator, shape.data(), shape.size(), input.type);
        const std::size_t last = (rows ? rows->size() : encoded.size() / input.width) - 1;
        for (std::size_t place = 0; place < count * input.width; ++place) {
            const std::size_t row = std::min(first + place / input.width, last);
            const std::size_t feature = input.firstFeature + place % input.width;
            if (!rows)
                tensor.GetTensorMutableData<char>()[place] = encoded[row * input.width + feature];
            else if (input.type == ONNX_TENSOR_ELEMENT_DATA_TYPE_STRING)
                tensor.FillStringTensorElement(std::string(rows->text(row, feature).value_or("")).c_str(),
                                               place);
            else
                withElementType(input.type, [&]<typename Element>(Element) {
                    const double value = rows->number(row, feature);
                    if (std::is_integral_v<Element> &&
                        !(value == std::trunc(value) && std::abs(value) < 9e18))
                        throw badInput(phrase("The model takes '%1' as a whole number, which %2 is not.",
                                              m_signature.features[feature].name,
                                              std::isnan(value) ? "a missing value" : numberText(value)));
                    tensor.GetTensorMutableData<Element>()[place] = static_cast<Element>(value);
                });
        }
        return tensor;
    }

    std::vector<Json> run(std::string_view encoded, const std::string& output)
    {
        const auto rows = m_signature.image ? std::nullopt : std::optional(RawRows(m_signature, encoded));
        const std::size_t total = rows ? rows->size() : countEncodedRows(m_signature, encoded);
        const std::size_t most = m_batch > 0 ? static_cast<std::size_t>(m_batch) : rows ? 4096 : 16;
        std::vector<Json> all;
        for (std::size_t first = 0; first < total; first += most) {
            const std::size_t real = std::min(most, total - first);
            const std::size_t count = m_batch > 0 ? most : real;
            std::vector<const char*> names;
            std::vector<Ort::Value> tensors;
            for (const auto& input : m_inputs) {
                names.push_back(input.name.c_str());
                tensors.push_back(tensorOf(input, encoded, rows, first, count));
            }
            const char* wanted = output.c_str();
            auto elements = elementsOf(
                m_session.Run(Ort::RunOptions(), names.data(), tensors.data(), tensors.size(), &wanted, 1)
                    .front(),
                m_signature.target.classes);
            if (elements.size() % count != 0)
                throw badInput(
                    phrase("The ONNX model's output '%1' does not have a row for each example.", output));
            std::copy_n(std::make_move_iterator(elements.begin()), elements.size() / count * real,
                        std::back_inserter(all));
        }
        return all;
    }

    Ort::Env m_environment;
    Ort::Session m_session;
    Ort::AllocatorWithDefaultOptions m_allocator;
    ModelManifest m_signature{ModelKind::Onnx};
    std::vector<Input> m_inputs;
    std::int64_t m_batch = 0; // the number of rows, if the model takes no other
    std::string m_output;
    bool m_givesLogits = false;
};

} // namespace

std::unique_ptr<Runtime> loadOnnx(const ModelFiles& files, const RuntimeSetup& setup)
{
    try {
        return std::make_unique<OnnxRuntime>(files.path, setup.threads);
    } catch (const Ort::Exception& error) {
        throw badInput(phrase("ONNX Runtime cannot run the model: %1", split(error.what(), '\n').front()));
    }
}

} // namespace trainyard
