#pragma once

#include "base/error.h"
#include "contract/fields.h"

#include <span>
#include <typeinfo>

namespace trainyard::api {

// Gathers the named schemas of an OpenAPI document.
struct Schemas {
    Json named = Json::object();
    bool ofRequest = false; // its fields may be left out, unless they are Required
};

// Converts values of one type, given by address, to JSON and back. The work is behind virtual functions so
// that it is compiled once, and not again for each struct in each source file.
class Codec {
public:
    enum class Presence : std::uint8_t { Always, Required, Omissible, Inline };

    virtual ~Codec() = default;

    virtual Json encode(const void* value) const = 0;
    // Throws an error that names `field` if the JSON does not fit.
    virtual void decode(const Json& json, void* value, std::string_view field) const = 0;
    virtual Json schema(Schemas& schemas) const = 0;
    // The JSON that a text in a URL stands for.
    virtual Json fromText(const std::string& text) const { return text; }
    // Otherwise a field that is null counts as left out.
    virtual bool takesNull() const { return false; }
    // A text, a list or a map, for which null can only mean empty.
    virtual bool hasEmptyValue() const { return false; }
    // For a request. Throws on a field that is null by mistake, such as a NaN percent, which must not get its
    // default.
    virtual void refuseNulls(const Json& /*json*/) const {}
    virtual Presence presence() const { return Presence::Always; }
    virtual bool isOmitted(const void* /*value*/) const { return false; }
};

// A function, so that a struct may hold a list of itself.
using CodecSource = const Codec& (*)();

struct StructField {
    std::string name;
    std::ptrdiff_t offset = 0;
    CodecSource codec = nullptr;

    const void* in(const void* object) const { return static_cast<const char*>(object) + offset; }
    void* in(void* object) const { return static_cast<char*>(object) + offset; }
};

class StructCodec : public Codec {
public:
    // It takes the fields under their C++ names.
    StructCodec(const std::type_info& type, std::vector<StructField> fields);

    const std::vector<StructField>& fields() const { return m_fields; }

    Json encode(const void* value) const override;
    void decode(const Json& json, void* value, std::string_view field) const override;
    Json schema(Schemas& schemas) const override;
    void refuseNulls(const Json& json) const override;

private:
    void describeFields(Schemas& schemas, Json& schema) const;

    const std::type_info& m_type;
    std::vector<StructField> m_fields;
};

// How to reach inside a container or a wrapper. Each codec below uses the members that apply to it.
struct InnerAccess {
    using Visitor = std::function<void(const std::string& key, const void* item)>;

    CodecSource inner = nullptr;
    void (*visit)(const void* outer, const Visitor& visitor) = nullptr;
    void* (*add)(void* outer, const std::string& key) = nullptr;
    void (*clear)(void* outer) = nullptr;
    bool (*isEmpty)(const void* outer) = nullptr;
    // Null for an optional without a value.
    const void* (*content)(const void* outer) = nullptr;
};

struct IntegerAccess {
    std::int64_t least = 0;
    std::int64_t most = 0;
    std::int64_t (*get)(const void* value) = nullptr;
    void (*set)(void* value, std::int64_t number) = nullptr;
};

// Each makes a codec that lasts as long as the program.
const Codec& structCodec(const std::type_info& type, std::vector<StructField> fields);
const Codec& listCodec(const InnerAccess& access);
const Codec& mapCodec(const InnerAccess& access);
const Codec& tupleCodec(std::vector<StructField> items);
const Codec& wrapperCodec(const InnerAccess& access, Codec::Presence presence, bool nullable);
// `bounded` states the range in the schema.
const Codec& integerCodec(const IntegerAccess& access, bool bounded);
const Codec& enumCodec(const IntegerAccess& access, std::span<const std::string_view> names);

template <typename T>
const Codec& codecOf();

template <>
const Codec& codecOf<bool>();
template <>
const Codec& codecOf<double>();
template <>
const Codec& codecOf<std::string>();
template <>
const Codec& codecOf<Json>();
template <>
const Codec& codecOf<Number>();
template <>
const Codec& codecOf<Gapped>();
template <>
const Codec& codecOf<Upload>();

// Where TRAINYARD_STRICT_CONTRACT is set, as in the tests, throws unless the value says exactly what the JSON
// does.
void checkRoundTrip(const Codec& codec, const void* value, const Json& json);

} // namespace trainyard::api
