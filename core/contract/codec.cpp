#include "contract/codec.h"

#include "base/process.h"

#include <cmath>
#include <cxxabi.h>
#include <forward_list>
#include <mutex>

namespace trainyard::api {
namespace {

using Presence = Codec::Presence;

void require(bool fits, std::string_view field, std::string_view expected)
{
    if (!fits)
        throw badInput(phrase("`%1` must be %2.", field, expected));
}

const Codec& lasting(std::unique_ptr<const Codec> codec)
{
    static auto* const all = new std::forward_list<std::unique_ptr<const Codec>>;
    static auto* const mutex = new std::mutex;
    const std::scoped_lock lock(*mutex);
    return *all->emplace_front(std::move(codec));
}

std::string snakeCase(std::string_view name)
{
    std::string spelt;
    for (const char c : name.substr(0, name.find_last_not_of('_') + 1))
        spelt += c >= 'A' && c <= 'Z' ? "_" + lowered({&c, 1}) : std::string(1, c);
    return spelt;
}

std::string nameOf(const std::type_info& type)
{
    const std::unique_ptr<char, void (*)(void*)> name(
        abi::__cxa_demangle(type.name(), nullptr, nullptr, nullptr), std::free);
    return split(name.get(), ':').back();
}

Json orNull(Json schema)
{
    if (member(schema, "type").is_string() && !schema.contains("enum")) {
        schema["type"] = Json::array({schema.at("type"), "null"});
        return schema;
    }
    return {{"anyOf", Json::array({std::move(schema), {{"type", "null"}}})}};
}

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

class ContainerCodec : public Codec {
public:
    explicit ContainerCodec(const InnerAccess& access) : m_access(access) {}

    bool hasEmptyValue() const override { return true; }
    void refuseNulls(const Json& json) const override
    {
        for (const auto& item : json)
            m_access.inner().refuseNulls(item);
    }

protected:
    const InnerAccess& access() const { return m_access; }

private:
    InnerAccess m_access;
};

class ListCodec : public ContainerCodec {
public:
    using ContainerCodec::ContainerCodec;

    Json encode(const void* value) const override
    {
        Json list = Json::array();
        access().visit(value, [&, &inner = access().inner()](const std::string&, const void* item) {
            list.push_back(inner.encode(item));
        });
        return list;
    }

    void decode(const Json& json, void* value, std::string_view field) const override
    {
        require(json.is_array(), field, "a list");
        access().clear(value);
        const std::string itemName = phrase("%1[]", field);
        for (const auto& item : json)
            access().inner().decode(item, access().add(value, {}), itemName);
    }

    Json schema(Schemas& schemas) const override
    {
        return {{"type", "array"}, {"items", access().inner().schema(schemas)}};
    }

    Json fromText(const std::string& text) const override
    {
        Json list = Json::array();
        for (const auto& part : split(text, ',')) {
            if (!trimmed(part).empty())
                list.push_back(access().inner().fromText(std::string(trimmed(part))));
        }
        return list;
    }
};

class MapCodec : public ContainerCodec {
public:
    using ContainerCodec::ContainerCodec;

    Json encode(const void* value) const override
    {
        Json map = Json::object();
        access().visit(value, [&](const std::string& key, const void* item) {
            map[key] = access().inner().encode(item);
        });
        return map;
    }

    void decode(const Json& json, void* value, std::string_view field) const override
    {
        require(json.is_object(), field, "an object");
        access().clear(value);
        for (const auto& [key, item] : json.get_ref<const Json::object_t&>())
            access().inner().decode(item, access().add(value, key), shortened(key));
    }

    Json schema(Schemas& schemas) const override
    {
        return {{"type", "object"}, {"additionalProperties", access().inner().schema(schemas)}};
    }
};

class TupleCodec : public Codec {
public:
    explicit TupleCodec(std::vector<StructField> items) : m_items(std::move(items)) {}

    Json encode(const void* value) const override
    {
        Json list = Json::array();
        for (const auto& item : m_items)
            list.push_back(item.codec().encode(item.in(value)));
        return list;
    }

    void decode(const Json& json, void* value, std::string_view field) const override
    {
        if (!json.is_array() || json.size() != m_items.size())
            throw badInput(phrase("`%1` must be a list of %2 items.", field, m_items.size()));
        for (std::size_t index = 0; index < m_items.size(); ++index)
            m_items[index].codec().decode(json[index], m_items[index].in(value), field);
    }

    Json schema(Schemas& schemas) const override
    {
        // Not prefixItems, which generators and validators often misread.
        Json kinds;
        for (const auto& item : m_items) {
            if (Json kind = item.codec().schema(schemas); !contains(kinds, kind))
                kinds.push_back(std::move(kind));
        }
        return {{"type", "array"},
                {"minItems", m_items.size()},
                {"maxItems", m_items.size()},
                {"items", kinds.size() == 1 ? kinds[0] : Json{{"anyOf", kinds}}}};
    }

private:
    std::vector<StructField> m_items;
};

class WrapperCodec : public Codec {
public:
    WrapperCodec(const InnerAccess& access, Presence presence, bool nullable)
        : m_access(access), m_presence(presence), m_nullable(nullable)
    {
    }

    Json encode(const void* value) const override
    {
        const void* content = m_access.content(value);
        return content ? m_access.inner().encode(content) : Json();
    }

