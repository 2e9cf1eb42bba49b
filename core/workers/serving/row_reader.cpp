#include "workers/serving/row_reader.h"

#include "model_format/raw_rows.h"
#include "protocol/replica_frames.h"
#include "workers/serving/base64.h"

namespace trainyard {
namespace {

ModelManifest manifestOf(const ServedModel& model)
{
    ModelManifest manifest = ModelManifest::read(model.signatureFolder());
    manifest.assumeMissing(model.missing);
    return manifest;
}

void addPixels(const Json& values, std::string& pixels)
{
    if (values.is_array()) {
        for (const auto& value : values)
            addPixels(value, pixels);
    } else if (values.is_number() && values >= 0 && values <= 255 && values == values.get<int>()) {
        pixels += static_cast<char>(values.get<int>());
    } else {
        throw badInput(
            phrase("a pixel is a whole number from 0 to 255, not %1", shortened(jsonText(values), 30)));
    }
}

Error aboutField(std::size_t row, const std::string& field, const std::exception& fault)
{
    return badInput(phrase("Row %1 (index %2), field '%3': %4.", row + 1, row, field, fault.what()));
}

} // namespace

RowReader::RowReader(const ServedModel& model, const Json& contract)
    : m_manifest(manifestOf(model)),
      m_contract(contract.is_null() ? Contract::of(m_manifest) : contract.get<Contract>())
{
    if (const std::string breach = m_contract.breach(m_manifest); !breach.empty())
        throw badInput(
            phrase("%1 would break the endpoint's contract: %2. If its callers are ready for that, deploy it "
                   "with --new-contract.",
                   model.reference(), breach));
    for (std::size_t place = 0; const auto& feature : m_manifest.features) {
        m_features[feature.name] = place;
        m_features.emplace(lowered(feature.name), place++);
    }
    for (const auto& field : m_contract.fields) {
        m_promised[field.name] = field.name;
        m_promised.emplace(lowered(field.name), field.name);
        const auto feature =
            m_features.find(m_features.contains(field.name) ? field.name : lowered(field.name));
        m_listed.push_back(feature == m_features.end() ? std::nullopt : std::optional(feature->second));
        // What callers were free to leave out, they still are.
        if (feature != m_features.end() && !field.required)
            m_manifest.features[feature->second].required = false;
    }
    const Categories promised(m_contract.classes);
    m_classOrder.resize(m_contract.classes.size());
    for (const auto& name : m_manifest.target.classes) {
        const std::size_t place = promised.find(name).value_or(0);
        m_classOrder[place] = m_answers.size();
        m_quotedClasses.push_back(jsonText(m_answers.emplace_back(m_contract.classes[place])));
    }
    decideAs(model);
}

void RowReader::decideAs(const ServedModel& model)
{
    const Strings& classes = m_manifest.target.classes;
    m_positive = model.positive.empty() || classes.size() != 2 ? std::nullopt
                                                               : Categories(classes).find(model.positive);
    m_threshold = model.threshold;
}

std::size_t RowReader::classOf(std::span<const double> probabilities) const
{
    if (m_positive)
        return probabilities[*m_positive] > m_threshold ? *m_positive : 1 - *m_positive;
    return static_cast<std::size_t>(std::ranges::max_element(probabilities) - probabilities.begin());
}

Json RowReader::byName(const Json& instance) const
{
    if (instance.is_primitive() && m_contract.fields.size() == 1)
        return {{m_contract.fields[0].name, instance}};
    if (m_manifest.image || (instance.is_array() && instance.size() != m_contract.fields.size()))
        return instance;
    Json named = Json::object();
    for (std::size_t place = 0; const auto& field : instance.items()) {
        const auto promised =
            m_promised.find(m_promised.contains(field.key()) ? field.key() : lowered(trimmed(field.key())));
        named[instance.is_array()            ? m_contract.fields[place++].name
              : promised == m_promised.end() ? field.key()
                                             : promised->second] = field.value();
    }
    return named;
}

std::vector<const Json*> RowReader::valuesOf(const Json& instance) const
{
    const Features& features = m_manifest.features;
    std::vector<const Json*> values(features.size());
    if (instance.is_array() && instance.size() == m_listed.size()) {
        for (std::size_t place = 0; place < m_listed.size(); ++place) {
            if (const auto feature = m_listed[place])
                values[*feature] = &instance[place];
        }
        return values;
    }
    if (instance.is_primitive() && m_listed.size() == 1 && features.size() == 1)
        return {&instance};
    if (!instance.is_object())
        throw badInput(
            phrase("is an object of fields, or a list of their %1 values in order", m_listed.size()));

    Strings unknown;
    for (auto field = instance.begin(); field != instance.end(); ++field) {
        auto found = m_features.find(field.key());
        if (found == m_features.end())
            found = m_features.find(lowered(trimmed(field.key())));
        if (found != m_features.end())
            values[found->second] = &*field;
        else if (unknown.size() < 100 && field.key().size() < 200 && !takes(field.key()))
            unknown.push_back(field.key());
    }
    // An absent field is a missing value, unless it seems to be there under another name.
    for (std::size_t index = 0; index < values.size(); ++index) {
        if (const auto near = values[index] ? std::nullopt : closestName(features[index].name, unknown))
            throw badInput(
                phrase("has '%1' where the model takes the field '%2'", *near, features[index].name));
    }
    if (std::ranges::count(values, nullptr) == std::ssize(values))
        throw badInput(phrase("has none of the model's fields, such as '%1'", features.front().name));
    Strings absent;
    for (std::size_t index = 0; index < values.size(); ++index) {
        if (!values[index] && features[index].required)
            absent.push_back(phrase("'%1'", features[index].name));
    }
    if (!absent.empty())
        throw badInput(phrase("lacks %1, which the model requires%2", shortened(join(absent), 200),
                              m_manifest.isBuiltIn() ? ": no training row was missing it" : ""));
    return values;
}

bool RowReader::takes(const std::string& field) const
{
    if (m_features.contains(field) || m_promised.contains(field) || (m_manifest.image && field == "b64"))
        return true;
    const std::string name = lowered(trimmed(field));
    return m_features.contains(name) || m_promised.contains(name);
}

std::vector<double> RowReader::meaningsOf(const Json& instance, std::size_t row, Surprises* surprises,
                                          bool* hasOtherFields) const
{
    std::vector<const Json*> values;
    std::vector<double> cells(m_manifest.features.size(), NAN);
    try {
        values = cells.empty() ? values : valuesOf(instance);
    } catch (const Error& fault) {
        throw badInput(phrase("Row %1 (index %2) %3%4.", row + 1, row,
                              instance.is_object() ? "" : "is wrong: a row ", fault.what()));
    }
    if (hasOtherFields && std::ssize(instance) > std::ssize(values) - std::ranges::count(values, nullptr))
        *hasOtherFields = true;
    for (std::size_t index = 0; index < cells.size(); ++index) {
        try {
            if (values[index])
                cells[index] = m_codec.columns()[index].ofJson(*values[index]);
            if (surprises)
                surprises->note(m_manifest.features[index], cells[index],
                                [&] { return plainText(*values[index]); });
        } catch (const Error& fault) {
            throw aboutField(row, m_manifest.features[index].name, fault);
        }
    }
    return cells;
}

void RowReader::encodeImage(const Json& instance, std::string& frames) const
{
    if (const Json& file = member(instance, "b64"); file.is_string()) {
        appendFrame(frames, FrameKind::File, fromBase64(file.get<std::string>()));
        return;
    }
    std::string pixels;
    if (instance.is_array())
        addPixels(instance, pixels);
    if (pixels.size() != m_manifest.inputBytes())
        throw badInput(
            phrase(R"(it takes {"b64": a picture file}, or its %1 pixel values)", m_manifest.inputBytes()));
    appendFrame(frames, FrameKind::Pixels, pixels);
}

std::string RowReader::encode(const Json& instances, Surprises& surprises, bool* hasOtherFields) const
{
    if (m_manifest.image) {
        if (hasOtherFields)
            *hasOtherFields = true;
        const std::string& field = m_contract.fields.at(0).name;
        std::string frames;
        for (std::size_t row = 0; row < instances.size(); ++row) {
            try {
                encodeImage(instances[row].contains(field) ? instances[row].at(field) : instances[row],
                            frames);
            } catch (const Error& fault) {
                throw aboutField(row, field, fault);
            }
        }
        return frames;
    }
    if (!m_manifest.isBuiltIn()) {
        std::string rows;
        for (std::size_t row = 0; row < instances.size(); ++row) {
            const auto meanings = meaningsOf(instances[row], row, &surprises, hasOtherFields);
            std::vector<const Json*> values;
            for (std::size_t place = 0; const auto& feature : m_manifest.features) {
                if (feature.isText() && values.empty())
                    values = valuesOf(instances[row]);
                if (feature.isText())
                    appendText(rows, feature, meanings[place],
                               values[place] ? plainText(*values[place]) : "");
                else
                    appendNumber(rows, meanings[place]);
                ++place;
            }
        }
        return rows;
    }
    std::vector<float> matrix;
    matrix.reserve(instances.size() * m_manifest.features.size());
    for (std::size_t row = 0; row < instances.size(); ++row) {
        for (std::size_t feature = 0;
             const double meaning : meaningsOf(instances[row], row, &surprises, hasOtherFields))
            matrix.push_back(m_codec.encode(feature++, meaning));
    }
    return {reinterpret_cast<const char*>(matrix.data()), matrix.size() * sizeof(float)};
}

std::string RowReader::answersText(std::string_view answers) const
{
    const Strings& classes = m_manifest.target.classes;
    Json predictions = Json::array();
    for (const auto& answer : Json::parse(answers)) {
        const auto label =
            static_cast<std::size_t>(std::ranges::find(classes, plainText(answer)) - classes.begin());
        predictions.push_back({{"prediction", label < classes.size() ? Json(answerFor(label)) : answer}});
    }
    return jsonText(predictions);
}

std::string RowReader::predictionsText(std::string_view scores) const
{
    if (m_manifest.target.output != Target::Output::Numbers)
        return answersText(scores);
    std::vector<double> all(scores.size() / sizeof(double));
    std::memcpy(all.data(), scores.data(), all.size() * sizeof(double));
    std::span<const double> numbers = all;
    const auto textOf = [](double number) { return std::isfinite(number) ? numberText(number) : "null"; };
    std::string text = "[";
    for (const std::size_t width = m_manifest.target.width(); !numbers.empty();
         numbers = numbers.subspan(width)) {
        const auto row = numbers.first(width);
        text += text.size() > 1 ? R"(,{"prediction":)" : R"({"prediction":)";
        text += m_quotedClasses.empty() ? textOf(row[0]) : m_quotedClasses[classOf(row)];
        for (const std::size_t index : m_classOrder)
            text.append(index == m_classOrder.front() ? R"(,"probabilities":{)" : ",")
                .append(m_quotedClasses[index])
                .append(":")
                .append(textOf(row[index]));
        text += m_quotedClasses.empty() ? "}" : "}}";
    }
    return text + "]";
}

} // namespace trainyard
