#pragma once

#include "workers/tables/cells.h"

namespace trainyard {

// What a workbook's number format says about the meaning of a number. The number's appearance is ignored.
class CellFormat {
public:
    CellFormat() = default;
    // `code` is empty for the formats that are built in.
    CellFormat(std::int64_t id, std::string_view code);

    // The number as a program would write it, or as an ISO date.
    std::string text(double value, bool datesFrom1904) const;
    CellType type() const { return m_kind == Kind::Percent ? CellType::Percent : CellType::Number; }

private:
    enum class Kind : std::uint8_t { Number, Percent, Date, TimeOfDay };

    Kind m_kind = Kind::Number;
    std::size_t m_digits = 0; // the width of a format such as 00000, for postcodes
};

} // namespace trainyard
