#include "features/vertex/messages.h"

#include <QDateTime>
#include <QRegularExpression>
#include <QTimeZone>

#include <cmath>

namespace trainyard::vertex {

std::string camelCased(std::string_view name)
{
    std::string camel;
    for (std::string word : split(name, '_')) {
        if (!camel.empty() && !word.empty())
            word[0] = static_cast<char>(std::toupper(static_cast<unsigned char>(word[0])));
        camel += word;
    }
    return camel;
}

Json withCamelKeys(const Json& message)
{
    static const Strings usersOwn = {"labels", "trafficSplit", "modelParameters", "metrics", "metadata"};
    if (!message.is_structured())
        return message;
    Json converted = message.is_array() ? Json::array() : Json::object();
    for (const auto& [key, value] : message.items()) {
        if (message.is_array())
            converted.push_back(withCamelKeys(value));
        else if (const std::string name = camelCased(key); !value.is_null())
            converted[name] = contains(usersOwn, name) ? value : withCamelKeys(value);
    }
    return converted;
}

const Json& at(const Json& message, std::string_view path)
{
    const Json* value = &message;
    for (const auto& key : split(path, '.'))
        value = &member(*value, key);
    return *value;
}

std::string textAt(const Json& message, std::string_view path)
{
    const Json& value = at(message, path);
    return value.is_null() ? "" : plainText(value);
}

std::int64_t countAt(const Json& message, std::string_view path, std::int64_t fallback)
{
    const std::string text = textAt(message, path);
    const double number = text.empty() ? static_cast<double>(fallback) : parseNumber(text).value_or(NAN);
    if (!(std::abs(number) < 0x1p53) || number != std::floor(number))
        throw badInput(phrase("`%1` must be a whole number, not '%2'.", path, shortened(text)));
    return static_cast<std::int64_t>(number);
}

std::string enumAt(const Json& message, std::string_view path, const Strings& names)
{
    if (at(message, path).is_string())
        return textAt(message, path).ends_with("UNSPECIFIED") ? "" : textAt(message, path);
    const auto number = static_cast<std::size_t>(countAt(message, path));
    return number < names.size() ? names[number] : toText(number);
}

Json picked(const Json& message, const Strings& fields)
{
    Json chosen = Json::object();
    for (const auto& field : fields) {
        if (!member(message, field).is_null())
            chosen[field] = message.at(field);
    }
    return chosen;
}

std::string timestamp(double time)
{
    return QDateTime::fromMSecsSinceEpoch(std::llround(time * 1000), QTimeZone::utc())
        .toString("yyyy-MM-ddTHH:mm:ss.zzzZ")
        .toStdString();
}

std::string lastPart(std::string_view name)
{
    return std::string(name.substr(name.rfind('/') + 1));
}

std::string newNumericId()
{
    constexpr std::uint64_t kLeast = 1'000'000'000'000'000;
    return toText(kLeast + std::stoull(randomHex(15), nullptr, 16) % (8 * kLeast));
}

std::string idFrom(const std::string& displayName, const std::function<bool(const std::string&)>& isTaken)
{
    static const QRegularExpression others("[^a-z0-9_-]+");
    static const QRegularExpression ends("^[-_]+|-+$");
    std::string stem =
        QString::fromStdString(lowered(displayName)).replace(others, "-").left(40).remove(ends).toStdString();
    if (stem.empty() || std::isdigit(static_cast<unsigned char>(stem[0])) != 0)
        stem = "v" + stem;
    std::string id = stem;
    for (int number = 2; isTaken(id); ++number)
        id = phrase("%1-%2", stem, number);
    return id;
}

Response failure(int status, const std::string& message)
{
    Response response(Json{{"error", {{"code", status}, {"message", message}}}});
    response.status = status;
    return response;
}

} // namespace trainyard::vertex
