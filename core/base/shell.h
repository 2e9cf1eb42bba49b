#pragma once

#include "base/text.h"

namespace trainyard {

// Quotes the text as one word for a POSIX shell.
std::string shellQuoted(std::string_view text);
std::string shellLine(const Strings& words);

} // namespace trainyard
