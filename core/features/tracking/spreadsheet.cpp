#include "features/tracking/spreadsheet.h"

#include "base/text.h"
#include "protocol/formula_guard.h"

#include <csv.h>

namespace trainyard {
namespace {

std::string textCell(std::string text)
{
    if (text.size() > 1 && kFormulaStarts.find(text[0]) != std::string_view::npos && !parseNumber(text) &&
        text != "-Infinity")
        text = phrase("'%1", text);
    std::string quoted(csv_write(nullptr, 0, text.data(), text.size()), '\0');
    csv_write(quoted.data(), quoted.size(), text.data(), text.size());
    return quoted;
}

} // namespace

std::string csvLine(const Json& cells)
{
    Strings texts;
    for (const auto& cell : cells)
        texts.push_back(cell.is_null() ? "" : cell.is_number() ? cell.dump() : textCell(plainText(cell)));
    return join(texts, ",") + "\r\n";
}

} // namespace trainyard
