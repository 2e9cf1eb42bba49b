#include "serving/row_reader.h"

#include "models/feature_coding.h"
#include "protocol/missing_words.h"
#include "protocol/replica_frames.h"
#include "serving/base64.h"

#include <chrono>
#include <regex>

namespace trainyard {
namespace {

// ISO 8601, as days since 1970.
std::optional<double> daysIn(const std::string& text)
{
    static const std::regex form(
        R"((\d{4})-(\d\d)-(\d\d)(?:[T ](\d\d):(\d\d)(?::(\d\d(?:\.\d{1,9})?))? ?(?:Z|([+-])(\d\d):?(\d\d)?)?)?)");
    std::smatch parts;
    if (text.size() > 40 || !std::regex_match(text, parts, form))
        return std::nullopt;
    const auto part = [&](int index) { return parseNumber(parts.str(index)).value_or(0); };
    const std::chrono::year_month_day date =
        std::chrono::year(static_cast<int>(part(1))) / static_cast<int>(part(2)) / static_cast<int>(part(3));
    if (!date.ok() || part(4) > 23 || part(5) > 59 || part(6) >= 61)
        return std::nullopt;
    const double offset = (parts.str(7) == "-" ? -1 : 1) * (part(8) * 3600 + part(9) * 60);
    const auto days = static_cast<double>(std::chrono::sys_days(date).time_since_epoch().count());
    return std::floor((days * 86'400 + part(4) * 3600 + part(5) * 60 + part(6) - offset) * 1000) / 86'400'000;
}

std::optional<bool> truthIn(const std::string& word)
{
    if (contains(Strings{"true", "yes", "t", "y", "1"}, word))
        return true;
    return contains(Strings{"false", "no", "f", "n", "0"}, word) ? std::optional(false) : std::nullopt;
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

RowReader::RowReader(const ServedModel& model)
    : m_manifest(ModelManifest::read(model.path)), m_missing(model.missing)
{
    for (const auto& feature : m_manifest.features) {
        m_features[feature.name] = m_categories.size();
        m_features.emplace(lowered(feature.name), m_categories.size());
        auto& places = m_categories.emplace_back();
        for (const auto& category : feature.categories)
            places.emplace(category, places.size());
    }
    for (const auto& name : m_manifest.target.classes)
        m_quotedClasses.push_back(jsonText(name));
}

bool RowReader::meansMissing(const std::string& word, bool amongNumbers) const
{
    if (word.empty() || m_missing.is_null())
        return word.empty() || contains(kMissingWords, word) ||
               (amongNumbers && contains(kPlaceholders, word));
    return std::ranges::any_of(m_missing,
                               [&](const Json& known) { return lowered(plainText(known)) == word; });
}

double RowReader::numberIn(const Feature& feature, const Json& value) const
{
    const bool isTime = feature.type == "date" || feature.type == "timestamp";
    if (value.is_number() && !isTime && m_missing.is_null())
        return value;
    const std::string text(trimmed(plainText(value)));
    if (meansMissing(lowered(text), true))
        return NAN;
    std::optional<double> number = isTime ? daysIn(text) : parseNumber(text);
    if (const auto truth = truthIn(lowered(text));
        truth && (feature.type == "boolean" || value.is_boolean()) && !isTime)
        number = *truth ? 1 : 0;
    if (!number)
        throw badInput(phrase("%1 is not %2", shortened(jsonText(value), 40),
                              isTime                      ? "a date such as 2026-01-31"
                              : feature.type == "boolean" ? "true or false"
                                                          : "a number"));
    return *number;
}

RowReader::Cell RowReader::cellOf(std::size_t index, const Json& value) const
{
    const Feature& feature = m_manifest.features[index];
    if (value.is_null())
        return {};
    if (value.is_structured())
        throw badInput("it takes one value, not a list or an object");
    if (!feature.categorical)
        return {numberIn(feature, value)};
    std::string text(trimmed(plainText(value)));
    if (m_categories[index].contains(text))
        return {.category = std::move(text)};
    if (meansMissing(lowered(text), feature.type != "text"))
        return {};
    // One spelling for 1 and 1.0, and for true and yes.
    if (feature.type == "boolean")
        text = numberIn(feature, value) == 0 ? "false" : "true";
    else if (feature.type == "integer" || feature.type == "number" || value.is_number())
        text = numberText(numberIn(feature, value) + 0.0);
    return {.category = std::move(text)};
}

std::vector<const Json*> RowReader::valuesOf(const Json& instance) const
{
    const Features& features = m_manifest.features;
    std::vector<const Json*> values(features.size());
    if (instance.is_array() && instance.size() == features.size()) {
        std::ranges::transform(instance, values.begin(), [](const Json& value) { return &value; });
        return values;
    }
    if (!instance.is_object())
        throw badInput(
            phrase("is an object of fields, or a list of their %1 values in order", features.size()));
    Strings unknown;
    for (auto field = instance.begin(); field != instance.end(); ++field) {
        auto found = m_features.find(field.key());
        if (found == m_features.end())
            found = m_features.find(lowered(trimmed(field.key())));
        if (found != m_features.end())
            values[found->second] = &*field;
        else if (unknown.size() < 100 && field.key().size() < 200)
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
    return values;
}

bool RowReader::dropUnusedFields(Json& instances) const
{
    const auto isUnused = [this](const auto& field) {
        const std::string& name = field.first;
        if (m_manifest.image)
            return name != m_manifest.image->name && name != "b64";
        return !m_features.contains(name) && !m_features.contains(lowered(trimmed(name)));
    };
    std::size_t dropped = 0;
    for (auto& instance : instances)
        dropped += instance.is_object() ? std::erase_if(instance.get_ref<Json::object_t&>(), isUnused) : 0;
    return dropped > 0;
}

std::vector<RowReader::Cell> RowReader::cellsOf(const Json& instance, std::size_t row) const
{
    std::vector<const Json*> values;
    std::vector<Cell> cells(m_manifest.features.size());
    try {
        values = cells.empty() ? values : valuesOf(instance);
    } catch (const Error& fault) {
        throw badInput(phrase("Row %1 (index %2) %3%4.", row + 1, row,
                              instance.is_object() ? "" : "is wrong: a row ", fault.what()));
    }
    for (std::size_t index = 0; index < cells.size(); ++index) {
        try {
            if (values[index])
                cells[index] = cellOf(index, *values[index]);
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

std::string RowReader::encode(const Json& instances) const
{
    if (const auto& image = m_manifest.image) {
        std::string frames;
        for (std::size_t row = 0; row < instances.size(); ++row) {
            try {
                encodeImage(instances[row].contains(image->name) ? instances[row].at(image->name)
                                                                 : instances[row],
                            frames);
            } catch (const Error& fault) {
                throw aboutField(row, image->name, fault);
            }
        }
        return frames;
    }
    const auto coding = m_manifest.kind == ModelKind::Trees ? NumberCoding::Raw : NumberCoding::Standardised;
    std::vector<float> matrix(instances.size() * inputWidth(m_manifest.features));
    float* next = matrix.data();
    for (std::size_t row = 0; row < instances.size(); ++row) {
        const auto cells = cellsOf(instances[row], row);
        for (std::size_t index = 0; index < cells.size(); ++index) {
            const Feature& feature = m_manifest.features[index];
            const auto& category = cells[index].category;
            if (!feature.categorical)
                encodeNumber(feature, cells[index].number, coding, next);
            else if (!category)
                encodeMissingCategory(feature, next);
            else if (const auto place = m_categories[index].find(*category);
                     place != m_categories[index].end())
                next[place->second] = 1;
            next += feature.width();
        }
    }
    return {reinterpret_cast<const char*>(matrix.data()), matrix.size() * sizeof(float)};
}

std::string RowReader::predictionsText(std::span<const double> numbers) const
{
    const auto textOf = [](double number) { return std::isfinite(number) ? numberText(number) : "null"; };
    std::string text = "[";
    for (const std::size_t width = m_manifest.target.width(); !numbers.empty();
         numbers = numbers.subspan(width)) {
        const auto row = numbers.first(width);
        text += text.size() > 1 ? R"(,{"prediction":)" : R"({"prediction":)";
        text += m_quotedClasses.empty() ? textOf(row[0])
                                        : m_quotedClasses[std::ranges::max_element(row) - row.begin()];
        for (std::size_t index = 0; index < m_quotedClasses.size(); ++index)
            text.append(index == 0 ? R"(,"probabilities":{)" : ",")
                .append(m_quotedClasses[index])
                .append(":")
                .append(textOf(row[index]));
        text += m_quotedClasses.empty() ? "}" : "}}";
    }
    return text + "]";
}

} // namespace trainyard
