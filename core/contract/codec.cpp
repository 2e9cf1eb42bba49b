#include "contract/codec.h"

#include "base/process.h"
#include "contract/codec_parts.h"

#include <cxxabi.h>

namespace trainyard::api {
namespace {

using Presence = Codec::Presence;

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

const Codec& structCodec(const std::type_info& type, std::vector<StructField> fields)
{
    return lasting(std::make_unique<StructCodec>(type, std::move(fields)));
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
