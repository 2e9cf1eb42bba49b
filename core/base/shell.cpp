#include "base/shell.h"

namespace trainyard {

std::string shellQuoted(std::string_view text)
{
    return "'" + replaced(std::string(text), "'", R"('\'')") + "'";
}

std::string shellLine(const Strings& words)
{
    Strings quoted;
    for (const auto& word : words)
        quoted.push_back(shellQuoted(word));
    return join(quoted, " ");
}

} // namespace trainyard
