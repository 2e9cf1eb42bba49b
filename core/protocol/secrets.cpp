#include "protocol/secrets.h"

#include "base/json.h"
#include "protocol/secret_mask.h"

#include <algorithm>
#include <array>
#include <ranges>

namespace trainyard {
namespace {

constexpr int kSecretsFormat = 1;
constexpr std::size_t kLongestSecret = 65'536;

// In lower case, without digits: "--hfToken2" gives "hf" and "token".
Strings wordsOfName(std::string_view name)
{
    std::string spaced;
    for (std::size_t index = 0; index < name.size(); ++index) {
        const auto letter = static_cast<unsigned char>(name[index]);
        if (index > 0 && std::isupper(letter) && std::islower(static_cast<unsigned char>(name[index - 1])))
            spaced += ' ';
        spaced += std::isalpha(letter) ? name[index] : ' ';
    }
    Strings words = split(lowered(spaced), ' ');
    std::erase(words, "");
    return words;
}

bool isAmong(std::string_view word, std::string_view words)
{
    return std::ranges::any_of(std::views::split(words, ' '),
                               [&](const auto& one) { return std::ranges::equal(one, word); });
}

} // namespace

bool looksSecret(std::string_view name)
{
    Strings words = wordsOfName(name);
    while (!words.empty() && isAmong(words.back(), "value base hex json prod dev test read write"))
        words.pop_back();
    if (words.empty())
        return false;
    const std::string& last = words.back();
    const std::string before = words.size() > 1 ? words[words.size() - 2] : "";
    // Language models have tokens too.
    if (last == "token")
        return !isAmong(before,
                        "pad padding eos bos eot eod unk mask cls sep class start end stop special max min "
                        "per first last next image video audio placeholder initializer blank delimiter");
    // So have dictionaries keys. Only a variable is taken for a credential by KEY alone.
    if (last == "key") {
        const bool variable = std::ranges::none_of(name, [](unsigned char one) { return std::islower(one); });
        return isAmong(before,
                       "api access secret private account auth license licence signing encryption master "
                       "subscription client app service wandb openai anthropic comet kaggle hf") ||
               (variable && !before.empty() &&
                !isAmong(before,
                         "public config cache sort primary partition label text input target metric"));
    }
    const auto endsIt = [&](const char* ending) { return last.ends_with(ending); };
    return std::ranges::any_of(std::array{"password", "passwd", "passphrase", "secret", "apikey", "accesskey",
                                          "secretkey", "authtoken", "apitoken", "accesstoken"},
                               endsIt) ||
           isAmong(last, "credential credentials authorization jwt") ||
           (!before.empty() && isAmong(last, "pwd pat auth")) ||
           isAmong(before + "_" + last, "connection_string webhook_url db_pass database_pass smtp_pass");
}

std::string_view passwordInAddress(std::string_view text)
{
    const auto scheme = text.find("://");
    if (scheme == std::string_view::npos)
        return {};
    text.remove_prefix(scheme + 3);
    text = text.substr(0, text.find_first_of("/ \n"));
    const auto colon = text.find(':');
    const auto at = text.rfind('@');
    return at != std::string_view::npos && colon < at ? text.substr(colon + 1, at - colon - 1) : "";
}

std::string maskedByName(std::string_view name, std::string_view value)
{
    if (value.size() >= kShortestGuessedSecret && looksSecret(name))
        return kMaskedText;
    const std::string_view password = passwordInAddress(value);
    return password.empty()
               ? std::string(value)
               : replaced(std::string(value), phrase(":%1@", password), phrase(":%1@", kMaskedText));
}

bool isCredentialName(std::string_view name)
{
    return looksSecret(name) ||
           std::ranges::any_of(std::array{"SECRET", "TOKEN", "PASS"},
                               [&](const char* part) { return name.find(part) != std::string_view::npos; });
}

Strings secretVariables(const Environment& variables)
{
    Strings names;
    for (const auto& [name, value] : variables) {
        std::error_code error;
        if (!passwordInAddress(value).empty() ||
            (trimmed(value).size() >= kShortestGuessedSecret && looksSecret(name) &&
             !(value.starts_with('/') && fs::exists(value, error))))
            names.push_back(name);
    }
    return names;
}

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

Strings Secrets::confidentialValues() const
{
    const Environment settings = credentials();
    Strings found;
    for (const auto& [name, value] : values()) {
        if (value.size() >= kShortestGuessedSecret && (!settings.contains(name) || looksSecret(name)))
            found.push_back(value);
    }
    return found;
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