    void decode(const Json& json, void* value, std::string_view field) const override
    {
        if (m_nullable && json.is_null())
            m_access.clear(value);
        else
            m_access.inner().decode(json, m_access.add(value, {}), field);
    }

    Json schema(Schemas& schemas) const override
    {
        return m_nullable ? orNull(m_access.inner().schema(schemas)) : m_access.inner().schema(schemas);
    }
    Json fromText(const std::string& text) const override { return m_access.inner().fromText(text); }
    bool takesNull() const override { return m_nullable || m_access.inner().takesNull(); }
    void refuseNulls(const Json& json) const override { inner().refuseNulls(json); }
    Presence presence() const override { return m_presence; }
    bool isOmitted(const void* value) const override
    {
        return m_presence == Presence::Omissible && m_access.isEmpty(value);
    }

    const Codec& inner() const { return m_access.inner(); }

private:
    InnerAccess m_access;
    Presence m_presence;
    bool m_nullable;
};

} // namespace

StructCodec::StructCodec(const std::type_info& type, std::vector<StructField> fields)
    : m_type(type), m_fields(std::move(fields))
{
    for (auto& field : m_fields)
        field.name = snakeCase(field.name);
}

Json StructCodec::encode(const void* value) const
{
    Json object = Json::object();
    for (const auto& field : m_fields) {
        const Codec& codec = field.codec();
        if (codec.presence() == Presence::Inline)
            object.get_ref<Json::object_t&>().merge(codec.encode(field.in(value)).get_ref<Json::object_t&>());
        else if (!codec.isOmitted(field.in(value)))
            object[field.name] = codec.encode(field.in(value));
    }
    return object;
}

void StructCodec::decode(const Json& json, void* value, std::string_view name) const
{
    require(json.is_object(), name, "an object");
    for (const auto& field : m_fields) {
        const Codec& codec = field.codec();
        if (codec.presence() == Presence::Inline)
            codec.decode(json, field.in(value), name);
        else if (const auto given = json.find(field.name);
                 given != json.end() && (!given->is_null() || codec.takesNull()))
            codec.decode(*given, field.in(value), field.name);
        else if (codec.presence() == Presence::Required)
            throw badInput(phrase("`%1` is missing.", field.name));
    }
}

Json StructCodec::schema(Schemas& schemas) const
{
    const std::string name = nameOf(m_type);
    if (!schemas.named.contains(name)) {
        schemas.named[name] = nullptr;
        Json schema = {{"type", "object"}, {"properties", Json::object()}};
        describeFields(schemas, schema);
        schemas.named[name] = std::move(schema);
    }
    return {{"$ref", "#/components/schemas/" + name}};
}

void StructCodec::refuseNulls(const Json& json) const
{
    for (const auto& field : m_fields) {
        const Codec& codec = field.codec();
        const auto given = json.find(field.name);
        if (codec.presence() == Presence::Inline)
            codec.refuseNulls(json);
        else if (given != json.end() && !given->is_null())
            codec.refuseNulls(*given);
        else if (given != json.end() && !codec.takesNull() && !codec.hasEmptyValue())
            throw badInput(phrase("`%1` cannot be null. Give it a value, or leave it out.", field.name));
    }
}

void StructCodec::describeFields(Schemas& schemas, Json& schema) const
{
    for (const auto& field : m_fields) {
        const Codec& codec = field.codec();
        if (codec.presence() == Presence::Inline) {
            dynamic_cast<const StructCodec&>(dynamic_cast<const WrapperCodec&>(codec).inner())
                .describeFields(schemas, schema);
            continue;
        }
        schema["properties"][field.name] = codec.schema(schemas);
        if (codec.presence() == Presence::Required ||
            (codec.presence() == Presence::Always && !schemas.ofRequest))
            schema["required"].push_back(field.name);
    }
}

const Codec& listCodec(const InnerAccess& access)
{
    return lasting(std::make_unique<ListCodec>(access));
}

const Codec& mapCodec(const InnerAccess& access)
{
    return lasting(std::make_unique<MapCodec>(access));
}

const Codec& tupleCodec(std::vector<StructField> items)
{
    return lasting(std::make_unique<TupleCodec>(std::move(items)));
}

const Codec& wrapperCodec(const InnerAccess& access, Presence presence, bool nullable)
{
    return lasting(std::make_unique<WrapperCodec>(access, presence, nullable));
}

const Codec& integerCodec(const IntegerAccess& access, bool bounded)
{
    return lasting(std::make_unique<IntegerCodec>(access, bounded));
}

const Codec& enumCodec(const IntegerAccess& access, std::span<const std::string_view> names)
{
    return lasting(std::make_unique<EnumCodec>(access, names));
}

const Codec& structCodec(const std::type_info& type, std::vector<StructField> fields)
{
    return lasting(std::make_unique<StructCodec>(type, std::move(fields)));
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

void checkRoundTrip(const Codec& codec, const void* value, const Json& json)
{
    static const bool strict = !environmentValue("TRAINYARD_STRICT_CONTRACT").empty();
    if (const Json changes =
            strict ? Json::diff(Json::parse(jsonText(json)), Json::parse(jsonText(codec.encode(value))))
                   : Json();
        !changes.empty())
        throw Error(ErrorCode::Internal,
                    phrase("A report differs from its struct: %1", shortened(jsonText(changes), 2000)));
}

} // namespace trainyard::api
