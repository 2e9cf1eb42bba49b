#include "contract/route.h"

namespace trainyard::api {
namespace {

std::string textInUrl(const Json& value)
{
    if (!value.is_array())
        return value.is_null() ? "" : plainText(value);
    Strings items;
    std::ranges::transform(value, std::back_inserter(items), textInUrl);
    return join(items, ",");
}

} // namespace

std::string methodName(Method method)
{
    constexpr std::array kNames = {"GET", "POST", "PUT", "PATCH", "DELETE"};
    return kNames.at(static_cast<std::size_t>(method));
}

ParamPlace placeOf(const RouteSpec& route, const StructField& field)
{
    if (field.name == "body")
        return field.codec == codecOf<Upload> ? ParamPlace::Upload : ParamPlace::Body;
    if (contains(split(route.path, '/'), ":" + field.name))
        return ParamPlace::Path;
    return field.codec == codecOf<Texts> ? ParamPlace::OtherQuery : ParamPlace::Query;
}

const std::vector<StructField>& fieldsOf(const Codec& params)
{
    return dynamic_cast<const StructCodec&>(params).fields();
}

Message writeRequest(const RouteSpec& route, const Codec& codec, const void* params)
{
    Message message;
    Texts inPath;
    for (const auto& field : fieldsOf(codec)) {
        const void* value = field.in(params);
        switch (placeOf(route, field)) {
        case ParamPlace::Path:
            inPath[":" + field.name] = textInUrl(field.codec().encode(value));
            break;
        case ParamPlace::Query:
            if (std::string text = textInUrl(field.codec().encode(value)); !text.empty())
                message.query[field.name] = std::move(text);
            break;
        case ParamPlace::OtherQuery:
            message.query.merge(Texts(*static_cast<const Texts*>(value)));
            break;
        case ParamPlace::Body:
            message.body = field.codec().encode(value);
            break;
        case ParamPlace::Upload:
            message.upload = *static_cast<const Upload*>(value);
        }
    }
    for (const auto& segment : split(route.path.substr(1), '/'))
        message.segments.push_back(segment.starts_with(':') ? inPath.at(segment) : segment);
    if (const Strings condition = split(route.when, '='); condition.size() == 2)
        message.query[condition[0]] = condition[1];
    return message;
}

void readRequest(const RouteSpec& route, const Codec& codec, const Texts& path, Texts query,
                 const std::function<Json()>& readBody, void* params)
{
    Texts* others = nullptr;
    for (const auto& field : fieldsOf(codec)) {
        const Codec& own = field.codec();
        const ParamPlace place = placeOf(route, field);
        if (place == ParamPlace::Path) {
            own.decode(own.fromText(path.at(field.name)), field.in(params), field.name);
        } else if (place == ParamPlace::Body) {
            const Json body = readBody();
            own.refuseNulls(body);
            own.decode(body, field.in(params), "the body");
        } else if (place == ParamPlace::OtherQuery) {
            others = static_cast<Texts*>(field.in(params));
        } else if (const auto given = query.extract(field.name); given && !given.mapped().empty()) {
            own.decode(own.fromText(given.mapped()), field.in(params), field.name);
        } else if (own.presence() == Codec::Presence::Required) {
            throw badInput(phrase("`%1` is missing.", field.name));
        }
    }
    if (others)
        *others = std::move(query);
}

bool meetsCondition(std::string_view when, const Texts& query)
{
    const Strings condition = split(when, '=');
    const auto given = query.find(condition.front());
    return given != query.end() &&
           (condition.size() == 1 ? !given->second.empty() : given->second == condition[1]);
}

void requireRange(std::string_view name, std::optional<std::int64_t> value, std::int64_t least,
                  std::int64_t most)
{
    if (value && (*value < least || *value > most))
        throw badInput(phrase("`%1` must be a whole number from %2 to %3.", name, least, most));
}

} // namespace trainyard::api
