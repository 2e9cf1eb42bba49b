#include "protocol/secrets.h"

#include "base/json.h"

#include <algorithm>
#include <array>

namespace trainyard {
namespace {

constexpr int kSecretsFormat = 1;
constexpr std::size_t kLongestSecret = 65'536;

} // namespace

std::optional<std::string> secretNameFault(std::string_view name)
{
    const auto fits = [](unsigned char letter) {
        return std::isalnum(letter) || letter == '_' || letter == '-';
    };
    if (!name.empty() && name.size() <= 128 && std::ranges::all_of(name, fits))
        return std::nullopt;
    // It is not repeated, in case it is the value.
    return "A secret's name has 1 to 128 letters, digits, '_' or '-'. Its value is given with `trainyard "
           "secrets set`.";
}

Environment Secrets::values() const
{
    if (!fs::exists(m_file))
        return {};
    // The parser's message would quote the text.
    const Json stored = Json::parse(readFile(m_file), nullptr, false);
    if (member(stored, "version") != kSecretsFormat)
        throw badInput(phrase("%1 is damaged, or was written by a newer Trainyard.", m_file));
    return stored.at("secrets");
}

void Secrets::save(const Environment& values) const
{
    replaceFile(m_file, jsonText({{"version", kSecretsFormat}, {"secrets", values}}), 0600);
}

std::string Secrets::value(const std::string& name) const
{
    const Environment all = values();
    if (!all.contains(name))
        throw Error(ErrorCode::NotFound,
                    phrase("There is no secret '%1'. Add it with `trainyard secrets set`.%2", shortened(name),
                           suggestion(name, keysOf(all))));
    return all.at(name);
}

Environment Secrets::credentials() const
{
    Environment all = values();
    std::erase_if(all, [](const auto& secret) {
        return std::ranges::none_of(std::array{"AWS_", "GOOGLE_", "RAY_", "RCLONE_"},
                                    [&](const char* start) { return secret.first.starts_with(start); });
    });
    return all;
}

void Secrets::set(const std::string& name, const std::string& value) const
{
    if (const auto fault = secretNameFault(name))
        throw badInput(*fault);
    if (value.empty() || value.size() > kLongestSecret || contains(value, '\0'))
        throw badInput(phrase("A secret is text of 1 to %1 bytes.", kLongestSecret));
    Environment all = values();
    all[name] = value;
    save(all);
}

void Secrets::remove(const std::string& name) const
{
    value(name);
    Environment all = values();
    all.erase(name);
    save(all);
}

} // namespace trainyard
