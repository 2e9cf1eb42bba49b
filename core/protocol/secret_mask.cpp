#include "protocol/secret_mask.h"

#include "base/json.h"
#include "protocol/secrets.h"

#include <algorithm>

namespace trainyard {

SecretMask::SecretMask(const Strings& secrets)
{
    // Shorter lines of a key file, such as a brace, also occur by chance.
    constexpr std::size_t kShortestLine = 16;
    const auto add = [this](std::string_view secret, std::size_t shortest) {
        if (secret.size() < shortest)
            return;
        const std::string quoted = jsonText(secret);
        for (const auto& spelling : {std::string(secret), quoted.substr(1, quoted.size() - 2)}) {
            if (!contains(m_secrets, spelling))
                m_firstBytes.at(static_cast<unsigned char>(m_secrets.emplace_back(spelling)[0])) = true;
        }
    };
    for (const auto& secret : secrets) {
        add(trimmed(secret), 1);
        add(passwordInAddress(secret), kShortestGuessedSecret);
        for (const auto& line : split(secret, '\n'))
            add(trimmed(line), kShortestLine);
    }
    std::ranges::sort(m_secrets, std::greater(), &std::string::size);
}

std::string SecretMask::consume(std::string_view& text, bool last) const
{
    std::string passed;
    std::size_t copied = 0;
    std::size_t at = 0;
    while (at < text.size()) {
        const auto fits = [&](const std::string& one) {
            return text.substr(at).starts_with(one) || (!last && one.starts_with(text.substr(at)));
        };
        const auto secret = m_firstBytes[static_cast<unsigned char>(text[at])]
                                ? std::ranges::find_if(m_secrets, fits)
                                : m_secrets.end();
        if (secret == m_secrets.end()) {
            ++at;
        } else if (at + secret->size() <= text.size()) {
            passed.append(text.substr(copied, at - copied)).append(kMaskedText);
            copied = at += secret->size();
        } else {
            break;
        }
    }
    passed.append(text.substr(copied, at - copied));
    text.remove_prefix(at);
    return passed;
}

std::string SecretMask::applyTo(std::string_view text) const
{
    constexpr std::string_view kCut = "…";
    constexpr std::size_t kHarmlessStart = 3;
    std::string masked;
    while (!text.empty()) {
        const auto cut = text.find(kCut);
        std::string_view part = text.substr(0, cut);
        masked += consume(part, cut == std::string_view::npos);
        masked += part.size() > kHarmlessStart ? kMaskedText : part;
        if (cut == std::string_view::npos)
            break;
        masked += kCut;
        text.remove_prefix(cut + kCut.size());
    }
    return masked;
}

std::string SecretMask::take(std::string_view piece)
{
    std::string_view rest = m_held.append(piece);
    std::string passed = consume(rest, false);
    m_held = std::string(rest);
    return passed;
}

std::string SecretMask::finish()
{
    const std::string held = std::exchange(m_held, {});
    std::string_view rest = held;
    return consume(rest, true);
}

} // namespace trainyard
