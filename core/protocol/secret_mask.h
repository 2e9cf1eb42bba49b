#pragma once

#include "base/text.h"

#include <array>

namespace trainyard {

constexpr auto kMaskedText = "***";

// Replaces secrets with ***, also as JSON spells them.
class SecretMask {
public:
    explicit SecretMask(const Strings& secrets = {});

    // Of a whole text. It also finds the start of a secret that shortened() has cut.
    std::string applyTo(std::string_view text) const;

    // Of a stream, where a secret may be cut in two between pieces: what can be passed on by now.
    std::string take(std::string_view piece);
    std::string finish();

private:
    // Leaves in `text` what may be the start of a secret, unless nothing follows.
    std::string consume(std::string_view& text, bool last) const;

    Strings m_secrets; // the longest first
    std::array<bool, 256> m_firstBytes{};
    std::string m_held;
};

} // namespace trainyard
