#pragma once

#include "base/text.h"

#include <array>

namespace trainyard {

constexpr auto kMaskedText = "***";

// Replaces secrets with ***, also in their JSON-escaped form.
class SecretMask {
public:
    explicit SecretMask(const Strings& secrets = {});

    // Masks a whole text. It also finds the start of a secret that shortened() has truncated.
    std::string applyTo(std::string_view text) const;

    // Masks a stream, in which a secret may be split between pieces. Returns the text that is safe to pass on
    // so far.
    std::string take(std::string_view piece);
    std::string finish();

private:
    // Unless `last` is set, leaves in `text` the ending that may be the start of a secret.
    std::string consume(std::string_view& text, bool last) const;

    Strings m_secrets; // the longest first
    std::array<bool, 256> m_firstBytes{};
    std::string m_held;
};

} // namespace trainyard
