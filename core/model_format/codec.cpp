#include "model_format/codec.h"

#include "model_format/dates.h"
#include "model_format/numbers.h"
#include "model_format/words.h"

#include <cmath>
#include <cstring>
#include <limits>

namespace trainyard {
namespace {

Error valueError(std::string_view text, std::string_view fault)
{
    return badInput(phrase("%1 %2", shortened(jsonText(text), 40), fault));
}

// Since 1970, to the millisecond.
double daysOf(std::int64_t micros)
{
    const std::int64_t millis = micros / 1000;
    return static_cast<double>(millis) / 86'400'000;
}

double daysIn(std::string_view text, const Notation& notation)
{
    auto date = notation.dateFormat.empty() ? std::nullopt : scanDate(text, notation.dateFormat);
    if (!date)
        date = scanDate(text);
    const auto time = date ? date->under(notation) : timeOfEpochNumber(parseNumber(text).value_or(0));
    if (!time)
        throw valueError(text, "is not a date such as 2026-01-31");
    if (date && date->hasOpenOrder() && notation.order == DateOrder::Unknown)
        throw valueError(text, "could have the day or the month first; write it as 2026-01-31");
    if (date && date->hasOpenCentury() && notation.firstYear == 0)
        throw valueError(text, "could be in the 1900s or the 2000s; write the whole year");
    return daysOf(*time);
}

double numberInText(std::string_view text, const Notation& notation)
{
    if (isWord(text, "true") || isWord(text, "false"))
        return isWord(text, "true") ? 1 : 0;
    const auto number = scanNumber(text);
    if (!number)
        throw valueError(text, "is not a number");
    if (number->isAmbiguous(notation))
        throw valueError(text, "could be a fraction or a number in the thousands; send it as a plain number");
    if (number->percent && notation.percent == Percent::Unknown)
        throw valueError(text,
                         "has a percent sign, which the training rows had not; send it as a plain number");
    return number->under(notation);
}

// Far outliers keep their order but cannot swamp the other inputs.
double tamed(double standardised)
{
    constexpr double kLinearUpTo = 3;
    const double excess = std::abs(standardised) - kLinearUpTo;
    return excess <= 0 ? standardised : std::copysign(kLinearUpTo + std::log1p(excess), standardised);
}

} // namespace

ValueCodec::ValueCodec(Feature feature)
    : m_feature(std::move(feature)),
      m_categories(m_feature.categories, m_feature.others,
                   m_feature.exact && m_feature.type == "text" ? Categories::Matching::PaddingOnly
                                                               : Categories::Matching::AnySpelling)
{
}

double ValueCodec::quantityIn(std::string_view text) const
{
    if (m_feature.isTime()) {
        const double days = daysIn(text, m_feature.notation);
        return m_feature.type == "date" && !m_feature.exact ? std::floor(days) : days;
    }
    if (m_feature.type != "boolean")
        return numberInText(text, m_feature.notation);
    if (const auto truth = truthOf(text))
        return *truth ? 1 : 0;
    throw valueError(text, "is not true or false");
}

double ValueCodec::ofText(std::string_view text) const
{
    if (const auto place = m_feature.categorical ? m_categories.find(text, m_feature.notation) : std::nullopt)
        return static_cast<double>(*place);
    text = unpadded(text);
    const bool amongWords = m_feature.type == "text";
    if (text.empty() || m_feature.notation.isMissingWord(text) ||
        (!amongWords && Notation::isPlaceholder(text)))
        return NAN;
    if (amongWords)
        return m_feature.categorical ? kUnseen : static_cast<double>(text.size());
    const double quantity = quantityIn(text);
    return m_feature.categorical ? kUnseen : quantity;
}

double ValueCodec::ofNumber(double number) const
{
    if (std::isnan(number))
        return ofMissing();
    if (!m_feature.categorical && !m_feature.isTime() && !m_feature.notation.missing)
        return number;
    // Its point is in no doubt, whatever the notation.
    const std::string text = numberText(number + 0.0);
    if (const auto place = m_feature.categorical ? m_categories.find(text) : std::nullopt)
        return static_cast<double>(*place);
    if (m_feature.notation.isMissingWord(text))
        return NAN;
    return m_feature.categorical ? kUnseen : m_feature.isTime() ? quantityIn(text) : number;
}

double ValueCodec::ofJson(const Json& value) const
{
    if (value.is_null())
        return ofMissing();
    // A conversation is a list.
    if (m_feature.type == "text" && !m_feature.categorical)
        return ofText(plainText(value));
    if (value.is_structured())
        throw badInput("it takes one value, not a list or an object");
    if (value.is_string())
        return ofText(value.get_ref<const std::string&>());
    // A double would lose the last digits of a long code.
    return value.is_boolean() || (m_feature.categorical && value.is_number_integer())
               ? ofText(jsonText(value))
               : ofNumber(value);
}

// Only some formats tell empty text from no value.
double ValueCodec::ofMissing() const
{
    return m_feature.required ? ofText("") : NAN;
}

Strings Surprises::sentences(std::int64_t rows, double share) const
{
    Strings told;
    const auto many = [&](std::int64_t count) {
        return static_cast<double>(count) > share * static_cast<double>(rows);
    };
    for (const auto& [name, counts] : m_counts) {
        if (many(counts.unseen))
            told.push_back(
                phrase("Column '%1' has an unseen value in %2 of %3 rows, such as '%4'. The model has "
                       "learned nothing about those.",
                       name, counts.unseen, rows, shortened(counts.example, 40)));
        if (many(counts.missing))
            told.push_back(phrase("Column '%1' is missing in %2 of %3 rows, and never was in training.", name,
                                  counts.missing, rows));
    }
    return told;
}

Json Surprises::unseenCounts() const
{
    Json unseen = Json::object();
    for (const auto& [name, counts] : m_counts) {
        if (counts.unseen > 0)
            unseen[name] = counts.unseen;
    }
    return unseen;
}

RowCodec::RowCodec(const ModelManifest& manifest)
    : m_forTrees(manifest.kind == ModelKind::Trees || manifest.kind == ModelKind::Ensemble),
      m_columns(manifest.features.begin(), manifest.features.end())
{
    for (const auto& feature : manifest.features) {
        const std::size_t start = m_unlit.size();
        m_slots.push_back({start, start + feature.width() - 1, feature.flagsMissing, feature.categorical,
                           m_forTrees || feature.categorical ? NAN : encode(m_slots.size(), feature.fill)});
        m_unlit.resize(start + feature.width(), feature.sparse ? NAN : 0);
    }
}

float RowCodec::encode(std::size_t feature, double meaning) const
{
    constexpr double kLargest = std::numeric_limits<float>::max();
    const Feature& own = m_columns[feature].feature();
    if (!std::isfinite(meaning))
        return NAN;
    if (own.categorical)
        return static_cast<float>(meaning);
    if (!m_forTrees)
        return static_cast<float>(tamed((meaning - own.mean) / own.scale));
    if (!own.cuts.empty())
        return static_cast<float>(std::ranges::upper_bound(own.cuts, meaning) - own.cuts.begin());
    return static_cast<float>(std::clamp(meaning, -kLargest, kLargest));
}

void RowCodec::expand(const char* encoded, char* inputs) const
{
    const auto put = [&](std::size_t input, float value) {
        std::memcpy(inputs + input * sizeof value, &value, sizeof value);
    };
    std::memcpy(inputs, m_unlit.data(), m_unlit.size() * sizeof(float));
    for (const Slot& slot : m_slots) {
        float value = 0;
        std::memcpy(&value, encoded, sizeof value);
        encoded += sizeof value;
        const bool missing = std::isnan(value);
        if (!slot.categorical)
            put(slot.start, missing ? slot.missing : value);
        else if (value >= 0)
            put(slot.start + static_cast<std::size_t>(value), 1);
        if (missing && slot.flags)
            put(slot.flag, 1);
    }
}

} // namespace trainyard
