#include "contract/codec_parts.h"

#include <cmath>

// The codecs of single values. codec.cpp has those of structs and containers.
namespace trainyard::api {
namespace {

Json numberOrText(const std::string& text)
{
    const auto number = parseNumber(text);
    return number ? Json(*number) : Json(text);
}

// For a type that one pair of functions converts.
template <typename T>
class Leaf : public Codec {
public:
    struct Rules {
        Json schema;
        const char* expected;
        bool (*fits)(const Json&);
        Json (*write)(const T&) = [](const T& value) { return Json(value); };
        T (*read)(const Json&) = [](const Json& json) { return json.get<T>(); };
        Json (*parse)(const std::string&) = [](const std::string& text) { return Json(text); };
    };

    explicit Leaf(Rules rules) : m_rules(std::move(rules)) {}

    Json encode(const void* value) const override { return m_rules.write(*static_cast<const T*>(value)); }
    void decode(const Json& json, void* value, std::string_view field) const override
    {
        require(m_rules.fits(json), field, m_rules.expected);
        *static_cast<T*>(value) = m_rules.read(json);
    }
    Json schema(Schemas& /*schemas*/) const override { return m_rules.schema; }
    Json fromText(const std::string& text) const override { return m_rules.parse(text); }
    bool takesNull() const override { return m_rules.fits(nullptr); }
    bool hasEmptyValue() const override { return std::is_same_v<T, std::string>; }

private:
    Rules m_rules;
};

template <typename T>
const Codec& leaf(typename Leaf<T>::Rules rules)
{
    return lasting(std::make_unique<Leaf<T>>(std::move(rules)));
}

// 3.0 counts, as it does for JSON Schema.
std::optional<std::int64_t> wholeNumberIn(const Json& json)
{
    const double number = json.is_number() ? json.get<double>() : NAN;
    const bool fits = json.is_number_unsigned() ? json.get<std::uint64_t>() <= INT64_MAX
                                                : json.is_number_integer() || (std::abs(number) < 0x1p63 &&
                                                                               std::trunc(number) == number);
    return fits ? std::optional(json.get<std::int64_t>()) : std::nullopt;
}

class IntegerCodec : public Codec {
public:
    IntegerCodec(const IntegerAccess& access, bool bounded) : m_access(access), m_bounded(bounded) {}

    Json encode(const void* value) const override { return m_access.get(value); }

    void decode(const Json& json, void* value, std::string_view field) const override
    {
        const auto number = wholeNumberIn(json);
        if (!number || *number < m_access.least || *number > m_access.most)
            throw badInput(m_bounded ? phrase("`%1` must be a whole number from %2 to %3.", field,
                                              m_access.least, m_access.most)
                                     : phrase("`%1` must be a whole number%2.", field,
                                              m_access.least == 0 ? ", 0 or more" : ""));
        m_access.set(value, *number);
    }

    Json schema(Schemas& /*schemas*/) const override
    {
        Json schema = {{"type", "integer"}};
        if (m_bounded)
            schema["minimum"] = m_access.least;
        if (m_bounded && m_access.most < INT32_MAX)
            schema["maximum"] = m_access.most;
        return schema;
    }

    Json fromText(const std::string& text) const override
    {
        const auto number = parseInteger(text);
        return number ? Json(*number) : Json(text);
    }

private:
    IntegerAccess m_access;
    bool m_bounded;
};

class EnumCodec : public Codec {
public:
    EnumCodec(const IntegerAccess& access, std::span<const std::string_view> names)
        : m_access(access), m_names(names.begin(), names.end())
    {
    }

    Json encode(const void* value) const override
    {
        return m_names.at(static_cast<std::size_t>(m_access.get(value)));
    }
    void decode(const Json& json, void* value, std::string_view field) const override
    {
        const auto found = std::ranges::find(m_names, plainText(json));
        if (found == m_names.end())
            throw badInput(phrase("`%1` must be one of %2.", field, join(m_names)));
        m_access.set(value, found - m_names.begin());
    }
    Json schema(Schemas& /*schemas*/) const override { return {{"type", "string"}, {"enum", m_names}}; }

private:
    IntegerAccess m_access;
    Strings m_names;
};

} // namespace

const Codec& integerCodec(const IntegerAccess& access, bool bounded)
{
    return lasting(std::make_unique<IntegerCodec>(access, bounded));
}

const Codec& enumCodec(const IntegerAccess& access, std::span<const std::string_view> names)
{
    return lasting(std::make_unique<EnumCodec>(access, names));
}

template <>
const Codec& codecOf<bool>()
{
    static const Codec& codec =
        leaf<bool>({.schema = {{"type", "boolean"}},
                    .expected = "true or false",
                    .fits = [](const Json& json) { return json.is_boolean(); },
                    .parse = [](const std::string& text) { return Json(lowered(text) == "true"); }});
    return codec;
}

template <>
const Codec& codecOf<double>()
{
    static const Codec& codec = leaf<double>({.schema = {{"type", "number"}},
                                              .expected = "a number",
                                              .fits = [](const Json& json) { return json.is_number(); },
                                              .parse = numberOrText});
    return codec;
}

template <>
const Codec& codecOf<std::string>()
{
    static const Codec& codec = leaf<std::string>(
        {{{"type", "string"}}, "a text", [](const Json& json) { return json.is_string(); }});
    return codec;
}

template <>
const Codec& codecOf<Json>()
{
    static const Codec& codec = leaf<Json>({Json::object(), "JSON", [](const Json&) { return true; }});
    return codec;
}

template <>
const Codec& codecOf<Number>()
{
    const auto schema = [] {
        return Json::parse(
            R"({"anyOf": [{"type": "number"}, {"type": "string", "enum": ["NaN", "Infinity", "-Infinity"]}]})");
    };
    static const Codec& codec = leaf<Number>({schema(), "a number",
                                              [](const Json& json) {
                                                  return json.is_number() || json.is_null() ||
                                                         (json.is_string() && parseNumber(plainText(json)));
                                              },
                                              [](const Number& value) { return encodeNumber(value); },
                                              [](const Json& json) { return Number(decodeNumber(json)); }});
    return codec;
}

template <>
const Codec& codecOf<Gapped>()
{
    static const Codec& codec =
        leaf<Gapped>({{{"type", "array"}, {"items", orNull({{"type", "number"}})}},
                      "a list of numbers",
                      [](const Json& json) { return json.is_array(); },
                      [](const Gapped& values) {
                          Json::array_t list;
                          list.reserve(values.size());
                          for (const double value : values)
                              std::isfinite(value) ? list.emplace_back(value) : list.emplace_back();
                          return Json(std::move(list));
                      },
                      [](const Json& json) {
                          Gapped values(json.size());
                          std::ranges::transform(json, values.begin(), decodeNumber);
                          return values;
                      }});
    return codec;
}

// Its bytes travel outside JSON.
template <>
const Codec& codecOf<Upload>()
{
    static const Codec& codec = leaf<Upload>({{{"type", "string"}, {"format", "binary"}},
                                              "a file",
                                              [](const Json&) { return true; },
                                              [](const Upload&) { return Json(); },
                                              [](const Json&) { return Upload(); }});
    return codec;
}

} // namespace trainyard::api
