#include "contract/events.h"

namespace trainyard::api {
namespace {

// Calls `visit` with an empty event of each type.
template <typename Visit>
void forEachType(Visit visit)
{
    [&]<typename... Types>(std::type_identity<std::variant<std::monostate, Types...>>) {
        (visit(Types()), ...);
    }(std::type_identity<Event>());
}

} // namespace

Json encodeEvent(const Event& event)
{
    return std::visit(
        []<typename Type>(const Type& known) {
            Json json;
            if constexpr (!std::is_same_v<Type, std::monostate>) {
                json = encode(known);
                json["type"] = Type::kType;
            }
            return json;
        },
        event);
}

Event decodeEvent(const Json& json)
{
    Event event;
    forEachType([&, type = plainText(member(json, "type"))]<typename Type>(const Type&) {
        if (type == Type::kType)
            event = decode<Type>(json);
    });
    return event;
}

Json eventSchema(Schemas& schemas)
{
    Json choices;
    forEachType([&]<typename Type>(const Type&) {
        const Json reference = choices.emplace_back(codecOf<Type>().schema(schemas));
        Json& schema = schemas.named.at(split(plainText(reference.at("$ref")), '/').back());
        schema["properties"]["type"] = {{"type", "string"}, {"const", Type::kType}};
        schema["required"].push_back("type");
    });
    return {{"oneOf", choices}};
}

} // namespace trainyard::api
